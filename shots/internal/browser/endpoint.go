package browser

import (
	"context"
	"log/slog"
	"net/url"
)

// endpoint is one browser, connected to (or started) when it is needed, and again after it is lost.
type endpoint struct {
	address  *url.URL // nil for a local one
	chromium string
	logger   *slog.Logger

	turn    chan struct{} // guards current; a mutex could not be given up on
	current *connection
}

func (e *endpoint) connection(ctx context.Context) (*connection, error) {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if e.current != nil && e.current.life.Err() == nil {
		return e.current, nil
	}
	if e.current != nil {
		e.logger.WarnContext(ctx, "the browser was lost", "cause", context.Cause(e.current.life))
		e.current = nil
	}
	wire, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	if e.current, err = connect(ctx, wire); err != nil {
		return nil, err
	}
	e.logger.InfoContext(ctx, "the browser is connected", "product", e.current.product)
	return e.current, nil
}

func (e *endpoint) open(ctx context.Context) (transport, error) {
	if e.address == nil {
		return launch(e.chromium)
	}
	return dial(ctx, e.address)
}

func (e *endpoint) close() {
	e.turn <- struct{}{}
	defer func() { <-e.turn }()
	if e.current != nil {
		e.current.close()
	}
}
