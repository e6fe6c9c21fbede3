package service

import (
	"context"
	"sync"
	"time"
)

// These bound the wait behind a session's earlier shots.
const (
	reservationPatience = time.Minute
	maxShotsUnderWay    = 100
)

// reservations lets one call at a time hold a session's next shot. The others wait for its outcome instead of being
// refused on a guess: if it fails they get its shot, and if it asked for the same picture they get that for free.
// Reservations live in memory, so they end with the process. The store's conditional charge has the last word.
type reservations struct {
	mu sync.Mutex
	// held has a channel for each session whose next shot is reserved. Releasing closes it.
	held    map[string]chan struct{}
	waiting map[string]int
}

func newReservations() *reservations {
	return &reservations{held: map[string]chan struct{}{}, waiting: map[string]int{}}
}

func (r *reservations) reserve(ctx context.Context, session string) (release func(), err error) {
	defer r.count(session, -1)
	if r.count(session, 1) > maxShotsUnderWay {
		return nil, overloaded("This session has too many shots under way.")
	}
	giveUp := time.After(reservationPatience)
	for {
		r.mu.Lock()
		released, taken := r.held[session]
		if !taken {
			r.held[session] = make(chan struct{})
		}
		r.mu.Unlock()
		if !taken {
			return func() { r.release(session) }, nil
		}
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-giveUp:
			return nil, overloaded("This session's earlier shots are still being taken.")
		}
	}
}

func (r *reservations) count(session string, more int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting[session] += more; r.waiting[session] == 0 {
		delete(r.waiting, session)
	}
	return r.waiting[session]
}

func (r *reservations) release(session string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.held[session])
	delete(r.held, session)
}
