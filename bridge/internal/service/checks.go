package service

import (
	"context"
	"time"

	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

const checksPerMinute = 600

// Check reports on the caller's board without a picture. It costs no shot.
func (s *Service) Check(ctx context.Context, c Caller) (*shots.Report, error) {
	if err := c.May(ReadBoard); err != nil {
		return nil, err
	}
	if err := s.countFreeCall(c); err != nil {
		return nil, err
	}
	current, err := s.current(ctx, c.board)
	if err != nil {
		return nil, err
	}
	report, err := s.camera.Check(ctx, shots.Subject{Name: c.board, Board: current.Board})
	if err != nil {
		return nil, err
	}
	if err := s.settle(ctx, s.caseOf(c, current.Revision), report); err != nil {
		return nil, err
	}
	if c.kind != tokens.Session {
		return report, nil
	}
	return report, s.noteFreeLook(ctx, c, current.Revision, report)
}

// countFreeCall bounds the calls that cost no shot but do use the browser.
func (s *Service) countFreeCall(c Caller) error {
	if c.kind == tokens.Admin {
		return nil
	}
	if wait := s.checkRate.take(c.grant.ID, time.Now()); wait > 0 {
		refusal := Errorf(RateLimited, "A token can check or locate %d times a minute. Try again in %d s.", checksPerMinute, wait/time.Second+1)
		refusal.RetryAfter = wait
		return refusal
	}
	return nil
}
