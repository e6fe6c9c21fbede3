package service

import (
	"context"
	"fmt"
	"hash/maphash"

	"boardshot/boards/geom"
	"boardshot/shots"
)

// lastShot is a session's newest picture, at hand for the comparison with its next.
type lastShot struct {
	id      string
	request shots.Request
	look    shots.Look
}

func (s *Service) rememberShot(c Caller, request shots.Request, current Snapshot, result *shots.Result) {
	// An estimate of what a parsed element and a finding weigh.
	const elementBytes, findingBytes = 1000, 600
	report := *result.Report
	s.lastShots.Put(c.grant.ID, lastShot{report.Shot.ID, request, shots.Look{Board: current.Board, Report: &report, Image: result.Image}},
		len(result.Image)+elementBytes*len(current.Board.Elements)+findingBytes*len(report.Findings))
}

// diffSince is nil if there is no earlier shot, or the comparison failed: a picture is worth having without it.
func (s *Service) diffSince(ctx context.Context, c Caller, earlier string, current Snapshot, result *shots.Result) *shots.Diff {
	if earlier == "" {
		return nil
	}
	key := fmt.Sprint(earlier, current.Revision.Digest, result.Report.Shot.View, maphash.Bytes(s.seed, result.Image))
	region, err := shared(ctx, s, "diff "+key, func(ctx context.Context) (geom.Rect, error) {
		region, known := s.diffs.Get(key)
		if known {
			return region, nil
		}
		before, err := s.lookIn(ctx, c, earlier, current)
		if err != nil {
			return region, err
		}
		region, err = s.camera.Compare(ctx, before, shots.Look{Board: current.Board, Report: result.Report, Image: result.Image})
		if err == nil {
			s.diffs.Put(key, region, 0)
		}
		return region, err
	})
	if err != nil {
		s.logger.InfoContext(ctx, "a shot goes out without its comparison", "board", c.board, "error", err)
		return nil
	}
	return &shots.Diff{Since: earlier, Changed: region != geom.Rect{}, Region: region}
}

func (s *Service) lookIn(ctx context.Context, c Caller, id string, current Snapshot) (look shots.Look, err error) {
	if last, _ := s.lastShots.Get(c.grant.ID); last.id == id {
		return last.look, nil
	}
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return look, err
	}
	if look.Report, err = reportOf(shot); err != nil {
		return look, err
	}
	if look.Board, err = s.boardIn(ctx, shot, current); err != nil {
		return look, err
	}
	look.Image, err = s.store.Image(ctx, shot.ID, 0)
	return look, err
}
