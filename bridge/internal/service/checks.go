package service

import (
	"context"
	"slices"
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
	if c.kind != tokens.Admin {
		if wait := s.checkRate.take(c.grant.ID, time.Now()); wait > 0 {
			refusal := Errorf(RateLimited, "A token can make %d checks a minute. Try again in %d s.", checksPerMinute, wait/time.Second+1)
			refusal.RetryAfter = wait
			return nil, refusal
		}
	}
	current, err := s.current(ctx, c.board)
	if err != nil {
		return nil, err
	}
	checked, err := s.camera.Check(ctx, shots.Subject{Name: c.board, Board: current.Board})
	if err != nil {
		return nil, err
	}
	report := *checked
	report.Version = current.Revision.Version
	if c.kind != tokens.Session {
		return &report, nil
	}
	report.Budget = &shots.Budget{Used: c.grant.ShotsUsed, Limit: c.grant.ShotLimit}
	return &report, s.noteLook(ctx, c, &report)
}

// noteLook fills in a free report's changes and makes it the session's last look.
func (s *Service) noteLook(ctx context.Context, c Caller, report *shots.Report) error {
	before, err := s.store.LastLook(ctx, c.grant.ID)
	if err != nil {
		return err
	}
	report.Changes = changesSince(before, report)
	if now := findingIDs(report); !slices.Equal(before, now) {
		return s.store.SetLastLook(ctx, c.grant.ID, c.board, now)
	}
	return nil
}

func changesSince(before []string, report *shots.Report) *shots.Changes {
	changes := &shots.Changes{Fixed: []string{}, New: []string{}, Remaining: []string{}}
	gone := make(map[string]bool, len(before))
	for _, id := range before {
		gone[id] = true
	}
	for _, finding := range report.Findings {
		if gone[finding.ID] {
			changes.Remaining = append(changes.Remaining, finding.ID)
			delete(gone, finding.ID)
		} else {
			changes.New = append(changes.New, finding.ID)
		}
	}
	for _, id := range before {
		// A finding that a full report does not list may only have been omitted.
		if gone[id] && report.Omitted == 0 {
			changes.Fixed = append(changes.Fixed, id)
		}
	}
	return changes
}

func findingIDs(report *shots.Report) []string {
	ids := make([]string, len(report.Findings))
	for i, finding := range report.Findings {
		ids[i] = finding.ID
	}
	return ids
}
