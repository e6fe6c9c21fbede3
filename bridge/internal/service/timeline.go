package service

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"boardshot/boards/geom"
	"boardshot/shots"
)

const maxListedShots = 1000

// ListedShot is one entry of a board's timeline.
type ListedShot struct {
	ID        string        `json:"id"`
	Version   int           `json:"version"`
	Verdict   shots.Verdict `json:"verdict"`
	CreatedAt time.Time     `json:"createdAt"`
	Width     int           `json:"width"`
	Height    int           `json:"height"`
	View      geom.Rect     `json:"view"`
	URL       string        `json:"url"`
	Budget    *shots.Budget `json:"budget,omitempty"`
	Errors    int           `json:"errors"`
	Warnings  int           `json:"warnings"`
}

// Shots lists the newest shots that the caller may see, the oldest first.
func (s *Service) Shots(ctx context.Context, c Caller) ([]ListedShot, error) {
	if _, err := s.evidence(ctx, c); err != nil {
		return nil, err
	}
	kept, err := s.store.Shots(ctx, c.board, maxListedShots)
	if err != nil {
		return nil, err
	}
	listed := []ListedShot{}
	for _, shot := range slices.Backward(kept) {
		if c.maySeeShot(shot) != nil {
			continue
		}
		var entry ListedShot
		if err := json.Unmarshal([]byte(shot.Summary), &entry); err != nil {
			return nil, err
		}
		entry.ID, entry.Version, entry.CreatedAt = shot.ID, shot.Revision.Version, shot.CreatedAt.UTC()
		entry.Verdict = byGravity()[shot.Gravity]
		if entry.Budget != nil {
			entry.Budget.Used = shot.Ordinal
		}
		listed = append(listed, entry)
	}
	return listed, nil
}

// summarize keeps what the timeline needs of a report, so that listing reads none.
func summarize(report *shots.Report) (string, error) {
	entry := ListedShot{Width: report.Shot.Width, Height: report.Shot.Height, View: report.Shot.View, Budget: report.Budget}
	for _, finding := range report.Findings {
		if finding.Severity == shots.Error {
			entry.Errors++
		}
		if finding.Severity == shots.Warning {
			entry.Warnings++
		}
	}
	encoded, err := json.Marshal(entry)
	return string(encoded), err
}
