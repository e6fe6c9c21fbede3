package service

import (
	"maps"
	"sync"
	"time"
)

// rateLimiter allows each key at most limit calls in any window. A token bucket would allow twice that after a rest.
type rateLimiter struct {
	limit  int
	window time.Duration

	mu    sync.Mutex
	calls map[string][]time.Time
	swept time.Time
}

func newRateLimiter(limit int, window time.Duration) *rateLimiter {
	return &rateLimiter{limit: limit, window: window, calls: map[string][]time.Time{}}
}

// take counts a call and returns 0, or refuses it and returns how long to wait.
func (r *rateLimiter) take(key string, now time.Time) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	start := now.Add(-r.window)
	if r.swept.Before(start) {
		maps.DeleteFunc(r.calls, func(_ string, calls []time.Time) bool { return calls[len(calls)-1].Before(start) })
		r.swept = now
	}
	calls := r.calls[key]
	for len(calls) > 0 && !calls[0].After(start) {
		calls = calls[1:]
	}
	if len(calls) >= r.limit {
		return calls[0].Sub(start)
	}
	r.calls[key] = append(calls, now)
	return 0
}
