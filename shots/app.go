package shots

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"boardshot/boards"
	"boardshot/shots/internal/page"
)

const maxErrorWindow = time.Minute

// ErrPage is wrapped when an app gives no page to look at: it is down, or answers with an error or a login.
var ErrPage = errors.New("there is no page to look at")

// AppConfig says where an app's own page is, and how to read it.
type AppConfig struct {
	// URL may hold {board}, in its path or query, for a subject's name. File is an HTML file in the place of a URL.
	URL, File string
	// Profile is "html" (the default), "reactflow", "tldraw" or a file.
	Profile string
	// Ready is a CSS selector that matches once the app has drawn its board.
	Ready string
	// Header is added to requests for the URL's own origin. The browser never sees it.
	Header http.Header
	// Allow lists the other origins that the page may reach.
	Allow []string
	// ErrorWindow is how long after its load a page is watched for errors.
	ErrorWindow time.Duration
	// Viewing is what a look uses unless its subject says otherwise.
	Viewing Viewing
}

// App is an app whose own pages a Camera looks at. It is safe for concurrent use.
type App struct {
	target  page.Target
	viewing Viewing
}

// NewApp checks a configuration. It does not need the app to be up.
func NewApp(config AppConfig) (*App, error) {
	if config.ErrorWindow < 0 || config.ErrorWindow > maxErrorWindow {
		return nil, fmt.Errorf("--error-window must be from 0 to %s, not %s", maxErrorWindow, config.ErrorWindow)
	}
	if _, err := config.Viewing.viewports(); err != nil {
		return nil, err
	}
	profile, err := page.LoadProfile(config.Profile)
	if err != nil {
		return nil, err
	}
	profile.Ready = cmp.Or(config.Ready, profile.Ready)
	app := &App{target: page.Target{URL: config.URL, Profile: profile, ErrorWindow: config.ErrorWindow}, viewing: config.Viewing}
	if config.File != "" {
		app.target.Gate, app.target.URL, err = page.NewFileGate(config.File, config.Allow)
	} else {
		app.target.Gate, app.target.URL, err = newGate(config)
	}
	if err != nil {
		return nil, err
	}
	return app, nil
}

// newGate also moves a user and password from the URL into a header, out of the browser's sight.
func newGate(config AppConfig) (*page.Gate, string, error) {
	home, err := url.Parse(config.URL)
	if err != nil || home.Scheme != "http" && home.Scheme != "https" || home.Hostname() == "" {
		return nil, "", errors.New("the page must be an http or https URL, such as http://app:3000/b/{board}, with no {board} in its host")
	}
	header := http.Header{}
	for name, values := range config.Header {
		for _, value := range values {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
				return nil, "", errors.New(`a header for the page must look like "Name: value", on one line`)
			}
			header.Add(name, value)
		}
	}
	address := config.URL
	if home.User != nil {
		password, _ := home.User.Password()
		(&http.Request{Header: header}).SetBasicAuth(home.User.Username(), password)
		home.User = nil
		address = strings.ReplaceAll(home.String(), "%7Bboard%7D", "{board}")
	}
	gate, err := page.NewGate(home, header, config.Allow)
	return gate, address, err
}

// Close hangs up on the app.
func (a *App) Close() { a.target.Gate.Close() }

// targetOf escapes the name so that it is one path segment or one value of a query, wherever it stands.
func (a *App) targetOf(name string) (page.Target, error) {
	target := a.target
	if strings.Contains(target.URL, "{board}") && strings.Trim(name, ".") == "" {
		return target, badRequest("%q is no board's name", name)
	}
	target.URL = strings.ReplaceAll(target.URL, "{board}", strings.ReplaceAll(url.QueryEscape(name), "+", "%20"))
	return target, nil
}

// IsSnapshot reports whether a board is a Report's record of a page, and not one to be drawn.
func IsSnapshot(board *boards.Board) bool { return board != nil && board.Style == page.SnapshotStyle }
