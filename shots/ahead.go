package shots

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

const maxPrepared, maxPreparedBytes = 64, 16 << 20

// Prepare takes a picture ahead of time, with only what capacity nobody else wants. The next Shoot of this content with
// this request gets it. Prepare returns a copy, or nil if that content has been shot already.
func (c *Camera) Prepare(ctx context.Context, subject Subject, request Request) (*Result, error) {
	if err := request.Validate(subject.Board); err != nil || subject.App != nil {
		return nil, err
	}
	var result *Result
	subject.background = true
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		if s.memory.shot == s.Shown {
			return nil
		}
		if result, err = c.shoot(ctx, s, subject, request); err == nil {
			c.prepared.put(subject, request, result.clone())
		}
		return err
	})
	return result, err
}

func (r *Result) clone() *Result {
	result, report, shot := *r, *r.Report, *r.Report.Shot
	shot.CloseUps, report.Findings = slices.Clone(shot.CloseUps), slices.Clone(report.Findings)
	result.Report, report.Shot = &report, &shot
	return &result
}

// shelf holds one prepared picture for each board, the oldest first.
type shelf struct {
	mu    sync.Mutex
	items []shelved
}

type shelved struct {
	board, key string
	result     *Result
}

func shelfKey(subject Subject, request Request) string {
	return fmt.Sprint(subject.Board.Digest(), request.Key())
}

func (s *shelf) put(subject Subject, request Request, result *Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items = slices.DeleteFunc(s.items, func(item shelved) bool { return item.board == subject.Name })
	s.items = append(s.items, shelved{subject.Name, shelfKey(subject, request), result})
	bytes := 0
	for i, item := range slices.Backward(s.items) {
		bytes += len(item.result.Image)
		for _, closeUp := range item.result.CloseUps {
			bytes += len(closeUp)
		}
		if bytes > maxPreparedBytes || len(s.items)-i > maxPrepared {
			s.items = slices.Delete(s.items, 0, i+1)
			break
		}
	}
}

// take gives a picture out once.
func (s *shelf) take(subject Subject, request Request) *Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.items, func(item shelved) bool { return item.board == subject.Name })
	if at < 0 || s.items[at].key != shelfKey(subject, request) {
		return nil
	}
	result := s.items[at].result
	s.items = slices.Delete(s.items, at, at+1)
	result.Report.Version = subject.Board.Version
	return result
}
