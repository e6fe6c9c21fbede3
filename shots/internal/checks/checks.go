// Package checks judges a scene. Each check is a pure function of one item and what lies near it.
package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

// Severity is how much a finding matters.
type Severity int

// The severities, the mildest first.
const (
	Hint Severity = iota
	Warning
	Error
)

const (
	// inkTolerance is how deep ink must be hidden to count: less is lost in antialiasing.
	inkTolerance = 1.0
	// edgeTolerance is how far outlines must cross to count: neighbours may share a border.
	edgeTolerance = 1.5
	// maxNeighbours bounds the work on one item in a pile.
	maxNeighbours = 32
)

// Finding is what a check saw.
type Finding struct {
	Check    string
	Severity Severity
	Element  string
	Other    string
	// Box is the element's. Spot is where in it, or beside it, to look.
	Box, Spot geom.Rect
	Message   string

	// ownBoxOnly marks a cut that neither a frame nor the stage has a part in.
	ownBoxOnly bool
}

// ID is the same from look to look.
func (f Finding) ID() string {
	if f.Other == "" {
		return f.Check + ":" + f.Element
	}
	return f.Check + ":" + f.Element + ":" + f.Other
}

type check struct {
	name string
	find func(s *scene.Scene, item *scene.Item) []Finding
	// propose is nil where no change of layout or colour can help; advice then says what would.
	propose func(s *scene.Scene, finding Finding) []moves.Candidate
	advice  string
	hint    bool
}

// all lists the checks, those that matter most first.
func all() []check {
	return []check{
		{name: "script-error", find: findScriptError, advice: "the script needs mending"},
		{name: "clipped", find: findClipped, propose: proposeForClipped},
		{name: "covered", find: findCovered, propose: proposeForCovered},
		{name: "spills", find: findSpills, propose: proposeForSpills},
		{name: "click-blocked", find: findClickBlocked},
		{name: "page-overflow", find: findPageOverflow},
		{name: "broken-image", find: findBrokenImage, advice: "it needs another picture"},
		{name: "missing-glyphs", find: findMissingGlyphs, advice: "it needs other characters, or a font that has them"},
		{name: "overlap", find: findOverlap, propose: proposeForOverlap},
		{name: "contrast", find: findContrast, propose: proposeForContrast},
		{name: "outside", find: findOutside, propose: proposeForOutside},
		{name: "crossing", find: findCrossing, propose: proposeForCrossing},
		{name: "dangling", find: findDangling, advice: "only its author knows what it should join"},
		{name: "dark-image", find: findDarkImage, advice: "it needs another picture"},
		{name: "unmeasured", find: findDoubt, advice: "look at it in a shot"},
		{name: "tiny-text", find: findTinyText, hint: true},
		{name: "misaligned", find: findMisaligned, hint: true},
		{name: "crowded", find: findCrowded, hint: true},
		{name: "escaped-newline", find: findEscapedNewline, hint: true},
		{name: "missing-file", find: findMissingFile, hint: true},
		{name: "unknown-type", find: findUnknownType, hint: true},
		{name: "unknown-color", find: findUnknownColor, hint: true},
	}
}

// Suite is the checks that are switched on.
type Suite struct{ checks []check }

// NewSuite returns all checks but the named ones.
func NewSuite(disabled []string) (*Suite, error) {
	every, suite := &Suite{checks: all()}, &Suite{checks: all()}
	for _, name := range disabled {
		named := func(c check) bool { return strings.EqualFold(c.name, strings.TrimSpace(name)) }
		if !slices.ContainsFunc(every.checks, named) {
			return nil, fmt.Errorf("there is no check named %.40q; the checks are %s", name, every.Names())
		}
		suite.checks = slices.DeleteFunc(suite.checks, named)
	}
	return suite, nil
}

// Names lists the checks.
func (suite *Suite) Names() string {
	names := make([]string, len(suite.checks))
	for i, c := range suite.checks {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

// WithoutHints returns the checks that bear on a verdict.
func (suite *Suite) WithoutHints() *Suite {
	return &Suite{checks: slices.DeleteFunc(slices.Clone(suite.checks), func(c check) bool { return c.hint })}
}

// Spacing returns the hints that a move can bring about.
func (suite *Suite) Spacing() *Suite {
	return &Suite{checks: slices.DeleteFunc(slices.Clone(suite.checks), func(c check) bool { return c.name != "misaligned" && c.name != "crowded" })}
}

// Propose returns changes that may remove a finding. Where none can, it says what would.
func (suite *Suite) Propose(s *scene.Scene, finding Finding) (candidates []moves.Candidate, advice string) {
	c := suite.checks[slices.IndexFunc(suite.checks, func(c check) bool { return c.name == finding.Check })]
	if c.propose == nil {
		return nil, c.advice
	}
	if s.Burier(s.Item(finding.Element)) != nil {
		return nil, "it lies deep in a pile, which must be spread out first"
	}
	if restsOnRoute(s, finding) {
		return moves.FreeEdge(s, s.Item(finding.Element), s.Item(finding.Other)), ""
	}
	return moves.Storable(s, c.propose(s, finding)), ""
}

// Raw returns what the checks see from one item, before Stands has its say.
func (suite *Suite) Raw(s *scene.Scene, item *scene.Item) []Finding {
	if item.Opacity == 0 {
		return nil // hidden on purpose
	}
	var findings []Finding
	burier := s.Burier(item)
	for _, c := range suite.checks {
		var found []Finding
		if burier == nil {
			found = c.find(s, item)
		} else if c.name == "covered" {
			found = []Finding{buriedUnder(burier)}
		}
		for _, finding := range found {
			finding.Check, finding.Element = c.name, cmp.Or(finding.Element, item.ID)
			finding.Box = cmp.Or(boxOf(s.Item(finding.Element)), finding.Spot)
			finding.Spot = cmp.Or(finding.Spot, finding.Box)
			findings = append(findings, finding)
		}
	}
	if item.Element.Canvas {
		return tempered(s, item, suite.unjudged(s, item, findings))
	}
	return findings
}

func boxOf(item *scene.Item) geom.Rect {
	if item.Box.Empty() {
		return item.Bounds
	}
	return item.Box.Polygon().Transform(item.Matrix).Bounds()
}

func isWaived(s *scene.Scene, finding Finding) bool {
	return slices.ContainsFunc([]string{finding.Element, finding.Other}, func(id string) bool {
		item := s.Item(id)
		return item != nil && item.Element.Allows(finding.Check)
	})
}

// Stands reports whether a finding is to be reported: it is not waived, and no finding
// of the same cause replaces it. raw gives the findings seen from an element.
func Stands(s *scene.Scene, finding Finding, raw func(id string) []Finding) bool {
	if isWaived(s, finding) || isScenery(s.Item(finding.Element)) || finding.Check == "overlap" && isScenery(s.Item(finding.Other)) {
		return false
	}
	replaces := func(element, other string, checks ...string) bool {
		return slices.ContainsFunc(raw(element), func(f Finding) bool {
			return f.Element == element && f.Other == other && !f.ownBoxOnly && slices.Contains(checks, f.Check)
		})
	}
	switch finding.Check {
	case "outside":
		return !replaces(finding.Element, finding.Other, "clipped")
	case "covered":
		return !isEdge(s.Item(finding.Element)) || !replaces(finding.Element, finding.Other, "crossing")
	case "overlap":
		return !replaces(finding.Element, finding.Other, "clipped", "outside", "covered") &&
			!replaces(finding.Other, finding.Element, "clipped", "outside", "covered")
	}
	return true
}

// Memo spares a run the items around which nothing has changed since the last.
type Memo = scene.Memo[[]Finding]

// Run returns the findings of a whole scene, the worst first, and the raw ones by the item that they were seen from.
func (suite *Suite) Run(s *scene.Scene, items []*scene.Item) ([]Finding, map[string][]Finding) {
	return suite.Rerun(s, items, &Memo{})
}

// Rerun is Run with the memo of this suite's earlier runs.
func (suite *Suite) Rerun(s *scene.Scene, items []*scene.Item, memo *Memo) ([]Finding, map[string][]Finding) {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	memo.Advance(items)
	raw := map[string][]Finding{}
	for i, found := range memo.Each(s, ids, func(s *scene.Scene, i int) []Finding { return suite.Raw(s, s.Item(ids[i])) }) {
		if len(found) > 0 {
			raw[ids[i]] = found
		}
	}
	return suite.Standing(s, raw), raw
}

// Standing returns those of the raw findings that are to be reported, the worst first.
func (suite *Suite) Standing(s *scene.Scene, raw map[string][]Finding) []Finding {
	var findings []Finding
	for _, found := range raw {
		for _, finding := range found {
			if Stands(s, finding, func(id string) []Finding { return raw[id] }) {
				findings = append(findings, finding)
			}
		}
	}
	suite.Sort(s, findings)
	return findings
}

// Sort puts the worst first, and equals in the order of the file.
func (suite *Suite) Sort(s *scene.Scene, findings []Finding) {
	if len(findings) < 2 {
		return
	}
	order := map[string]int{}
	for i, c := range suite.checks {
		order[c.name] = i
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		if first := cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(order[a.Check], order[b.Check])); first != 0 {
			return first
		}
		return cmp.Or(cmp.Compare(s.Item(a.Element).Rank.Place, s.Item(b.Element).Rank.Place), cmp.Compare(a.Other, b.Other))
	})
}
