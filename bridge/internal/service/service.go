// Package service holds the use cases and every rule on who may do what. HTTP and MCP are thin adapters over it.
package service

import (
	"context"
	"crypto/rand"
	"hash/maphash"
	"log/slog"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/singleflight"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/bridge/attach"
	"boardshot/bridge/internal/memo"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/render"
	"boardshot/shots"
)

// Camera is what the service needs of a *shots.Camera.
type Camera interface {
	Shoot(context.Context, shots.Subject, shots.Request) (*shots.Result, error)
	Prepare(context.Context, shots.Subject, shots.Request) (*shots.Result, error)
	Check(context.Context, shots.Subject) (*shots.Report, error)
	Compare(ctx context.Context, before, after shots.Look) (geom.Rect, error)
	Locate(context.Context, shots.Subject, *shots.Shot, shots.Query) (*shots.Location, error)
	PlaceNote(ctx context.Context, subject shots.Subject, id, text, near string) (boards.Op, error)
	Configuration() string
	Layout(context.Context, shots.Subject) (render.Layout, error)
	Ready(context.Context) error
}

// Config holds the service's parts.
type Config struct {
	Store  *store.Store
	Source source.Source
	// App goes with source.Pages, and with no other.
	App      *shots.App
	Resolver *attach.Resolver
	// Keys may be nil if all callers are a Local's.
	Keys           *tokens.Keyring
	Camera         Camera
	Renderer       *render.Renderer
	Logger         *slog.Logger
	NoRenderTokens bool
}

// Service is safe for concurrent use.
type Service struct {
	store          *store.Store
	source         source.Source
	app            *shots.App
	resolver       *attach.Resolver
	keys           *tokens.Keyring
	camera         Camera
	renderer       *render.Renderer
	logger         *slog.Logger
	noRenderTokens bool

	turns        turns
	visits       visits
	parsed       *memo.Cache[Snapshot]
	uploads      *memo.Cache[*boards.Attachment]
	layouts      *lru.Cache[string, render.Layout]
	reservations *reservations
	checkRate    *rateLimiter
	reports      *lru.Cache[store.Case, *shots.Report]
	stageKeys    *lru.Cache[boardVersion, map[string]bool]
	flights      singleflight.Group
	watchers     *watchers
	followers    followers
	ahead        ahead
	lastShots    *memo.Cache[lastShot]
	diffs        *memo.Cache[geom.Rect]
	seed         maphash.Seed
	refusals     *prometheus.CounterVec

	// life ends with Close, and with it the work that no one request owns.
	life       context.Context
	endLife    context.CancelFunc
	background sync.WaitGroup
}

// New wires a service.
func New(c Config) (*Service, error) {
	layouts, err := lru.New[string, render.Layout](64)
	if err != nil {
		return nil, err
	}
	reports, err := lru.New[store.Case, *shots.Report](32)
	if err != nil {
		return nil, err
	}
	stageKeys, err := lru.New[boardVersion, map[string]bool](32)
	if err != nil {
		return nil, err
	}
	life, endLife := context.WithCancel(context.Background())
	return &Service{
		store: c.Store, keys: c.Keys, camera: c.Camera, renderer: c.Renderer, logger: c.Logger, noRenderTokens: c.NoRenderTokens,
		source: c.Source, app: c.App, resolver: c.Resolver, turns: turns{boards: map[string]*turn{}}, visits: visits{running: map[string]int{}},
		parsed: memo.New[Snapshot](64, boards.MaxBytes/2), uploads: memo.New[*boards.Attachment](256, boards.MaxBytes/2),
		layouts: layouts, reservations: newReservations(), checkRate: newRateLimiter(checksPerMinute, time.Minute),
		ahead: ahead{due: map[string]time.Time{}}, lastShots: memo.New[lastShot](64, 16<<20), diffs: memo.New[geom.Rect](64, 0), seed: maphash.MakeSeed(),
		refusals: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "boardshot_refusals_total", Help: "Calls that ended in an error, over HTTP or MCP."}, []string{"code"}),
		reports:  reports, stageKeys: stageKeys, watchers: newWatchers(), followers: followers{again: map[string]bool{}}, life: life, endLife: endLife,
	}, nil
}

// Ready reports whether a shot could be taken now.
func (s *Service) Ready(ctx context.Context) error {
	ping, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if err := s.store.Ping(ping); err != nil {
		s.logger.ErrorContext(ctx, "the store does not answer", "error", err)
		return Errorf(Unavailable, "The store does not answer. The sidecar's log says why.")
	}
	return s.camera.Ready(ctx)
}

// Metrics counts the refusals.
func (s *Service) Metrics() prometheus.Collector { return s.refusals }

// newID is short, as agents read and repeat ids. Its 80 bits keep ids apart; knowing one grants nothing.
func newID() string { return strings.ToLower(rand.Text()[:16]) }
