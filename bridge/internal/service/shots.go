package service

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

// Shoot takes a picture of the caller's board. A session pays one shot, and only once the picture exists.
// When it repeats itself on an unchanged board it gets the earlier report, marked unchanged and without an image.
// A picture over maxBytes, which the caller's transport could not carry, is refused and costs nothing; 0 allows any.
func (s *Service) Shoot(ctx context.Context, c Caller, request shots.Request, maxBytes int) (*shots.Result, error) {
	if err := c.May(TakeShot); err != nil {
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
	current, err := s.current(ctx, c.board)
	if err != nil {
		return nil, err
	}
	if err := request.Validate(current.Board); err != nil {
		return nil, err
	}
	key, err := requestKey(request)
	if err != nil {
		return nil, err
	}
	if c.kind == tokens.Session {
		if !request.Force {
			if earlier, err := s.repeat(ctx, c, key, current.Revision); earlier != nil || err != nil {
				return earlier, err
			}
		}
		if c.grant.ShotsUsed >= c.grant.ShotLimit {
			return nil, budgetSpent(c.grant)
		}
	}
	result, err := s.camera.Shoot(ctx, shots.Subject{Name: c.board, Board: current.Board}, request)
	if err != nil {
		return nil, err
	}
	if maxBytes > 0 && len(result.Image) > maxBytes {
		return nil, Errorf(OverLimit, "The picture came to %d KB, over the limit of %d KB. Nothing was charged: ask for jpeg, or a smaller maxWidth.",
			len(result.Image)/1000, maxBytes/1000)
	}
	return s.deliver(ctx, c, key, current.Revision, *result)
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
	report.Version = current.Version
	report.Unchanged = true
	report.Budget = &shots.Budget{Used: c.grant.ShotsUsed, Limit: c.grant.ShotLimit}
	return &shots.Result{Report: report}, s.noteLook(ctx, c, report)
}

// deliver keeps and charges a picture in one transaction, which fails if the caller has hung up.
func (s *Service) deliver(ctx context.Context, c Caller, key string, revision Revision, result shots.Result) (*shots.Result, error) {
	report, shot := *result.Report, *result.Report.Shot
	result.Report, report.Shot = &report, &shot
	shot.ID, report.Version = newID(), revision.Version
	if c.kind == tokens.Session {
		before, err := s.store.LastLook(ctx, c.grant.ID)
		if err != nil {
			return nil, err
		}
		report.Changes = changesSince(before, &report)
		report.Budget = &shots.Budget{Limit: c.grant.ShotLimit}
	}
	encoded, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	used, err := s.store.AddShot(ctx, store.Shot{
		ID: shot.ID, Board: c.board, Revision: revision, Session: c.grant.ID, Request: key,
		CreatedAt: time.Now(), MediaType: result.MediaType, Report: encoded,
	}, result.Image, findingIDs(&report))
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
	if report.Budget != nil {
		report.Budget.Used = used
	}
	return &result, nil
}

// PastShot returns the report that came with a shot.
func (s *Service) PastShot(ctx context.Context, c Caller, id string) (*shots.Report, error) {
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return nil, err
	}
	return reportOf(shot)
}

// PastImage returns a shot's picture.
func (s *Service) PastImage(ctx context.Context, c Caller, id string) (image []byte, mediaType string, err error) {
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return nil, "", err
	}
	image, err = s.store.Image(ctx, shot.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = noShot()
	}
	return image, shot.MediaType, err
}

func (s *Service) keptShot(ctx context.Context, c Caller, id string) (store.Shot, error) {
	if err := c.May(ReadBoard); err != nil {
		return store.Shot{}, err
	}
	shot, err := s.store.Shot(ctx, c.board, id)
	if errors.Is(err, store.ErrNotFound) {
		return shot, noShot()
	} else if err != nil {
		return shot, err
	}
	return shot, c.maySeeShot(shot)
}

func reportOf(shot store.Shot) (*shots.Report, error) {
	var report shots.Report
	if err := json.Unmarshal(shot.Report, &report); err != nil {
		return nil, err
	}
	if report.Budget != nil {
		report.Budget.Used = shot.Ordinal
	}
	return &report, nil
}

// requestKey is the same for requests that differ only in spelling.
func requestKey(request shots.Request) (string, error) {
	request.Force = false
	request.Focus = slices.Compact(slices.Sorted(slices.Values(request.Focus)))
	if request.Format = strings.ToLower(request.Format); request.Format == "jpeg" || request.Format == "jpg" {
		request.Format = ""
	}
	encoded, err := json.Marshal(request)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:]), err
}

func budgetSpent(g store.Grant) error {
	return Errorf(BudgetSpent, "This session has no shots left (%d of %d used). Checks are still free; more pictures need a new session.",
		g.ShotLimit, g.ShotLimit)
}

func noShot() error {
	return Errorf(NotFound, "This board has no shot with this id. Use the shot.id of a report.")
}
