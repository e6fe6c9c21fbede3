package service

import (
	"context"
	"errors"
	"sync"

	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// visit looks at the app's own page, and keeps what it saw as the board's next version. With no request it is a check.
func (s *Service) visit(ctx context.Context, c Caller, viewing shots.Viewing, request *shots.Request) (Snapshot, *shots.Result, error) {
	s.visits.count(c.board, 1)
	s.watchers.wake(c.board)
	defer s.watchers.wake(c.board)
	defer s.visits.count(c.board, -1)

	subject, result := shots.Subject{Name: c.board, App: s.app, Viewing: viewing, Record: true, Client: c.grant.ID}, &shots.Result{}
	var err error
	if request == nil {
		result.Report, err = s.camera.Check(ctx, subject)
	} else {
		result, err = s.camera.Shoot(ctx, subject, *request)
	}
	if err != nil {
		return Snapshot{}, nil, err
	}
	seen, unpictured := result.Report.Snapshot, *result.Report
	unpictured.Shot = nil
	encoded, err := encodeReport(&unpictured)
	if err != nil {
		return Snapshot{}, nil, err
	}
	revision, err := s.addVersion(ctx, c.board, seen, encoded, func(Revision) error { return nil })
	if err != nil {
		return Snapshot{}, nil, err
	}
	return Snapshot{revision, seen.WithVersion(revision.Version)}, result, s.settle(ctx, s.caseOf(c, revision), result.Report)
}

func (s *Service) reportOfVisit(ctx context.Context, board string, version int) (*shots.Report, error) {
	encoded, err := s.store.Report(ctx, board, version)
	if errors.Is(err, store.ErrNotFound) {
		return nil, Errorf(NotFound, "Version %d is the record of an app's page, and no report came with it. Look at the page itself.", version)
	} else if err != nil {
		return nil, err
	}
	return decodeReport(encoded)
}

func (s *Service) checkViewing(viewing shots.Viewing) error {
	if s.app == nil && (len(viewing.Viewports) > 0 || viewing.ColorScheme != "") {
		return Errorf(Invalid, "viewports and colorScheme are for an app's own page (--page). A board looks the same in any window: leave them out.")
	}
	return viewing.Validate()
}

// LooksAtPages reports whether boards are an app's own pages.
func (s *Service) LooksAtPages() bool { return s.app != nil }

// visits counts the looks at each board's page that this process has under way.
type visits struct {
	mu      sync.Mutex
	running map[string]int
}

func (v *visits) count(board string, more int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.running[board] += more; v.running[board] == 0 {
		delete(v.running, board)
	}
}

func (v *visits) areRunning(board string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.running[board] > 0
}
