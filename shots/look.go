package shots

import "context"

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
		if report, err = c.judge(ctx, s, subject); err == nil {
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
	var result *Result
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) error {
		report, err := c.judge(ctx, s, subject)
		if err == nil {
			result, err = s.easel().illustrate(ctx, report, request)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}
