package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

// Shoot takes a picture of the caller's board. A session pays one shot, and only once the picture exists.
// When it repeats itself on an unchanged board it gets the earlier report, marked unchanged and without an image.
// Pictures over maxBytes in all, which the caller's transport could not carry, are refused and cost nothing; 0 allows any.
func (s *Service) Shoot(ctx context.Context, c Caller, request shots.Request, viewing shots.Viewing, maxBytes int) (*shots.Result, error) {
	if err := c.May(TakeShot); err != nil {
		return nil, err
	}
	if err := s.checkViewing(viewing); err != nil {
		return nil, err
	}
	if c.kind == tokens.Session {
		release, err := s.reservations.reserve(ctx, c.grant.ID)
		if err != nil {
			return nil, err
		}
		defer release()
		// The session may have spent shots, or been revoked, while this call waited.
		if c.grant, err = s.liveGrant(ctx, c.grant.ID); err != nil {
			return nil, err
		}
	}
	current, result, err := s.expose(ctx, c, request, viewing)
	if err != nil || result.Report.Unchanged {
		return result, err
	}
	size := len(result.Image)
	for _, closeUp := range result.CloseUps {
		size += len(closeUp)
	}
	if maxBytes > 0 && size > maxBytes {
		if err := s.settle(ctx, s.caseOf(c, current.Revision), result.Report); err != nil {
			return nil, err
		}
		return nil, Errorf(OverLimit, "The shot came to %d KB, over the limit of %d KB. Nothing was charged: ask for jpeg, or a smaller maxWidth.",
			size/1000, maxBytes/1000)
	}
	return s.deliver(ctx, c, request, current, result)
}

// expose takes the picture if the budget allows one, or finds the earlier answer that stands for it.
func (s *Service) expose(ctx context.Context, c Caller, request shots.Request, viewing shots.Viewing) (Snapshot, *shots.Result, error) {
	spent := c.kind == tokens.Session && c.grant.ShotsUsed >= c.grant.ShotLimit
	if s.app != nil && spent {
		return Snapshot{}, nil, budgetSpent(c.grant)
	} else if s.app != nil {
		return s.visit(ctx, c, viewing, &request)
	}
	current, err := s.current(ctx, c.board)
	if err != nil {
		return current, nil, err
	}
	if err := request.Validate(current.Board); err != nil {
		return current, nil, err
	}
	if c.kind == tokens.Session && !request.Force {
		if earlier, err := s.repeat(ctx, c, request.Key(), current.Revision); earlier != nil || err != nil {
			return current, earlier, err
		}
	}
	if spent {
		return current, nil, budgetSpent(c.grant)
	}
	s.ahead.cancel(c.board)
	result, err := s.camera.Shoot(ctx, c.subject(current.Board), request)
	if err == nil {
		result.Report.SourcePatch = s.source.Translate(current.Board, result.Report.Patch)
	}
	return current, result, err
}

// repeat returns the session's last answer to this request, or nil if there is none or the board has changed since.
func (s *Service) repeat(ctx context.Context, c Caller, key string, current Revision) (*shots.Result, error) {
	earlier, err := s.store.LastShot(ctx, c.grant.ID, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if earlier.Revision.Digest != current.Digest {
		return nil, nil
	}
	report, err := reportOf(earlier)
	if err != nil {
		return nil, err
	}
	// The same document may have been stored again, and an edit needs the current number.
	earlier.Revision = current
	if err := s.settle(ctx, earlier.Case, report); err != nil {
		return nil, err
	}
	report.Unchanged, report.Shot.Diff = true, &shots.Diff{Since: earlier.ID}
	return &shots.Result{Report: report}, s.noteFreeLook(ctx, c, current, report)
}

// deliver keeps a picture, charges it and records its verdict in one transaction, which fails if the caller has hung up.
func (s *Service) deliver(ctx context.Context, c Caller, request shots.Request, current Snapshot, result *shots.Result) (*shots.Result, error) {
	report := result.Report
	report.Shot.ID, report.Version = newID(), current.Revision.Version
	if c.kind == tokens.Session {
		before, err := s.store.LastLook(ctx, c.grant.ID)
		if err != nil {
			return nil, err
		}
		report.Changes = changesSince(before.Findings, report)
		report.Shot.Diff = s.diffSince(ctx, c, before.Shot, current, result)
		report.Budget = &shots.Budget{Limit: c.grant.ShotLimit}
	}
	encoded, err := encodeReport(report)
	if err != nil {
		return nil, err
	}
	look, err := lookOf(current.Revision, report)
	if err != nil {
		return nil, err
	}
	summary, err := summarize(report)
	if err != nil {
		return nil, err
	}
	defer s.watchers.wake(c.board)
	kept, err := s.store.AddShot(ctx, store.Shot{
		Gravity: slices.Index(byGravity(), report.Verdict),
		ID:      report.Shot.ID, Case: s.caseOf(c, current.Revision), Session: c.grant.ID, Request: request.Key(),
		CreatedAt: time.Now(), MediaType: result.MediaType, Report: encoded, Summary: summary,
	}, append([][]byte{result.Image}, result.CloseUps...), look)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, noBoard(c.board)
	case errors.Is(err, store.ErrNotCharged):
		if _, err := s.liveGrant(ctx, c.grant.ID); err != nil {
			return nil, err
		}
		return nil, budgetSpent(c.grant)
	case err != nil:
		return nil, err
	}
	if report.Verdict = byGravity()[kept.Gravity]; report.Budget != nil {
		report.Budget.Used = kept.Ordinal
		s.rememberShot(c, request, current, result)
	}
	return result, nil
}

func budgetSpent(g store.Grant) error {
	if g.Kind == localGrant {
		return Errorf(BudgetSpent, "This board has no shots left (%d of %d used). Checks are still free; shots are refilled after 10 minutes without one.",
			g.ShotLimit, g.ShotLimit)
	}
	return Errorf(BudgetSpent, "This session has no shots left (%d of %d used). Checks are still free; more pictures need a new session.",
		g.ShotLimit, g.ShotLimit)
}
