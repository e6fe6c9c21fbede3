package accuracy

import (
	"context"
	"fmt"
	"slices"

	"boardshot/boards"
	"boardshot/shots"
)

// Fixes are tried singly on one board in this many.
const singleFixEvery = 8

// trial is the product's work on one board.
type trial struct {
	seed           int
	board, patched *boards.Board
	// before and after hold the errors and warnings, without and with the patch.
	before, after   []shots.Finding
	added           bool
	fixes, badFixes int
	complaints      []string
}

func (t *trial) complain(format string, args ...any) {
	t.complaints = append(t.complaints, fmt.Sprintf(format, args...))
}

func faults(report *shots.Report) []shots.Finding {
	return slices.DeleteFunc(slices.Clone(report.Findings), func(f shots.Finding) bool { return f.Severity == shots.Hint })
}

func holds(findings []shots.Finding, id string) bool {
	return slices.ContainsFunc(findings, func(f shots.Finding) bool { return f.ID == id })
}

func (t *trial) run(ctx context.Context, camera *shots.Camera) error {
	report, err := camera.Check(ctx, shots.Subject{Name: "trial", Board: t.board})
	if err != nil {
		return err
	}
	t.before, t.after = faults(report), faults(report)
	if len(report.Patch) > 0 {
		if t.patched, t.after, err = t.apply(ctx, camera, report.Patch); err != nil {
			return fmt.Errorf("the patch: %w", err)
		}
	}
	for _, f := range t.after {
		if holds(t.before, f.ID) {
			t.complain("unfixed %s: %s %s", f.ID, f.Message, f.NoFix)
		} else {
			t.added = true
			t.complain("the patch adds %s: %s", f.ID, f.Message)
		}
	}
	if t.seed%singleFixEvery != 0 {
		return nil
	}
	return t.tryFixesSingly(ctx, camera)
}

func (t *trial) tryFixesSingly(ctx context.Context, camera *shots.Camera) error {
	for _, f := range t.before {
		if f.Fix == nil {
			continue
		}
		_, left, err := t.apply(ctx, camera, f.Fix.Ops)
		if err != nil {
			return fmt.Errorf("the fix of %s: %w", f.ID, err)
		}
		t.fixes++
		if i := slices.IndexFunc(left, func(g shots.Finding) bool { return g.ID == f.ID || !holds(t.before, g.ID) }); i >= 0 {
			t.badFixes++
			t.complain("the fix of %s alone leaves or adds %s: %s", f.ID, left[i].ID, left[i].Message)
		}
	}
	return nil
}

func (t *trial) apply(ctx context.Context, camera *shots.Camera, ops []boards.Op) (*boards.Board, []shots.Finding, error) {
	board, err := t.board.Apply(ops)
	if err != nil {
		return nil, nil, err
	}
	report, err := camera.Check(ctx, shots.Subject{Name: "trial", Board: board})
	if err != nil {
		return nil, nil, err
	}
	return board, faults(report), nil
}

// score counts elements by what the oracle said and whether the check reported them.
type score struct{ found, missed, falseAlarms, clean, inBand int }

func (s score) precision() float64 { return share(s.found, s.found+s.falseAlarms) }
func (s score) recall() float64    { return share(s.found, s.found+s.missed) }

func share(part, whole int) float64 {
	if whole == 0 {
		return 1
	}
	return float64(part) / float64(whole)
}

// compare adds the trial to the score of one check.
func (t *trial) compare(verdicts []verdict, check string, s *score) {
	for _, e := range t.board.Elements {
		found := slices.IndexFunc(t.before, func(f shots.Finding) bool { return f.Check == check && f.Element == e.ID })
		v := verdict{Evidence: "nothing of it is painted"}
		if i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.Check == check && v.Element == e.ID }); i >= 0 {
			v = verdicts[i]
		} else if found < 0 {
			continue
		}
		switch {
		case v.Answer == inBand:
			s.inBand++
		case v.Answer == yes && found >= 0:
			s.found++
		case v.Answer == yes:
			s.missed++
			t.complain("missed %s:%s: %s", check, e.ID, v.Evidence)
		case found >= 0:
			s.falseAlarms++
			t.complain("false %s: %s But %s", t.before[found].ID, t.before[found].Message, v.Evidence)
		default:
			s.clean++
		}
	}
}
