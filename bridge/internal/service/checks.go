package service

import (
	"context"
	"fmt"
	"time"

	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

const checksPerMinute = 600

// Check reports on the caller's board without a picture. It costs no shot.
func (s *Service) Check(ctx context.Context, c Caller, viewing shots.Viewing) (*shots.Report, error) {
	if err := c.May(ReadBoard); err != nil {
		return nil, err
	}
	if err := s.countFreeCall(c); err != nil {
		return nil, err
	}
	if err := s.checkViewing(viewing); err != nil {
		return nil, err
	}
	current, found, err := s.examine(ctx, c, viewing)
	if err != nil {
		return nil, err
	}
	report := new(*found)
	if err := s.settle(ctx, s.caseOf(c, current.Revision), report); err != nil {
		return nil, err
	}
	if c.kind != tokens.Session {
		return report, nil
	}
	return report, s.noteFreeLook(ctx, c, current.Revision, report)
}

// examine gives a viewer a page's last look: a new one would make a version, which would have the viewer ask again.
func (s *Service) examine(ctx context.Context, c Caller, viewing shots.Viewing) (Snapshot, *shots.Report, error) {
	lookAtPage := func() (Snapshot, *shots.Report, error) {
		seen, result, err := s.visit(ctx, c, viewing, nil)
		if err != nil {
			return seen, nil, err
		}
		return seen, result.Report, nil
	}
	if s.app != nil && c.kind != tokens.View {
		return lookAtPage()
	}
	current, err := s.current(ctx, c.board)
	if s.app != nil && source.IsMissing(err) {
		return lookAtPage()
	}
	if err != nil {
		return current, nil, err
	}
	if c.kind == tokens.View {
		report, err := s.sharedReport(ctx, c.board, current)
		return current, report, err
	}
	report, err := s.freshReport(ctx, c.subject(current.Board), current.Revision)
	return current, report, err
}

// freshReport looks at a board. Others get to read the report, so it must not be changed.
func (s *Service) freshReport(ctx context.Context, subject shots.Subject, revision Revision) (*shots.Report, error) {
	if shots.IsSnapshot(subject.Board) {
		return s.reportOfVisit(ctx, subject.Name, revision.Version)
	}
	report, err := s.camera.Check(ctx, subject)
	if err == nil {
		report.SourcePatch = s.source.Translate(subject.Board, report.Patch)
		s.reports.Add(s.caseAt(subject.Name, revision), report)
	}
	return report, err
}

// sharedReport makes all the viewers and notes of one version cost one look.
func (s *Service) sharedReport(ctx context.Context, board string, snapshot Snapshot) (*shots.Report, error) {
	about := s.caseAt(board, snapshot.Revision)
	return shared(ctx, s, fmt.Sprintf("report %#v", about), func(ctx context.Context) (*shots.Report, error) {
		if report, ok := s.reports.Get(about); ok {
			return report, nil
		}
		return s.freshReport(ctx, shots.Subject{Name: board, Board: snapshot.Board, Client: "viewers of " + board}, snapshot.Revision)
	})
}

// countFreeCall bounds the calls that cost no shot but do use the browser.
func (s *Service) countFreeCall(c Caller) error {
	if c.kind == tokens.Admin {
		return nil
	}
	if wait := s.checkRate.take(c.grant.ID, time.Now()); wait > 0 {
		refusal := Errorf(RateLimited, "A token can check, locate or preview %d times a minute. Try again in %d s.", checksPerMinute, wait/time.Second+1)
		refusal.RetryAfter = wait
		return refusal
	}
	return nil
}
