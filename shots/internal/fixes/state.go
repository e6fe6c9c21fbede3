package fixes

import (
	"maps"
	"slices"

	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/moves"
)

// state is a board, with the changes so far, and its errors and warnings.
type state struct {
	draft  *mirror.Draft
	change moves.Change
	raw    map[string][]checks.Finding
	faults map[string]checks.Severity
	hints  *hintWatch
}

func newState(shown *mirror.Shown, findings []checks.Finding, raw map[string][]checks.Finding) *state {
	s := &state{draft: shown.Draft(), change: moves.Change{}, raw: map[string][]checks.Finding{}, faults: map[string]checks.Severity{}}
	for id, found := range raw {
		s.raw[id] = slices.DeleteFunc(slices.Clone(found), func(f checks.Finding) bool { return f.Severity == checks.Hint })
	}
	for _, finding := range findings {
		s.faults[finding.ID()] = finding.Severity
	}
	return s
}

// outcome is what the checks say of a change that was laid out on a state.
type outcome struct {
	base   *state
	change moves.Change
	draft  *mirror.Draft
	// raw replaces the base's for each item that the change can have affected.
	raw map[string][]checks.Finding
	// added is the errors and warnings that are new or worse.
	added []checks.Finding
}

// judge returns nil if the change affects too much to be judged.
func (s *state) judge(suite *checks.Suite, change moves.Change, draft *mirror.Draft) *outcome {
	affected := draft.Affected()
	if affected == nil {
		return nil
	}
	o := &outcome{base: s, change: change, draft: draft, raw: make(map[string][]checks.Finding, len(affected))}
	for _, item := range affected {
		o.raw[item.ID] = suite.Raw(draft.Scene, item)
	}
	for _, item := range affected {
		for _, finding := range o.raw[item.ID] {
			if finding.Severity > s.faults[finding.ID()] && checks.Stands(draft.Scene, finding, o.rawOf) {
				o.added = append(o.added, finding)
			}
		}
	}
	suite.Sort(draft.Scene, o.added)
	return o
}

func (o *outcome) rawOf(id string) []checks.Finding {
	if found, affected := o.raw[id]; affected {
		return found
	}
	return o.base.raw[id]
}

// remaining returns a finding as it is after the change, if it is still there.
func (o *outcome) remaining(target checks.Finding) (checks.Finding, bool) {
	for _, finding := range slices.Concat(o.rawOf(target.Element), o.rawOf(target.Other)) {
		if finding.Check == target.Check && finding.Element == target.Element && finding.Other == target.Other {
			return finding, true
		}
	}
	return checks.Finding{}, false
}

func (o *outcome) proves(target checks.Finding) bool {
	_, remains := o.remaining(target)
	return !remains && len(o.added) == 0
}

func (s *state) adopt(o *outcome) {
	for id := range o.raw {
		for _, finding := range s.raw[id] {
			delete(s.faults, finding.ID())
		}
	}
	for _, found := range o.raw {
		for _, finding := range found {
			if checks.Stands(o.draft.Scene, finding, o.rawOf) {
				s.faults[finding.ID()] = finding.Severity
			}
		}
	}
	maps.Copy(s.raw, o.raw)
	s.draft.Adopt(o.draft)
	for id, set := range o.change {
		s.change[id] = moves.Change{id: s.change[id]}.Then(moves.Change{id: set})[id]
	}
}

// contradicts reports whether a change would overwrite one that the state has made.
func (s *state) contradicts(change moves.Change) bool {
	for id, set := range change {
		for key, value := range set {
			if made, found := s.change[id][key]; found && made != value {
				return true
			}
		}
	}
	return false
}
