package service

import (
	"context"
	"encoding/json"
	"slices"

	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// noteFreeLook fills in the budget and changes of a report that cost nothing, and makes it the session's last look.
func (s *Service) noteFreeLook(ctx context.Context, c Caller, revision Revision, report *shots.Report) error {
	before, err := s.store.LastLook(ctx, c.grant.ID)
	if err != nil {
		return err
	}
	report.Budget = &shots.Budget{Used: c.grant.ShotsUsed, Limit: c.grant.ShotLimit}
	report.Changes = changesSince(before.Findings, report)
	now, err := lookOf(revision, report)
	if err != nil {
		return err
	}
	if now.Revision == before.Revision && now.Patch == before.Patch && slices.Equal(now.Findings, before.Findings) &&
		(now.Shot == "" || now.Shot == before.Shot) {
		return nil
	}
	return s.store.SetLastLook(ctx, c.grant.ID, c.board, now)
}

func lookOf(revision Revision, report *shots.Report) (store.Look, error) {
	look := store.Look{Revision: revision, Findings: make([]string, len(report.Findings))}
	for i, finding := range report.Findings {
		look.Findings[i] = finding.ID
	}
	look.Findings = append(look.Findings, report.OmittedIDs...)
	if report.Shot != nil {
		look.Shot = report.Shot.ID
	}
	if len(report.Patch) == 0 {
		return look, nil
	}
	patch, err := json.Marshal(report.Patch)
	look.Patch = string(patch)
	return look, err
}

func changesSince(before []string, report *shots.Report) *shots.Changes {
	changes := &shots.Changes{Fixed: []string{}, New: []string{}, Remaining: []string{}}
	gone := make(map[string]bool, len(before))
	for _, id := range before {
		gone[id] = true
	}
	for _, finding := range report.Findings {
		if gone[finding.ID] {
			changes.Remaining = append(changes.Remaining, finding.ID)
			delete(gone, finding.ID)
		} else {
			changes.New = append(changes.New, finding.ID)
		}
	}
	for _, id := range report.OmittedIDs {
		delete(gone, id)
	}
	for _, id := range before {
		if gone[id] {
			changes.Fixed = append(changes.Fixed, id)
		}
	}
	return changes
}
