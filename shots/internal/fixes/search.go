package fixes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

const (
	// Of a finding's trials, those after the ordinary ones go to the last resort.
	trialsPerFinding = 64
	ordinaryTrials   = 48
	// enoughTrials is when a search that has a fix stops looking for a cheaper one.
	enoughTrials = 14
	// maxSteps bounds a chain of changes, each of which repairs what the one before it caused.
	maxSteps  = 4
	maxCaused = 5
)

// attempt is a change that waits to be laid out.
type attempt struct {
	moves.Candidate
	steps int
	// hinted says that it brings a hint about, which only an error is worth.
	hinted bool
}

// search looks for the cheapest change that removes one finding and adds none.
type search struct {
	target  checks.Finding
	waiting []attempt
	seen    map[string]bool
	trials  int
	best    *attempt
	advice  string
}

type proposal struct {
	candidates []moves.Candidate
	advice     string
}

func newSearches(suite *checks.Suite, s *scene.Scene, targets []checks.Finding, memo *scene.Memo[proposal]) []*search {
	keys := make([]string, len(targets))
	for i, target := range targets {
		keys[i] = fmt.Sprint(target)
	}
	searches := make([]*search, len(targets))
	for i, proposed := range memo.Each(s, keys, func(s *scene.Scene, i int) (p proposal) {
		p.candidates, p.advice = suite.Propose(s, targets[i])
		return p
	}) {
		searches[i] = &search{target: targets[i], advice: proposed.advice, seen: map[string]bool{}}
		searches[i].enqueue(attempt{}, proposed.candidates, 0)
	}
	return searches
}

func (s *search) enqueue(after attempt, candidates []moves.Candidate, extra float64) {
	for _, next := range candidates {
		next.Change, next.Cost = after.Change.Then(next.Change), after.Cost+next.Cost+extra
		key, _ := json.Marshal(next.Change) // numbers and strings always encode
		if !s.seen[string(key)] {
			s.seen[string(key)] = true
			s.waiting = append(s.waiting, attempt{Candidate: next, steps: after.steps + 1})
		}
	}
	slices.SortStableFunc(s.waiting, func(a, b attempt) int { return cmp.Compare(a.Cost, b.Cost) })
}

// next returns what to lay out in this round. The first try most often works, so it goes alone.
func (s *search) next() []attempt {
	if s.best != nil {
		s.waiting = slices.DeleteFunc(s.waiting, func(a attempt) bool { return a.Cost >= s.best.Cost })
	}
	if s.trials >= trialsPerFinding || s.best != nil && s.trials >= enoughTrials {
		return nil
	}
	if last := slices.IndexFunc(s.waiting, func(a attempt) bool { return a.Cost >= moves.LastResort }); last > 0 && s.trials >= ordinaryTrials {
		s.waiting = s.waiting[last:]
	}
	count := min(1+s.trials, 6, len(s.waiting))
	batch := s.waiting[:count:count]
	s.waiting, s.trials = s.waiting[count:], s.trials+count
	return batch
}

func (s *search) learn(suite *checks.Suite, tried attempt, o *outcome) {
	if s.best != nil && tried.Cost >= s.best.Cost {
		return
	}
	still, remains := o.remaining(s.target)
	switch {
	case !remains && len(o.added) == 0:
		if tried.hinted = o.base.hints.adds(o); tried.hinted {
			tried.Cost += moves.LastResort
		}
		if !tried.hinted || s.target.Severity == checks.Error && (s.best == nil || tried.Cost < s.best.Cost) {
			s.best = &tried
		}
	case tried.steps >= maxSteps || len(o.added) > maxCaused:
	case remains && tried.Refine:
		candidates, _ := suite.Propose(o.draft.Scene, still)
		s.enqueue(tried, candidates, 5)
	case !remains:
		candidates, _ := suite.Propose(o.draft.Scene, o.added[0])
		// Each step costs more than the last, so that a search goes wide before it goes deep.
		s.enqueue(tried, candidates, float64(20*tried.steps*tried.steps+60*(len(o.added)-1)))
	}
}
