package browser

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"sync/atomic"
	"time"
)

// connectTimeout allows for a local Chromium's start on a busy machine.
const connectTimeout = 20 * time.Second

// endpoint is one browser, connected to (or started) when it is needed, and again after it is lost.
type endpoint struct {
	pool    *Pool
	address *url.URL // nil for a local one
	ip      string
	// down says that it was lost or did not answer, and has not answered since.
	down, connected atomic.Bool

	turn     chan struct{} // guards the rest; a mutex could not be given up on
	current  *connection
	failure  error
	failedAt time.Time
}

func (p *Pool) newEndpoint(address *url.URL, ip string) *endpoint {
	return &endpoint{pool: p, address: address, ip: ip, turn: make(chan struct{}, 1)}
}

func (e *endpoint) is(other *endpoint) bool {
	return e.address.String() == other.address.String() && e.ip == other.ip
}

func (e *endpoint) name() string {
	if e.address == nil {
		return "local"
	}
	return cmp.Or(e.ip, e.address.Hostname()) + ":" + e.address.Port()
}

func (e *endpoint) connection(ctx context.Context) (*connection, error) {
	asked := time.Now()
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	switch {
	case e.current != nil && e.current.life.Err() == nil:
		return e.current, nil
	case e.pool.life.Err() != nil:
		return nil, context.Cause(e.pool.life)
	case e.failedAt.After(asked): // all who waited for one attempt share its failure
		return nil, e.failure
	}
	conn, err := e.connect(ctx)
	if err != nil {
		if ctx.Err() == nil {
			e.failure, e.failedAt = err, time.Now()
			e.down.Store(true)
		}
		return nil, err
	}
	if e.current != nil {
		e.current.close() // returns once its loss has been noted
		e.pool.metrics.restarts.Inc()
	}
	e.current = conn
	e.down.Store(false)
	e.connected.Store(true)
	e.pool.config.Logger.InfoContext(ctx, "the browser is connected", "browser", e.name(), "product", conn.product)
	return conn, nil
}

func (e *endpoint) connect(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, connectTimeout, errors.New("the browser does not answer"))
	defer cancel()
	var wire transport
	var err error
	if e.address == nil {
		wire, err = launch(e.pool.config.Chromium)
	} else {
		wire, err = dial(ctx, e.address, e.ip)
	}
	if err != nil {
		return nil, err
	}
	return connect(ctx, wire, func(cause error) {
		e.down.Store(true)
		if e.connected.Swap(false) && e.pool.life.Err() == nil {
			e.pool.config.Logger.Warn("the browser was lost", "browser", e.name(), "cause", cause)
		}
	})
}

func (e *endpoint) close() {
	e.turn <- struct{}{}
	defer func() { <-e.turn }()
	if e.current != nil {
		e.current.close()
	}
}
