package browser

import (
	"cmp"
	"context"
	"net/http"
	"sync"
)

// Visitor opens the pages of one look, all in one browser.
type Visitor struct {
	conn   *connection
	mu     sync.Mutex
	visits []*Visit
}

// Open returns a blank page in a fresh context. It is safe for concurrent use.
func (r *Visitor) Open(ctx context.Context, config VisitConfig) (*Visit, error) {
	v := &Visit{config: config, conn: r.conn, pending: map[*http.Request]bool{}}
	v.life, v.end = context.WithCancelCause(r.conn.life)
	r.mu.Lock()
	r.visits = append(r.visits, v)
	r.mu.Unlock()
	return v, v.open(ctx)
}

// Visit runs work, and then disposes of all that it opened. If the browser dies meanwhile, work runs once more.
func (p *Pool) Visit(ctx context.Context, work func(context.Context, *Visitor) error) error {
	ctx, stop := until(ctx, p.life)
	defer stop()
	select {
	case p.visits <- struct{}{}:
		defer func() { <-p.visits }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	for retried := false; ; retried = true {
		conn, err := p.anyConnection(ctx)
		if err != nil {
			return err
		}
		visitor := &Visitor{conn: conn}
		err = work(ctx, visitor)
		var closing sync.WaitGroup
		for _, visit := range visitor.visits {
			closing.Go(func() { visit.close(ctx) })
		}
		closing.Wait()
		if err == nil || conn.life.Err() == nil || retried || ctx.Err() != nil {
			return err
		}
	}
}

// anyConnection takes the browsers in turn.
func (p *Pool) anyConnection(ctx context.Context) (*connection, error) {
	var failure error
	first := int(p.visited.Add(1))
	for i := range p.endpoints {
		conn, err := p.endpoints[(first+i)%len(p.endpoints)].connection(ctx)
		if err == nil {
			return conn, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}
