package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/moves"
)

const (
	maxTrials = 12
	moveIt    = "move it in the app, which keeps its place as data"
)

// Prove returns a remedy that removes the finding with this id from every look that has it and adds none to any,
// or else why there is none. It changes the pages, so it comes after their pictures.
func Prove(ctx context.Context, looks []*Look, id string, deadline time.Time) (proven *browser.Remedy, reason string, err error) {
	const outOfTime = "the search ran out of time"
	if time.Now().After(deadline) {
		return nil, outOfTime, nil
	}
	remedies, finding, reason, err := propose(ctx, looks, id)
	if err != nil || len(remedies) == 0 {
		return nil, reason, err
	}
	for _, remedy := range remedies[:min(len(remedies), maxTrials)] {
		if time.Now().After(deadline) {
			return nil, outOfTime, nil
		}
		works := make([]bool, len(looks))
		trials, ctx := errgroup.WithContext(ctx)
		for i, l := range looks {
			trials.Go(func() (err error) {
				works[i], err = l.try(ctx, finding.sheet.prefix, remedy, id)
				return err
			})
		}
		if err := trials.Wait(); err != nil {
			return nil, "", err
		}
		if !slices.Contains(works, false) {
			remedy.Selector = finding.sheet.prefix + remedy.Selector
			return &remedy, "", nil
		}
	}
	return nil, cmp.Or(reason, "no CSS that was tried removes it without adding another"), nil
}

// propose gathers the remedies of each look that has the finding, since their styles differ.
func propose(ctx context.Context, looks []*Look, id string) (remedies []browser.Remedy, finding Finding, advice string, err error) {
	for _, l := range looks {
		at := slices.IndexFunc(l.Findings, func(f Finding) bool { return f.ID() == id })
		if at < 0 {
			continue
		}
		finding = l.Findings[at]
		fault, drawn := finding.fault(), finding.sheet.current.scene
		switch finding.Check {
		case "contrast":
			candidates, _ := l.suite.Propose(drawn, finding.local)
			fault.Declarations = declarations(candidates, finding.local.Element)
		case "overlap", "covered", "outside", "crossing":
			card, marked := drawn.Item(finding.local.Element).Node.Card, finding.sheet.current.elements[finding.local.Element].Marked
			if card {
				advice = moveIt
			}
			// A ribbon or a badge is placed like a card, but a stylesheet says what lies over it.
			if marked || card && finding.Check != "covered" {
				continue
			}
		case "clipped":
			if finding.betweenMarked() {
				advice = moveIt
			}
		case "spills", "click-blocked", "page-overflow":
		default:
			_, advice = l.suite.Propose(drawn, finding.local)
			continue
		}
		more, err := finding.sheet.document.Remedies(ctx, fault)
		if err != nil {
			return nil, finding, "", err
		}
		for _, remedy := range more {
			if !slices.Contains(remedies, remedy) {
				remedies = append(remedies, remedy)
			}
		}
	}
	if len(remedies) == 0 {
		advice = cmp.Or(advice, "no CSS is known to remove it")
	}
	return remedies, finding, advice, nil
}

// declarations returns those of a check's candidates that change only colours, as CSS, the cheapest first.
func declarations(candidates []moves.Candidate, id string) []string {
	slices.SortStableFunc(candidates, func(a, b moves.Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	var all []string
	for _, candidate := range candidates {
		var parts []string
		set := candidate.Change[id]
		for _, names := range [][2]string{{"color", "color"}, {"fill", "background"}, {"opacity", "opacity"}} {
			if value, found := set[names[0]]; found {
				parts = append(parts, fmt.Sprintf("%s: %v", names[1], value))
			}
		}
		if len(candidate.Change) == 1 && len(parts) == len(set) && len(parts) > 0 {
			all = append(all, strings.Join(parts, "; "))
		}
	}
	return all
}

// try reports whether the document with this prefix is rid of a finding under a remedy, with nothing new and no control lost.
func (l *Look) try(ctx context.Context, prefix string, remedy browser.Remedy, id string) (bool, error) {
	at := slices.IndexFunc(l.sheets, func(s *sheet) bool { return s.prefix == prefix })
	if at < 0 {
		return true, nil
	}
	s := l.sheets[at]
	if err := s.document.Apply(ctx, remedy); err != nil {
		return false, err
	}
	tried, err := s.measure(ctx)
	if err != nil {
		return false, err
	}
	before := map[string]checks.Severity{}
	for _, f := range l.Findings {
		before[f.ID()] = f.Severity
	}
	worse := slices.ContainsFunc(s.judge(l.suite.WithoutHints(), tried), func(f Finding) bool { return f.ID() == id || f.Severity > before[f.ID()] })
	return !worse && tried.controls >= s.current.controls, s.document.Restore(ctx)
}
