package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"boardshot/boards"
	"boardshot/bridge/attach"
	"boardshot/bridge/internal/memo"
)

const (
	placeholder    = "{board}"
	defaultTimeout = 10 * time.Second
	maxAppIDBytes  = 256
)

// AppConfig says how to ask an app for a board.
type AppConfig struct {
	// URL holds {board} in its path or query.
	URL string
	// Header holds lines of "Name: value", which go with every request.
	Header string
	// MapFile names the field map, if the app needs one.
	MapFile string
	// Timeout bounds one fetch. 0 is 10 s.
	Timeout time.Duration
}

// App is a canvas app's HTTP API. Its boards are read-only here.
type App struct {
	template string
	header   http.Header
	fields   *fieldMap
	client   *http.Client
	readings *memo.Cache[reading]
}

// NewApp checks the configuration, and makes no call. No error repeats the URL or the header: both may hold a credential.
func NewApp(c AppConfig) (*App, error) {
	a := &App{template: strings.NewReplacer("%7Bboard%7D", placeholder, "%7bboard%7d", placeholder).Replace(strings.TrimSpace(c.URL)),
		client: newClient(cmp.Or(c.Timeout, defaultTimeout)), readings: newReadings()}
	one, errOne := url.Parse(a.address("1"))
	two, errTwo := url.Parse(a.address("2"))
	if errOne != nil || errTwo != nil || one.Scheme != "http" && one.Scheme != "https" || one.Host == "" ||
		one.Host != two.Host || one.RequestURI() == two.RequestURI() {
		return nil, errors.New("--source must be an http or https URL with {board} in its path or query, such as 'http://app:3000/api/boards/{board}'")
	}
	if c.Timeout < 0 {
		return nil, errors.New("--source-timeout must be above zero")
	}
	var err error
	if a.header, err = parseHeader(c.Header); err != nil {
		return nil, err
	}
	if c.MapFile != "" {
		if a.fields, err = readFieldMap(c.MapFile); err != nil {
			return nil, fmt.Errorf("--source-map %s: %w", c.MapFile, err)
		}
	}
	return a, nil
}

func parseHeader(lines string) (http.Header, error) {
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {"boardshot"}}
	form := regexp.MustCompile(`^([\w.-]+)[ \t]*:[ \t]*([^\x00-\x1f\x7f]+)$`)
	for line := range strings.Lines(lines) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		parts := form.FindStringSubmatch(line)
		if parts == nil {
			return nil, errors.New(`BOARDSHOT_SOURCE_HEADER must be a header with its name, such as "Authorization: Bearer TOKEN", or several on lines of their own`)
		}
		header.Set(parts[1], parts[2])
	}
	return header, nil
}

// ID implements Source. It allows nothing that an app's router could take for more than an id.
func (*App) ID(given string) (string, error) {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("._-~:@ ", r)
	}
	if given == "" || len(given) > maxAppIDBytes || isHidden(given) || strings.ContainsFunc(given, odd) {
		return "", &boards.Error{Message: fmt.Sprintf(
			"%.140q is no board id: use up to 256 bytes of letters, digits, spaces and . _ - ~ : @ and do not start with a dot", given)}
	}
	return given, nil
}

func (a *App) address(id string) string {
	return strings.ReplaceAll(a.template, placeholder, strings.ReplaceAll(url.QueryEscape(id), "+", "%20"))
}

// Read implements Source.
func (a *App) Read(ctx context.Context, id string, _ Kept) (*boards.Board, error) {
	known, _ := a.readings.Get(id)
	got, err := a.fetch(ctx, id, known.etag)
	if err != nil {
		return nil, err
	}
	if got.notModified {
		return known.board, nil
	}
	now := reading{sha256.Sum256(got.body), got.etag, known.board}
	if now.sum != known.sum {
		if now.board, err = a.parse(got.body); err != nil {
			return nil, err
		}
	}
	a.readings.Put(id, now, len(got.body))
	return now.board, nil
}

// parse quotes nothing of an answer that is no board: an error page may repeat the credential.
func (a *App) parse(body []byte) (*boards.Board, error) {
	text := strings.TrimSpace(decode(body))
	switch {
	case text == "":
		return nil, appFailed("answered with nothing. " + checkURL)
	case text[0] == '<':
		return nil, appFailed("answered with a web page, perhaps a login page, where a board's JSON was expected. " + checkCredential)
	case !gjson.Valid(text):
		return nil, appFailed("answered with something that is not whole JSON. " + checkURL)
	}
	if a.fields != nil {
		var err error
		if text, err = a.fields.toNative(text); err != nil {
			return nil, err
		}
	}
	if formatOf(text) == notABoard {
		return nil, noList(`"elements" or "nodes"`)
	}
	board, err := boards.Parse([]byte(text))
	if err != nil {
		return nil, appFailed(fmt.Sprintf("answered with a board that cannot be read: %v. If the app has names of its own, its operator gives them in --source-map.", err))
	}
	return board, nil
}

func noList(names string) error {
	return appFailed("answered with JSON that is no board: it has no " + names + " list. It may be an error. " +
		"The operator can check BOARDSHOT_SOURCE_HEADER, or say where the list is in --source-map.")
}

// External implements Source.
func (*App) External() bool { return true }

// Place implements Source.
func (*App) Place(string) attach.Place { return attach.Place{} }

// Editor implements Source.
func (*App) Editor() (Editor, error) {
	return nil, errorf(ReadOnly, "This board lives in an app and is read-only here. Change it through the app: "+
		"a report's sourcePatch holds the proven fixes in the app's own names.")
}

// Translate implements Source.
func (a *App) Translate(board *boards.Board, ops []boards.Op) []boards.Op {
	if a.fields == nil {
		return ops
	}
	return a.fields.toApp(board, ops)
}

// Check implements Source. With no board to ask for, it learns only that the app answers and does not turn us away.
func (a *App) Check(ctx context.Context) (string, error) {
	_, err := a.Read(ctx, "boardshot-doctor", nil)
	if err != nil && !IsMissing(err) {
		return "", err
	}
	return "the app answers; try one of its boards with --board ID", nil
}

// Close implements Source.
func (a *App) Close() error {
	a.client.CloseIdleConnections()
	return nil
}
