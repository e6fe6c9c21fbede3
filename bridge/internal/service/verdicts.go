package service

import (
	"context"
	"slices"

	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// Standing is a version's verdict.
type Standing struct {
	Version int           `json:"version"`
	Verdict shots.Verdict `json:"verdict"`
}

// byGravity lists the verdicts at the numbers under which they are stored.
func byGravity() []shots.Verdict {
	return []shots.Verdict{shots.Checking, shots.Pass, shots.Warn, shots.Fail}
}

// Verdict returns what is known of a version of the caller's board, or with 0 of the current one. It needs no browser.
func (s *Service) Verdict(ctx context.Context, c Caller, version int) (Standing, error) {
	snapshot, err := s.Board(ctx, c, version)
	if s.app != nil && version == 0 && (source.IsMissing(err) || err == nil && s.visits.areRunning(c.board)) {
		return Standing{snapshot.Revision.Version + 1, shots.Checking}, nil
	}
	if err != nil {
		return Standing{}, err
	}
	gravity, err := s.store.Gravity(ctx, s.caseOf(c, snapshot.Revision))
	return Standing{snapshot.Revision.Version, byGravity()[gravity]}, err
}

func (s *Service) caseOf(c Caller, revision Revision) store.Case {
	return s.caseAt(c.board, revision)
}

func (s *Service) caseAt(board string, revision Revision) store.Case {
	configuration := s.camera.Configuration()
	if s.app != nil {
		configuration = "" // a look at a page is never repeated, so its verdict stands under any
	}
	return store.Case{Board: board, Revision: revision, Configuration: configuration}
}

// settle records a report's verdict, and gives the report the worst that any look at its case has come to.
func (s *Service) settle(ctx context.Context, about store.Case, report *shots.Report) error {
	gravity, err := s.store.RaiseGravity(ctx, about, slices.Index(byGravity(), report.Verdict))
	if err != nil {
		return err
	}
	report.Version, report.Verdict = about.Revision.Version, byGravity()[gravity]
	s.watchers.wake(about.Board)
	return nil
}
