package browser

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
)

const (
	defaultTabs  = 4
	defaultQueue = 100
	// A tab is replaced after this many uses, before the browser's caches add up.
	usesPerTab = 500
)

// Config sets up a Pool.
type Config struct {
	// Addresses are sibling browsers. With none, Chromium (a name or path, or "" to search) is started.
	Addresses []string
	Chromium  string
	// Tabs is how many boards each browser keeps warm, and Queue how many calls may wait. 0 is the default.
	Tabs, Queue int
	// Site answers all that a tab asks for but pictures: the empty stage at StagePath, stylesheets and fonts.
	Site   http.Handler
	Logger *slog.Logger
	// lookUp stands in for the name service in tests.
	lookUp func(ctx context.Context, host string) ([]net.IPAddr, error)
}

// Pool keeps a warm tab for each board that was looked at lately, over all its browsers.
type Pool struct {
	config    Config
	addresses []*url.URL
	metrics   *Metrics
	life      context.Context // ends with Close, and stops the calls under way
	end       context.CancelCauseFunc
	discovery sync.Once
	chores    sync.WaitGroup

	mu        sync.Mutex
	endpoints []*endpoint
	slots     []*slot   // the longest unused first
	waiting   []*waiter // by round
	round     int
}

// NewPool returns a pool. It reaches for a browser only when one is needed.
func NewPool(config Config) (*Pool, error) {
	if config.Tabs < 0 || config.Queue < 0 {
		return nil, errors.New("--tabs and --queue must be above zero")
	}
	config.Tabs, config.Queue = cmp.Or(config.Tabs, defaultTabs), cmp.Or(config.Queue, defaultQueue)
	if config.lookUp == nil {
		config.lookUp = net.DefaultResolver.LookupIPAddr
	}
	p := &Pool{config: config}
	p.metrics = newMetrics(p)
	p.life, p.end = context.WithCancelCause(context.Background())
	for _, address := range config.Addresses {
		parsed, err := parseAddress(address)
		if err != nil {
			return nil, err
		}
		p.addresses = append(p.addresses, parsed)
	}
	if len(p.addresses) == 0 {
		p.endpoints = []*endpoint{p.newEndpoint(nil, "")}
	}
	return p, nil
}

// Use runs work on the board's tab, with no other work on it. A tab on which work failed is never used again.
func (p *Pool) Use(ctx context.Context, ticket Ticket, work func(context.Context, *Tab) error) error {
	ticket.Board = "board " + ticket.Board
	return p.run(ctx, ticket, func(ctx context.Context, s *slot, conn *connection) (died bool, err error) {
		if s.tab != nil && s.tab.life.Err() != nil {
			s.discardTab(ctx)
		}
		if s.tab == nil {
			opened := p.metrics.Time("open")
			if s.tab, err = openTab(ctx, conn, p.config.Site); err != nil {
				return conn.life.Err() != nil, err
			}
			opened()
		}
		err = work(ctx, s.tab)
		died = s.tab.life.Err() != nil
		if s.uses++; err != nil || s.uses >= usesPerTab {
			s.discardTab(ctx)
		}
		return died, err
	})
}

func (s *slot) discardTab(ctx context.Context) {
	go s.tab.close(context.WithoutCancel(ctx))
	s.tab, s.uses = nil, 0
}

// run tries each browser until one answers. If that dies under work, work runs once more, in another if there is one.
func (p *Pool) run(ctx context.Context, ticket Ticket, work func(context.Context, *slot, *connection) (died bool, err error)) error {
	ctx, stop := until(ctx, p.life)
	defer stop()
	p.discovery.Do(p.startDiscovery)
	var failed []*endpoint
	for retried, rediscovered := false, false; ; {
		s, err := p.take(ctx, ticket, failed)
		if err != nil {
			return err
		}
		failed = append(failed, s.home)
		died := false
		conn, err := s.home.connection(ctx)
		if err == nil {
			died, err = work(ctx, s, conn)
		} else if s.tab != nil {
			s.discardTab(ctx)
		}
		p.release(s)
		if conn == nil && !rediscovered && !p.hasUntried(failed) {
			p.discover(ctx) // it may have come back at another address
			rediscovered = true
		}
		switch {
		case err == nil || ctx.Err() != nil:
			return err
		case died && !retried:
			retried = true
			p.metrics.retries.Inc()
		case conn != nil || !p.hasUntried(failed):
			return err
		}
	}
}

func (p *Pool) hasUntried(failed []*endpoint) bool {
	return slices.ContainsFunc(p.browsers(), func(e *endpoint) bool { return !slices.Contains(failed, e) })
}

func (p *Pool) browsers() []*endpoint {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.endpoints)
}

// Product returns the name and version of a browser that answers now.
func (p *Pool) Product(ctx context.Context) (string, error) {
	ctx, stop := until(ctx, p.life)
	defer stop()
	p.discovery.Do(p.startDiscovery)
	if !slices.ContainsFunc(p.browsers(), func(e *endpoint) bool { return e.connected.Load() }) {
		p.discover(ctx)
	}
	type answer struct {
		product string
		err     error
	}
	browsers := p.browsers()
	answers := make(chan answer, len(browsers))
	for _, e := range browsers {
		go func() {
			// One that is slow to answer is not to be marked as down because another was quick.
			conn, err := e.connection(p.life)
			if err != nil {
				answers <- answer{err: err}
			} else {
				answers <- answer{conn.product, conn.ping(ctx, pingTimeout)}
			}
		}()
	}
	var failure error
	for range browsers {
		select {
		case got := <-answers:
			if got.err == nil {
				return got.product, nil
			}
			failure = cmp.Or(failure, got.err)
		case <-ctx.Done():
			return "", context.Cause(ctx)
		}
	}
	return "", failure
}

// Metrics returns the pool's.
func (p *Pool) Metrics() *Metrics { return p.metrics }

// Close ends our own Chromium, and hangs up on siblings.
func (p *Pool) Close() {
	p.end(errors.New("the sidecar is shutting down"))
	p.discovery.Do(func() {})
	p.chores.Wait()
	for _, e := range p.browsers() {
		e.close()
	}
}
