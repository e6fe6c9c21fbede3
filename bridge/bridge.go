// Package bridge is the sidecar: it stores boards, hands out tokens, meters shots, and serves all that over HTTP and MCP.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"boardshot/bridge/internal/httpapi"
	"boardshot/bridge/internal/mcpserver"
	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/trace"
	"boardshot/render"
	"boardshot/shots"
)

// Config sets up a Bridge. DataDir, Camera and Renderer are required.
type Config struct {
	// DataDir holds the SQLite database and the secrets that were not given. It is made when one is needed.
	DataDir string
	// Database is the URL of a PostgreSQL to use instead of SQLite. Sidecars that share one need the same secrets.
	Database string
	Source   Source
	// PublicURL starts the links in answers. By default they start with the address that the request came to.
	PublicURL string
	// Secrets sign tokens: the first one signs, and all verify. By default one is made and kept in DataDir/secret.
	Secrets []string
	// AdminToken by default is made and kept in DataDir/admin-token.
	AdminToken     string
	NoRenderTokens bool
	// FrameAncestors are the origins that may show the viewer in an iframe. By default none may.
	FrameAncestors []string
	// Shots and versions are pruned once they are older than KeepFor, or not among their board's KeepLast newest.
	// 0 is no bound. What a note cites or a live session may see stays, as does a board's current version.
	KeepFor  time.Duration
	KeepLast int
	// Version is what MCP clients are told.
	Version string
	// Camera stays the caller's to close.
	Camera   *shots.Camera
	Renderer *render.Renderer
	Logger   *slog.Logger
}

// Bridge is a running sidecar, short of a listener.
type Bridge struct {
	handler http.Handler
	service *service.Service
	store   *store.Store
	source  source.Source
}

// New opens the store and wires the routes. It does not need the browser to be up.
func New(ctx context.Context, c Config) (*Bridge, error) {
	if c.DataDir == "" || c.Camera == nil || c.Renderer == nil {
		return nil, errors.New("bridge: DataDir, Camera and Renderer are required")
	}
	if c.PublicURL != "" {
		if _, err := parseBaseURL("--public-url", c.PublicURL); err != nil {
			return nil, err
		}
	}
	ancestors, err := frameSources(c.FrameAncestors)
	if err != nil {
		return nil, err
	}
	if c.KeepFor < 0 || c.KeepLast < 0 {
		return nil, errors.New("--keep-for and --keep-last must be 0, for no bound, or more")
	}
	c.Logger = trace.Logger(cmp.Or(c.Logger, slog.New(slog.DiscardHandler)))
	if c.Database == "" || len(c.Secrets) == 0 || c.AdminToken == "" {
		if err := os.MkdirAll(c.DataDir, 0o700); err != nil {
			return nil, unusableDataDir(err)
		}
	}
	if c.Database != "" && (len(c.Secrets) == 0 || c.AdminToken == "") {
		c.Logger.Warn("sidecars that share a database accept each other's tokens only with the same BOARDSHOT_SECRET and BOARDSHOT_ADMIN_TOKEN; set both")
	}
	keys, err := keyring(c)
	if err != nil {
		return nil, err
	}
	boards, resolver, err := c.Source.open()
	if err != nil {
		return nil, err
	}
	db, err := openStore(ctx, c)
	if err != nil {
		return nil, errors.Join(err, boards.Close())
	}
	svc, err := service.New(service.Config{
		Source: boards, App: c.Source.App, Resolver: resolver,
		Store: db, Keys: keys, Camera: c.Camera, Renderer: c.Renderer, Logger: c.Logger, NoRenderTokens: c.NoRenderTokens,
	})
	if err != nil {
		return nil, errors.Join(err, db.Close(), boards.Close())
	}
	svc.StartPruning(store.Retention{For: c.KeepFor, Last: c.KeepLast})
	return &Bridge{store: db, source: boards, service: svc, handler: httpapi.New(httpapi.Config{
		Service: svc, MCP: mcpserver.NewHTTP(svc, c.Version).Serve, Renderer: c.Renderer,
		FrameAncestors: ancestors, PublicURL: c.PublicURL, Logger: c.Logger, Metrics: []prometheus.Collector{c.Camera.Metrics(), svc.Metrics()},
	})}, nil
}

// Handler serves every route.
func (b *Bridge) Handler() http.Handler { return b.handler }

// EndStreams ends the viewers' event streams, which never finish by themselves. Give it to http.Server.RegisterOnShutdown.
func (b *Bridge) EndStreams() { b.service.EndWatches() }

// Close closes the store. Call it once the last request has ended.
func (b *Bridge) Close() error {
	b.service.Close()
	return errors.Join(b.store.Close(), b.source.Close())
}

func parseBaseURL(name, text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("%s must be an http or https URL with no query, such as http://127.0.0.1:7070", name)
	}
	return u, nil
}

// frameSources turns origins, as people write them, into sources of a CSP.
func frameSources(origins []string) ([]string, error) {
	origin := regexp.MustCompile(`^(\*|https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:(\d+|\*))?)$`)
	var sources []string
	for given := range strings.FieldsSeq(strings.Join(origins, " ")) {
		switch source := strings.ToLower(strings.TrimSuffix(strings.Trim(given, "'"), "/")); {
		case source == "none":
		case source == "self":
			sources = append(sources, "'self'")
		case origin.MatchString(source):
			sources = append(sources, source)
		default:
			return nil, fmt.Errorf("--frame-ancestors takes origins such as https://app.example or https://*.example, or self; not %q", given)
		}
	}
	return sources, nil
}
