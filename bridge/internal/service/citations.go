package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// cite ties a note to its shot, revision and target, from what is known without a browser.
// A session's note cites its last shot, unless what it names has come since.
func (s *Service) cite(ctx context.Context, c Caller, r NoteRequest, current Snapshot) (store.Note, Revision, error) {
	if r.Shot != "" {
		return s.citeShot(ctx, c, r, current)
	}
	last, err := s.store.LastLook(ctx, c.grant.ID)
	if err != nil {
		return store.Note{}, Revision{}, err
	}
	if r.Shot = last.Shot; r.Shot != "" {
		note, revision, err := s.citeShot(ctx, c, r, current)
		if _, refused := errors.AsType[*Error](err); !refused {
			return note, revision, err
		}
	}
	report, _ := s.reports.Get(s.caseAt(c.board, current.Revision))
	note, err := aim(r, current.Board, report)
	return note, current.Revision, err
}

func (s *Service) citeShot(ctx context.Context, c Caller, r NoteRequest, current Snapshot) (store.Note, Revision, error) {
	shot, err := s.keptShot(ctx, c, r.Shot)
	if err != nil {
		return store.Note{}, Revision{}, err
	}
	report, err := reportOf(shot)
	if err != nil {
		return store.Note{}, Revision{}, err
	}
	board, err := s.boardIn(ctx, shot, current)
	if err != nil {
		return store.Note{}, Revision{}, err
	}
	note, err := aim(r, board, report)
	note.Shot = shot.ID
	return note, shot.Revision, err
}

// aim finds a note's target on a board. With no report, a finding is taken on trust if its element is there.
func aim(r NoteRequest, board *boards.Board, report *shots.Report) (store.Note, error) {
	note := store.Note{Version: board.Version, Target: store.Target{Element: r.Element, Finding: r.Finding}}
	if r.Finding != "" {
		element := elementIn(r.Finding, board)
		if report != nil {
			if i := slices.IndexFunc(report.Findings, func(f shots.Finding) bool { return f.ID == r.Finding }); i >= 0 {
				element = report.Findings[i].Element
			} else if !slices.Contains(report.OmittedIDs, r.Finding) {
				element = ""
			}
		}
		if element == "" {
			return note, Errorf(Invalid, "Version %d has no finding %.80q. Use the id of one in a report, or name an element.", board.Version, r.Finding)
		}
		note.Target.Element = cmp.Or(r.Element, element)
	}
	if note.Target.Element == "" {
		return note, nil
	}
	if board.Element(note.Target.Element) == nil {
		return note, Errorf(Invalid, "Version %d has no element %.80q. Read the board for its ids.", board.Version, note.Target.Element)
	}
	note.Target.Box = boxOf(board, note.Target.Element, nil)
	if report != nil && measured(board, note.Target.Element) {
		startTrail(&note, report)
	}
	return note, nil
}

// elementIn returns the element of "check:element" or "check:element:other". An id may itself hold colons.
func elementIn(finding string, board *boards.Board) string {
	_, ids, _ := strings.Cut(finding, ":")
	if board.Element(ids) != nil {
		return ids
	}
	for i, r := range ids {
		if r == ':' && board.Element(ids[:i]) != nil {
			return ids[:i]
		}
	}
	return ""
}

// measured reports whether the document alone gives an element's box.
func measured(board *boards.Board, id string) bool {
	e := board.Element(id)
	return e.Type == boards.Connector || e.Width > 0 && e.Height > 0
}

// boxOf returns an element's box; a connector's spans the middles of its ends. sizes holds those that were measured.
func boxOf(board *boards.Board, id string, sizes map[string]geom.Point) geom.Rect {
	own := func(e *boards.Element) geom.Rect {
		return geom.Rect{X: e.X, Y: e.Y, Width: cmp.Or(e.Width, sizes[e.ID].X, 1), Height: cmp.Or(e.Height, sizes[e.ID].Y, 1)}
	}
	e := board.Element(id)
	if e.Type != boards.Connector {
		return own(e)
	}
	var span geom.Rect
	for _, end := range []*boards.Element{board.Element(e.From), board.Element(e.To)} {
		if end != nil {
			middle := own(end).Center()
			span = span.Union(geom.Rect{X: middle.X, Y: middle.Y, Width: 1, Height: 1})
		}
	}
	return span
}
