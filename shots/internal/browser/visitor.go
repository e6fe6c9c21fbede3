package browser

import (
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
func (p *Pool) Visit(ctx context.Context, client string, work func(context.Context, *Visitor) error) error {
	return p.run(ctx, Ticket{Client: client}, func(ctx context.Context, _ *slot, conn *connection) (bool, error) {
		visitor := &Visitor{conn: conn}
		err := work(ctx, visitor)
		var closing sync.WaitGroup
		for _, visit := range visitor.visits {
			closing.Go(func() { visit.close(ctx) })
		}
		closing.Wait()
		return conn.life.Err() != nil, err
	})
}
