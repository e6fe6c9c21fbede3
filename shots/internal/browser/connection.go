// Package browser drives Chromium. It is the only package that knows rod, of which it uses the
// protocol client and types alone: rod's pages have no deadlines, and keep what was sent to them.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"
)

const (
	pingTimeout = 3 * time.Second
	// A browser that leaves a heartbeat unanswered for frozenAfter is given up. A huge PNG keeps one busy for seconds.
	heartbeat   = time.Second
	frozenAfter = 8 * time.Second
)

type transport interface {
	cdp.WebSocketable
	Close()
}

// listener takes the events of one session, and must not block.
type listener interface{ handle(*cdp.Event) }

// connection is one DevTools connection, with the browser context that holds our tabs.
type connection struct {
	client    *cdp.Client
	product   string
	context   proto.BrowserBrowserContextID
	listeners sync.Map // session id → listener

	life  context.Context // ends with the connection, and fails every call on it
	end   context.CancelCauseFunc
	close func()
}

// connect calls lost once, when the connection has ended.
func connect(ctx context.Context, wire transport, lost func(cause error)) (*connection, error) {
	life, end := context.WithCancelCause(context.Background())
	c := &connection{client: cdp.New().Logger(utils.LoggerQuiet).Start(watchedWire{wire, end}), life: life, end: end}
	c.close = sync.OnceFunc(func() {
		end(errors.New("the connection to the browser was closed"))
		lost(context.Cause(life))
		wire.Close()
	})
	go c.dispatch()
	var version proto.BrowserGetVersionResult
	var created proto.TargetCreateBrowserContextResult
	err := c.call(ctx, "", proto.BrowserGetVersion{}, &version)
	if err == nil {
		// If we die, a sibling drops our tabs with the connection.
		err = c.call(ctx, "", proto.TargetCreateBrowserContext{DisposeOnDetach: true}, &created)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	c.product, c.context = version.Product, created.BrowserContextID
	go c.watch()
	return c, nil
}

// watchedWire ends a connection's life with the error that broke it.
type watchedWire struct {
	transport
	end context.CancelCauseFunc
}

func (w watchedWire) Read() ([]byte, error) {
	message, err := w.transport.Read()
	if err != nil {
		w.end(err)
	}
	return message, err
}

func (c *connection) dispatch() {
	defer c.close()
	for event := range c.client.Event() {
		session := event.SessionID
		if event.Method == "Target.detachedFromTarget" {
			var detached proto.TargetDetachedFromTarget
			_ = json.Unmarshal(event.Params, &detached) // an unreadable event names no tab
			session = string(detached.SessionID)
		}
		if value, found := c.listeners.Load(session); found {
			value.(listener).handle(event) //nolint:errcheck // the map holds listeners alone
		}
	}
}

// call returns once the browser answers, the connection ends or ctx does.
func (c *connection) call(ctx context.Context, session string, request proto.Request, result any) error {
	ctx, stop := until(ctx, c.life)
	defer stop()
	type answer struct {
		body []byte
		err  error
	}
	answered := make(chan answer, 1)
	go func() { // a frozen browser blocks the write, which knows nothing of ctx
		body, err := c.client.Call(ctx, session, request.ProtoReq(), request)
		answered <- answer{body, err}
	}()
	var got answer
	select {
	case got = <-answered:
	case <-ctx.Done():
		got.err = ctx.Err()
	}
	switch {
	case got.err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case got.err != nil:
		return fmt.Errorf("%s: %w", request.ProtoReq(), got.err)
	case result != nil:
		return json.Unmarshal(got.body, result)
	}
	return nil
}

func (c *connection) ping(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("the browser has stopped answering"))
	defer cancel()
	return c.call(ctx, "", proto.BrowserGetVersion{}, nil)
}

// watch hangs up on a browser that is frozen or cut off, so that its calls can go elsewhere before their deadlines.
func (c *connection) watch() {
	defer c.close()
	for c.life.Err() == nil {
		select {
		case <-time.After(heartbeat):
			if err := c.ping(c.life, frozenAfter); err != nil {
				c.end(err)
			}
		case <-c.life.Done():
		}
	}
}

// until returns a context that also ends with life, and for the same cause.
func until(ctx, life context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	release := context.AfterFunc(life, func() { cancel(context.Cause(life)) })
	return ctx, func() {
		release()
		cancel(nil)
	}
}
