package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

// ErrBusy says that a call was turned away before it reached a browser.
var ErrBusy = errors.New("too many looks are waiting")

// Ticket says who wants a tab, and for what.
type Ticket struct {
	// Board keeps its warm tab. It is empty for a look at a page, which gets a place in a browser but no tab.
	Board string
	// Client takes turns with other clients.
	Client string
	// Background work gets only what nobody else wants, and no place in the queue's bound.
	Background bool
}

type waiter struct {
	Ticket
	// round is the turn of all clients in which it is due. Each client has one call in a round.
	round int
	// failed lists the browsers that this call has tried.
	failed []*endpoint
	// granted gets a slot, or nil if the place went to another client.
	granted chan *slot
}

// take waits for a slot for at most half of the time left, so that what it gets is not lost to the deadline.
func (p *Pool) take(ctx context.Context, ticket Ticket, failed []*endpoint) (*slot, error) {
	defer p.metrics.Time("queue")()
	w := &waiter{Ticket: ticket, failed: failed, granted: make(chan *slot, 1)}
	p.enqueue(w)
	var giveUp <-chan time.Time
	if deadline, ok := ctx.Deadline(); ok {
		giveUp = time.After(time.Until(deadline) / 2)
	}
	err := ErrBusy
	select {
	case s := <-w.granted:
		if s == nil {
			return nil, ErrBusy
		}
		return s, nil
	case <-giveUp:
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	p.mu.Lock()
	waited := p.leave(w)
	p.mu.Unlock()
	if !waited {
		if s := <-w.granted; s != nil {
			p.release(s)
		}
	}
	return nil, err
}

func (p *Pool) enqueue(w *waiter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.round = p.round
	for _, other := range p.waiting {
		if other.Client == w.Client && !other.Background && len(w.failed) == 0 {
			w.round = max(w.round, other.round+1)
		}
	}
	p.waiting = append(p.waiting, w)
	slices.SortStableFunc(p.waiting, func(a, b *waiter) int { return cmp.Compare(a.round, b.round) })
	p.dispatch()
	// The last in line belongs to the client with the most calls waiting, so a flood turns away only itself.
	if line := slices.DeleteFunc(slices.Clone(p.waiting), func(w *waiter) bool { return w.Background }); len(line) > p.config.Queue {
		last := line[len(line)-1]
		p.leave(last)
		last.granted <- nil
	}
}

func (p *Pool) leave(w *waiter) (waited bool) {
	at := slices.Index(p.waiting, w)
	if at >= 0 {
		p.waiting = slices.Delete(p.waiting, at, at+1)
	}
	return at >= 0
}

// dispatch gives out what is free, to background work only while the browsers are mostly idle.
func (p *Pool) dispatch() {
	for _, background := range []bool{false, true} {
		for _, w := range slices.Clone(p.waiting) {
			if w.Background != background || background && p.count(func(s *slot) bool { return s.busy }) >= max(1, len(p.endpoints)*p.config.Tabs/2) {
				continue
			}
			if s := p.choose(w); s != nil {
				p.round = max(p.round, w.round)
				p.leave(w)
				w.granted <- p.occupy(s, w.Board)
			}
		}
	}
}

func (p *Pool) release(s *slot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.busy = false
	if s.tab == nil || !slices.Contains(p.endpoints, s.home) {
		p.slots = slices.DeleteFunc(p.slots, func(other *slot) bool { return other == s })
	}
	p.dispatch()
}
