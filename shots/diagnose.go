package shots

import (
	"context"

	"boardshot/boards"
)

// Ready reports whether a browser answers now.
func (c *Camera) Ready(ctx context.Context) error {
	return c.withDeadline(ctx, c.timeout, func(ctx context.Context) error {
		_, err := c.pool.Product(ctx)
		return err
	})
}

// Diagnosis says what the browser is, and what it cannot draw.
type Diagnosis struct {
	Browser string
	// MissingScripts come out as empty boxes for want of a font.
	MissingScripts []string
}

// Diagnose draws a line in each of the common scripts, and takes a picture of them.
func (c *Camera) Diagnose(ctx context.Context) (Diagnosis, error) {
	samples, err := boards.Parse([]byte(`{"elements": [
		{"id": "CJK", "type": "text", "y": 0, "text": "漢字かな한글"},
		{"id": "emoji", "type": "text", "y": 30, "text": "🥐🧁"},
		{"id": "Arabic", "type": "text", "y": 60, "text": "مخبز"},
		{"id": "Devanagari", "type": "text", "y": 90, "text": "रोटी"},
		{"id": "Thai", "type": "text", "y": 120, "text": "ขนมปัง"}]}`))
	if err != nil {
		return Diagnosis{}, err
	}
	var diagnosis Diagnosis
	err = c.sit(ctx, Subject{Name: "\x00diagnosis", Board: samples}, func(ctx context.Context, s sitting) (err error) {
		diagnosis = Diagnosis{}
		for _, item := range s.Items {
			if len(item.Runs) == 0 || item.Runs[0].Missing != "" {
				diagnosis.MissingScripts = append(diagnosis.MissingScripts, item.ID)
			}
		}
		if _, err := s.easel().capture(ctx, Request{}.framing(s.easel()), Request{}, nil); err != nil {
			return err
		}
		diagnosis.Browser, err = c.pool.Product(ctx)
		return err
	})
	return diagnosis, err
}
