package shots

import (
	"boardshot/boards"
	"boardshot/boards/geom"
)

// Verdict sums up a board version.
type Verdict string

// The verdicts, from no answer to the worst one.
const (
	Checking Verdict = "checking"
	Pass     Verdict = "pass"
	Warn     Verdict = "warn"
	Fail     Verdict = "fail"
)

// Severity is how much a finding matters: "error", "warning" or "hint".
type Severity string

// The severities. A hint never changes a verdict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Hint    Severity = "hint"
)

// Report is what one look at a board found.
type Report struct {
	Board   string  `json:"board"`
	Version int     `json:"version"`
	Verdict Verdict `json:"verdict"`
	// Findings is never nil. It holds the worst first, at most 1,000; Omitted counts the rest.
	Findings []Finding `json:"findings"`
	Omitted  int       `json:"omitted,omitempty"`
	// OmittedIDs tells a finding that was left out from one that is gone.
	OmittedIDs []string `json:"-"`
	// Patch is all fixes, proven together.
	Patch []boards.Op `json:"patch,omitempty"`
	// SourcePatch is Patch in the names of the app that holds the board.
	SourcePatch []boards.Op `json:"sourcePatch,omitempty"`
	Changes     *Changes    `json:"changes,omitempty"`
	Shot        *Shot       `json:"shot,omitempty"`
	Budget      *Budget     `json:"budget,omitempty"`
	Unchanged   bool        `json:"unchanged,omitempty"`

	// Logs and Snapshot come with a look at an app's page. Snapshot is that look as a board, for Locate to answer from.
	Logs     []Log         `json:"logs,omitempty"`
	Snapshot *boards.Board `json:"-"`
}

// Finding is one thing that a person can see is wrong.
type Finding struct {
	// ID is "check:element" or "check:element:other", the same from look to look.
	ID       string   `json:"id"`
	Check    string   `json:"check"`
	Severity Severity `json:"severity"`
	Element  string   `json:"element"`
	Other    string   `json:"other,omitempty"`
	// Box is around the element, and Spot around the fault itself.
	Box     geom.Rect      `json:"box"`
	Spot    geom.Rect      `json:"spot"`
	Message string         `json:"message"`
	Source  *boards.Source `json:"source,omitempty"`
	// Lines counts the UTF-16 units, spaces aside, on each line of words that may be drawn in a machine's own fonts.
	// A viewer that breaks them otherwise is not showing what was judged.
	Lines []int `json:"lines,omitempty"`
	Fix   *Fix  `json:"fix,omitempty"`
	// NoFix says why an error or warning has no fix.
	NoFix string `json:"noFix,omitempty"`
	// Mark is the number on its outline in the picture, if it has one: its place in the report, from 1.
	Mark int `json:"mark,omitempty"`

	// Role and Name are the element's in a page's accessibility tree.
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	// Viewports and ColorSchemes say where in a page's looks it occurs. Box and Spot are those of the first.
	Viewports    []string `json:"viewports,omitempty"`
	ColorSchemes []string `json:"colorSchemes,omitempty"`

	// unpictured says that it occurs only in other viewports than the picture's.
	unpictured bool
	// onConnector says that its Box is mostly empty.
	onConnector bool
}

// Log is something that went wrong in a page without failing it.
type Log struct {
	// Kind is "console" for a call of console.error, or "request" for one that failed.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	URL     string `json:"url,omitempty"`
	Status  int    `json:"status,omitempty"`
	// Count is over all viewports.
	Count int `json:"count"`
}

// Fix removes one finding.
type Fix struct {
	Ops []boards.Op `json:"ops,omitempty"`
	// In an app's page a fix is CSS: declarations for the node that Selector finds, under Media if that is set.
	CSS      string `json:"css,omitempty"`
	Selector string `json:"selector,omitempty"`
	Media    string `json:"media,omitempty"`
	// Proven says that the browser laid the result out: the finding went, and no error or warning came.
	Proven bool `json:"proven"`
}

// Rule returns a page's fix as it would stand in a stylesheet, or "" for a board's.
func (f Fix) Rule() string {
	if f.CSS == "" {
		return ""
	}
	rule := f.Selector + " { " + f.CSS + " }"
	if f.Media != "" {
		return "@media " + f.Media + " { " + rule + " }"
	}
	return rule
}

// Changes compares a report's finding ids with those of the look before. The lists are never nil.
type Changes struct {
	Fixed     []string `json:"fixed"`
	New       []string `json:"new"`
	Remaining []string `json:"remaining"`
}

// Shot describes a picture.
type Shot struct {
	ID     string `json:"id,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// View is the part of the board that the picture shows.
	View geom.Rect `json:"view"`
	URL  string    `json:"url,omitempty"`
	// Viewport is the one that a picture of a page shows.
	Viewport string `json:"viewport,omitempty"`
	// TooLarge says that View is too large to read in this picture. Regions are then worth a shot, those with findings first.
	TooLarge bool        `json:"tooLarge,omitempty"`
	Regions  []geom.Rect `json:"regions,omitempty"`
	CloseUps []CloseUp   `json:"closeUps,omitempty"`
	Diff     *Diff       `json:"diff,omitempty"`
}

// CloseUp describes a magnified picture of one finding.
type CloseUp struct {
	Finding string    `json:"finding"`
	Width   int       `json:"width"`
	Height  int       `json:"height"`
	View    geom.Rect `json:"view"`
	URL     string    `json:"url,omitempty"`
}

// Diff says whether what a picture shows looks different than at an earlier shot.
type Diff struct {
	// Since is the earlier shot's id.
	Since   string `json:"since"`
	Changed bool   `json:"changed"`
	// Region is around all the pixels that changed.
	Region geom.Rect `json:"region,omitzero"`
}

// Budget counts a session's shots.
type Budget struct {
	Used  int `json:"used"`
	Limit int `json:"limit"`
}
