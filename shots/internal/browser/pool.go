package browser

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	tabsPerBrowser = 4
	// A tab is replaced after this many uses, before the browser's caches add up.
	usesPerTab = 500
)

// Config sets up a Pool.
type Config struct {
	// Addresses are sibling browsers. With none, Chromium (a name or path, or "" to search) is started.
	Addresses []string
	Chromium  string
	// Site answers all that a tab asks for but pictures: the empty stage at StagePath, stylesheets and fonts.
	Site   http.Handler
	Logger *slog.Logger
}

// Pool keeps a warm tab for each board that was looked at lately.
type Pool struct {
	endpoints []*endpoint
	site      http.Handler
	life      context.Context // ends with Close, and stops the calls under way
	end       context.CancelCauseFunc

	visits  chan struct{} // holds a token for each look at a page that is under way
	visited atomic.Uint32

	mu    sync.Mutex
	slots []*slot       // the longest unused first
	freed chan struct{} // closed and replaced whenever a slot comes free
}

type slot struct {
	board string
	busy  bool
	home  *endpoint
	tab   *Tab
	uses  int
}

// NewPool returns a pool. It reaches for a browser only when one is needed.
func NewPool(config Config) (*Pool, error) {
	p := &Pool{site: config.Site, freed: make(chan struct{})}
	for _, address := range config.Addresses {
		parsed, err := ParseAddress(address)
		if err != nil {
			return nil, err
		}
		p.endpoints = append(p.endpoints, &endpoint{address: parsed})
	}
	if len(p.endpoints) == 0 {
		p.endpoints = []*endpoint{{chromium: config.Chromium}}
	}
	for _, e := range p.endpoints {
		e.turn, e.logger = make(chan struct{}, 1), config.Logger
	}
	p.visits = make(chan struct{}, tabsPerBrowser*len(p.endpoints))
	p.life, p.end = context.WithCancelCause(context.Background())
	return p, nil
}

// Use runs work on the board's tab, with no other work on it. If the browser or the tab dies meanwhile,
// work runs once more on a new tab. A tab on which work failed is never used again.
func (p *Pool) Use(ctx context.Context, board string, work func(context.Context, *Tab) error) error {
	ctx, stop := until(ctx, p.life)
	defer stop()
	s, err := p.take(ctx, board)
	if err != nil {
		return err
	}
	defer p.release(s)
	for retried := false; ; retried = true {
		if err := p.prepare(ctx, s); err != nil {
			return err
		}
		tab := s.tab
		err := work(ctx, tab)
		if s.uses++; err == nil && s.uses < usesPerTab {
			return nil
		}
		died := tab.life.Err() != nil
		s.tab = nil
		go tab.close(context.WithoutCancel(ctx))
		if err == nil || !died || retried || ctx.Err() != nil {
			return err
		}
	}
}

func (p *Pool) take(ctx context.Context, board string) (*slot, error) {
	for {
		p.mu.Lock()
		s, freed := p.choose(board), p.freed
		if s != nil {
			if s.board != board && s.tab != nil {
				s.tab.forget()
			}
			s.board, s.busy = board, true
			p.slots = append(slices.DeleteFunc(p.slots, func(other *slot) bool { return other == s }), s)
		}
		p.mu.Unlock()
		if s != nil {
			return s, nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// choose returns nil when the caller must wait.
func (p *Pool) choose(board string) *slot {
	if i := slices.IndexFunc(p.slots, func(s *slot) bool { return s.board == board }); i >= 0 {
		if p.slots[i].busy {
			return nil
		}
		return p.slots[i]
	}
	if len(p.slots) < tabsPerBrowser*len(p.endpoints) {
		return &slot{home: p.endpoints[len(p.slots)%len(p.endpoints)]}
	}
	if i := slices.IndexFunc(p.slots, func(s *slot) bool { return !s.busy }); i >= 0 {
		return p.slots[i]
	}
	return nil
}

func (p *Pool) release(s *slot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.busy = false
	close(p.freed)
	p.freed = make(chan struct{})
}

// prepare gives the slot a live tab: in its own browser, or else in any that answers.
func (p *Pool) prepare(ctx context.Context, s *slot) error {
	if s.tab != nil && s.tab.life.Err() == nil {
		return nil
	}
	if s.tab != nil {
		go s.tab.close(context.WithoutCancel(ctx))
	}
	s.tab, s.uses = nil, 0
	var failure error
	home := slices.Index(p.endpoints, s.home)
	for i := range p.endpoints {
		conn, err := p.endpoints[(home+i)%len(p.endpoints)].connection(ctx)
		if err == nil {
			if s.tab, err = openTab(ctx, conn, p.site); err == nil {
				return nil
			}
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

// Product returns the name and version of a browser that answers now.
func (p *Pool) Product(ctx context.Context) (string, error) {
	ctx, stop := until(ctx, p.life)
	defer stop()
	var failure error
	for _, e := range p.endpoints {
		conn, err := e.connection(ctx)
		if err == nil {
			if err = conn.ping(ctx); err == nil {
				return conn.product, nil
			}
		}
		failure = cmp.Or(failure, err)
	}
	return "", failure
}

// Close ends our own Chromium, and hangs up on siblings.
func (p *Pool) Close() {
	p.end(errors.New("the sidecar is shutting down"))
	for _, e := range p.endpoints {
		e.close()
	}
}
