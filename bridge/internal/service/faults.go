package service

import (
	"context"
	"slices"
	"sync"
	"time"

	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// Fault says what became of what a note is about.
type Fault struct {
	// State is "stands", "gone", or "checking" until the current version has been looked at.
	State string `json:"state"`
	// Version is the one in which it went.
	Version int `json:"version,omitempty"`
}

func faultOf(n store.Note, current int) *Fault {
	switch {
	case lags(n, current):
		return &Fault{State: "checking"}
	case len(n.Trail.Faults) == 0:
		return nil
	case n.Trail.GoneIn > 0:
		return &Fault{State: "gone", Version: n.Trail.GoneIn}
	}
	return &Fault{State: "stands"}
}

// lags reports whether a note's trail has yet to reach the current version.
func lags(n store.Note, current int) bool {
	return n.Target.Element != "" && (n.Trail.Judged == 0 || len(n.Trail.Faults) > 0 && n.Trail.Judged < current)
}

// startTrail picks from its own version's report what a note follows: its finding, or its element's errors and warnings.
func startTrail(n *store.Note, report *shots.Report) {
	n.Trail = store.Trail{Judged: n.Version}
	for _, f := range report.Findings {
		onElement := f.Severity != shots.Hint && (f.Element == n.Target.Element || f.Other == n.Target.Element)
		if f.ID == n.Target.Finding || n.Target.Finding == "" && onElement {
			n.Trail.Faults = append(n.Trail.Faults, f.ID)
			if f.Element == n.Target.Element {
				n.Target.Box = f.Box
			}
		}
	}
	if slices.Contains(report.OmittedIDs, n.Target.Finding) {
		n.Trail.Faults = []string{n.Target.Finding}
	}
}

func standsIn(report *shots.Report, faults []string) bool {
	return slices.ContainsFunc(report.Findings, func(f shots.Finding) bool { return slices.Contains(faults, f.ID) }) ||
		slices.ContainsFunc(report.OmittedIDs, func(id string) bool { return slices.Contains(faults, id) })
}

// followers has an entry for each board whose notes are being followed. It is true if another round was asked for.
type followers struct {
	mu    sync.Mutex
	again map[string]bool
}

// followSoon brings a board's trails up to date in the background, trying a few times if the browser is away.
func (s *Service) followSoon(board string) {
	f := &s.followers
	f.mu.Lock()
	defer f.mu.Unlock()
	_, running := f.again[board]
	if f.again[board] = true; running || s.life.Err() != nil {
		return
	}
	another := func(failed bool) bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		if s.life.Err() != nil || !f.again[board] && !failed {
			delete(f.again, board)
			return false
		}
		f.again[board] = false
		return true
	}
	s.background.Go(func() {
		const tries, pause = 5, 3 * time.Second
		for failures := 0; another(failures > 0 && failures < tries); {
			err := s.follow(s.life, board)
			if err == nil || s.life.Err() != nil {
				failures = 0
				continue
			}
			failures++
			s.logger.Warn("notes wait to learn whether their faults stand", "board", board, "error", err)
			select {
			case <-time.After(time.Duration(min(failures, tries)) * pause):
			case <-s.life.Done():
			}
		}
	})
}

func (s *Service) follow(ctx context.Context, board string) error {
	notes, err := s.store.Notes(ctx, board, "")
	if err != nil || len(notes) == 0 {
		return err
	}
	current, err := s.lastKnown(ctx, board)
	if source.IsMissing(err) {
		return nil
	} else if err != nil {
		return err
	}
	notes = slices.DeleteFunc(notes, func(n store.Note) bool { return !lags(n, current.Revision.Version) })
	if len(notes) == 0 {
		return nil
	}
	for i := range notes {
		if err := s.extendTrail(ctx, &notes[i], current); err != nil {
			return err
		}
	}
	defer s.watchers.wake(board)
	return s.store.SetTrails(ctx, board, notes)
}

func (s *Service) extendTrail(ctx context.Context, n *store.Note, current Snapshot) error {
	if n.Trail.Judged == 0 {
		then, report, err := s.lookBack(ctx, n.Board, n.Version)
		if err != nil {
			return err
		}
		n.Target.Box = boxOf(then.Board, n.Target.Element, s.layout(ctx, n.Board, then).Sizes)
		if startTrail(n, report); !lags(*n, current.Revision.Version) {
			return nil
		}
	}
	report, err := s.sharedReport(ctx, n.Board, current)
	switch {
	case err != nil:
		return err
	case standsIn(report, n.Trail.Faults):
		n.Trail.GoneIn = 0
	case n.Trail.GoneIn == 0:
		if n.Trail.GoneIn, err = s.wentIn(ctx, *n, current.Revision.Version); err != nil {
			return err
		}
	}
	n.Trail.Judged = current.Revision.Version
	return nil
}

// wentIn bisects the versions that came since the fault last stood, for one that lacks it after one that has it.
func (s *Service) wentIn(ctx context.Context, n store.Note, gone int) (int, error) {
	versions, err := s.store.VersionsBetween(ctx, n.Board, n.Trail.Judged, gone)
	for err == nil && len(versions) > 0 {
		middle := len(versions) / 2
		var report *shots.Report
		if _, report, err = s.lookBack(ctx, n.Board, versions[middle]); err != nil {
			break
		}
		if standsIn(report, n.Trail.Faults) {
			versions = versions[middle+1:]
		} else {
			gone, versions = versions[middle], versions[:middle]
		}
	}
	return gone, err
}

func (s *Service) lookBack(ctx context.Context, board string, version int) (Snapshot, *shots.Report, error) {
	then, err := s.load(ctx, board, version)
	if err != nil {
		return then, nil, err
	}
	report, err := s.sharedReport(ctx, board, then)
	return then, report, err
}
