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

func TestAnOmittedFindingIsNotCalledFixed(t *testing.T) {
	if got := changesSince([]string{"clipped:a"}, &shots.Report{Omitted: 1, OmittedIDs: []string{"clipped:a"}}); len(got.Fixed) != 0 {
		t.Errorf("got %+v", got)
	}
}
