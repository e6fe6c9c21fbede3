package service

import (
	"testing"
	"time"

	"boardshot/shots"
)

func TestRateLimitHoldsInEveryWindow(t *testing.T) {
	r, start := newRateLimiter(2, time.Minute), time.Unix(1000, 0)
	for _, step := range []struct {
		key      string
		at, wait int
	}{{"a", 0, 0}, {"a", 50, 0}, {"a", 55, 5}, {"b", 55, 0}, {"a", 60, 0}, {"a", 61, 49}, {"c", 200, 0}} {
		if got := r.take(step.key, start.Add(time.Duration(step.at)*time.Second)); got != time.Duration(step.wait)*time.Second {
			t.Errorf("%+v: wait %v", step, got)
		}
	}
	if len(r.calls) != 1 {
		t.Errorf("idle keys are kept: %v", r.calls)
	}
}

func TestBoardCacheIsBounded(t *testing.T) {
	c, err := newBoardCache(3, 100)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		id                  string
		size, boards, bytes int
	}{{"a", 10, 1, 10}, {"a", 20, 1, 20}, {"b", 20, 2, 40}, {"c", 20, 3, 60}, {"d", 30, 3, 70}, {"e", 70, 2, 100}, {"f", 500, 1, 500}} {
		c.put(step.id, Snapshot{}, step.size)
		if _, ok := c.get(step.id); !ok || c.entries.Len() != step.boards || c.bytes != step.bytes {
			t.Errorf("%+v: %d boards of %d bytes", step, c.entries.Len(), c.bytes)
		}
	}
}

func TestAnOmittedFindingIsNotCalledFixed(t *testing.T) {
	if got := changesSince([]string{"clipped:a"}, &shots.Report{Omitted: 1, OmittedIDs: []string{"clipped:a"}}); len(got.Fixed) != 0 {
		t.Errorf("got %+v", got)
	}
}
