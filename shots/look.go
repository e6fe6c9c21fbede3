package shots

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Result is a report with its pictures.
type Result struct {
	Report *Report
	Image  []byte
	// CloseUps holds the pictures that Report.Shot.CloseUps describes.
	CloseUps  [][]byte
	MediaType string
}

// Check returns a board's findings without painting it.
func (c *Camera) Check(ctx context.Context, subject Subject) (*Report, error) {
	if subject.App != nil {
		result, err := c.visit(ctx, subject, nil)
		if err != nil {
			return nil, err
		}
		return result.Report, nil
	}
	var report *Report
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		if report, err = c.judgeOnce(ctx, s, subject); err == nil {
			report.shorten()
		}
		return err
	})
	return report, err
}

// Shoot returns a picture of a board, and its findings.
func (c *Camera) Shoot(ctx context.Context, subject Subject, request Request) (*Result, error) {
	if err := request.Validate(subject.Board); err != nil {
		return nil, err
	}
	if subject.App != nil {
		return c.visit(ctx, subject, &request)
	}
	result := c.prepared.take(subject, request)
	if result != nil {
		return result, nil
	}
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		// It may have waited for the tab while this very picture was being prepared.
		if result = c.prepared.take(subject, request); result == nil {
			result, err = c.shoot(ctx, s, subject, request)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// shoot paints while it judges, unless the picture needs the findings or trials take places on the stage.
func (c *Camera) shoot(ctx context.Context, s sitting, subject Subject, request Request) (*Result, error) {
	e := s.easel()
	var painting errgroup.Group
	if !request.Marks && !s.mirror.TriesInPlace() {
		painting.Go(func() (err error) {
			e.painted, err = c.paintMain(ctx, s, request)
			return err
		})
	}
	report, err := c.judgeOnce(ctx, s, subject)
	if failure := painting.Wait(); err == nil {
		err = failure
	}
	if err != nil {
		return nil, err
	}
	s.memory.shot = s.Shown
	return e.illustrate(ctx, report, request)
}

// judgeOnce spares a shot the work of the check before it. A search that ran out of time gets another go.
func (c *Camera) judgeOnce(ctx context.Context, s sitting, subject Subject) (*Report, error) {
	known := s.memory.report
	if s.memory.judged != s.Shown {
		var whole bool
		var err error
		if known, whole, err = c.judge(ctx, s, subject); err != nil || !whole {
			return known, err
		}
		s.memory.report, s.memory.judged = known, s.Shown
	}
	report := *known
	report.Version, report.Findings = subject.Board.Version, slices.Clone(known.Findings)
	return &report, nil
}
