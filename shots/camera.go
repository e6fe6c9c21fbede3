// Package shots takes pictures of boards in a browser, and says what a person would see is wrong with them.
package shots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"boardshot/boards"
	"boardshot/render"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/mosaic"
	"boardshot/shots/internal/page"
)

const (
	defaultTimeout = 30 * time.Second
	defaultFixTime = 3 * time.Second
)

// ErrBrowser is wrapped by every failure of the browser. Such a failure says nothing about the board.
var ErrBrowser = errors.New("the browser failed")

// ErrBusy says that too many calls were waiting for a browser. The same call may work later.
var ErrBusy = browser.ErrBusy

// Config sets up a Camera.
type Config struct {
	// Browsers are the URLs of sibling browsers. With none, a local Chromium is started, which dies with this process.
	Browsers []string
	// Chromium is the local browser's name or path; by default one is looked for on PATH.
	Chromium string
	// Tabs is how many boards each browser keeps warm and works on at once; by default 4.
	Tabs int
	// Queue is how many calls may wait for a tab; by default 100.
	Queue int
	// Renderer draws the boards; by default, in the built-in theme.
	Renderer *render.Renderer
	Logger   *slog.Logger
	// Timeout bounds one call, waiting included; by default to 30 seconds.
	Timeout time.Duration
	// FixTime bounds one look's search for fixes; by default to 3 seconds. A negative one switches the search off.
	FixTime time.Duration
	// DisabledChecks names checks to switch off.
	DisabledChecks []string
}

// Camera looks at boards. It is safe for concurrent use.
type Camera struct {
	pool     *browser.Pool
	renderer *render.Renderer
	suite    *checks.Suite
	timeout  time.Duration
	fixTime  time.Duration
	prepared shelf
	mosaics  *mosaic.Cache
}

// Subject is a board to look at.
type Subject struct {
	// Name keeps the board on its warm tab, and is repeated in the report.
	Name  string
	Board *boards.Board
	// App, in the place of a Board, has the app's own page for Name looked at. Viewing overrides how it does by default.
	App     *App
	Viewing Viewing
	// Record has a page's picture kept in the report's Snapshot, for Portrait.
	Record bool
	// Client is who asks. Clients that wait for a browser take turns.
	Client string

	background bool
}

// NewCamera returns a Camera. It reaches for its browser only when one is needed, and again after losing it.
func NewCamera(config Config) (*Camera, error) {
	suite, err := checks.NewSuite(config.DisabledChecks)
	if err != nil {
		return nil, err
	}
	c := &Camera{
		renderer: config.Renderer, suite: suite, mosaics: mosaic.NewCache(),
		timeout: cmp.Or(config.Timeout, defaultTimeout), fixTime: cmp.Or(config.FixTime, defaultFixTime),
	}
	if c.renderer == nil {
		if c.renderer, err = render.New(render.Config{}); err != nil {
			return nil, err
		}
	}
	site, err := stageSite(c.renderer)
	if err != nil {
		return nil, err
	}
	c.pool, err = browser.NewPool(browser.Config{
		Addresses: config.Browsers, Chromium: config.Chromium, Tabs: config.Tabs, Queue: config.Queue, Site: site,
		Logger: cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// stageSite is what a tab loads: the render route's page for an empty board, under the same policy.
func stageSite(renderer *render.Renderer) (http.Handler, error) {
	empty, err := boards.Parse([]byte("{}"))
	if err != nil {
		return nil, err
	}
	site := http.NewServeMux()
	site.Handle("/static/", http.StripPrefix("/static", renderer.Files()))
	site.HandleFunc(browser.StagePath, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", render.ContentSecurityPolicy)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = renderer.Page(w, empty, render.PageOptions{}) // the probe refuses a page that is not whole
	})
	return site, nil
}

// Configuration identifies all that a verdict depends on, other than the board.
func (c *Camera) Configuration() string {
	if digest := c.renderer.ThemeDigest(); digest != "" {
		return c.suite.Names() + "; theme " + digest
	}
	return c.suite.Names()
}

// Metrics tells of the time in each stage of a look, and of the queue, the tabs and the browsers.
func (c *Camera) Metrics() prometheus.Collector { return c.pool.Metrics() }

// Close ends a local Chromium, and leaves a sibling running.
func (c *Camera) Close() error {
	c.pool.Close()
	return nil
}

// sitting is a board on its tab, measured.
type sitting struct {
	*mirror.Shown
	tab     *browser.Tab
	mirror  *mirror.Mirror
	memory  *memory
	metrics *browser.Metrics
}

// sit shows the subject and runs work, within the deadline. Any error from work is taken for the browser's.
func (c *Camera) sit(ctx context.Context, subject Subject, work func(context.Context, sitting) error) error {
	return c.withDeadline(ctx, c.timeout, func(ctx context.Context) error {
		ticket := browser.Ticket{Board: subject.Name, Client: subject.Client, Background: subject.background}
		return c.pool.Use(ctx, ticket, func(ctx context.Context, tab *browser.Tab) error {
			known, measured := c.memoryOf(tab), c.pool.Metrics().Time("measure")
			shown, err := known.mirror.Show(ctx, subject.Board)
			if err != nil {
				return err
			}
			measured()
			return work(ctx, sitting{shown, tab, known.mirror, known, c.pool.Metrics()})
		})
	})
}

func (c *Camera) withDeadline(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	late := fmt.Errorf("no answer within %s; try again, or run `boardshot doctor`", timeout)
	limited, cancel := context.WithTimeoutCause(ctx, timeout, late)
	defer cancel()
	err := work(limited)
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.As(err, new(*boards.Error)), errors.Is(err, ErrBusy):
		return err
	case errors.As(err, new(*page.Failure)):
		return fmt.Errorf("%w: %w", ErrPage, err)
	}
	return fmt.Errorf("%w: %w", ErrBrowser, err)
}

// Layout measures what the render route needs to draw the board exactly as a picture shows it.
func (c *Camera) Layout(ctx context.Context, subject Subject) (render.Layout, error) {
	var layout render.Layout
	err := c.sit(ctx, subject, func(_ context.Context, s sitting) error {
		layout = s.Layout
		return nil
	})
	return layout, err
}
