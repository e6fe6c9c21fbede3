package mcpserver

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boardshot/boards/geom"
	"boardshot/shots"
)

const (
	// maxSingleChars and maxReportChars bound a result with one finding and with any number.
	maxSingleChars = 600
	maxReportChars = 6000
	// footerChars is kept free for the lines that count what was left out.
	footerChars = 200
	maxIDChars  = 80
)

// reportText words a report, from the finding at offset on. A framed shot lists what is in view first, so its order
// is not the one that check_board pages through.
func reportText(r *shots.Report, offset int, framed bool) string {
	text := reportHead(r)
	used := chars(text)
	lineRoom := maxSingleChars - used - 1
	next := offset
	for ; next < len(r.Findings); next++ {
		line := "\n" + briefFinding(r.Findings[next], lineRoom)
		if used += chars(line); used > maxReportChars-footerChars {
			break
		}
		text += line
	}
	switch left := len(r.Findings) - next; {
	case left > 0 && framed:
		text += fmt.Sprintf("\n%d more: %s lists them all.", left, checkTool)
	case left > 0:
		text += fmt.Sprintf("\n%d more: %s {\"offset\":%d}.", left, checkTool, next)
	}
	if r.Omitted > 0 {
		text += fmt.Sprintf("\nAnother %d are listed once these are fixed.", r.Omitted)
	}
	return text
}

// findingText words one finding with all of its fix.
func findingText(r *shots.Report, id string) string {
	for _, f := range r.Findings {
		if f.ID == id || showID(f.ID) == id {
			return cut(reportHead(r)+"\n"+findingName(f)+oneLine(f.Message)+fixText(f.Fix), maxPageBytes)
		}
	}
	return reportHead(r) + "\n" + showID(id) + " is not among the findings."
}

func reportHead(r *shots.Report) string {
	head := fmt.Sprintf("%s, version %d: %s, %s.", cut(r.Board, 40), r.Version, r.Verdict, tally(r.Findings))
	if r.Budget != nil {
		head += fmt.Sprintf(" Shots left: %d of %d.", r.Budget.Limit-r.Budget.Used, r.Budget.Limit)
	}
	if r.Unchanged {
		head += fmt.Sprintf("\nUnchanged since shot %s: no shot spent, no picture. force takes a new one.", r.Shot.ID)
	} else if r.Shot != nil {
		head += fmt.Sprintf("\nShot %s, %dx%d px, shows %s.", r.Shot.ID, r.Shot.Width, r.Shot.Height, rectText(r.Shot.View))
	}
	// With nothing fixed or remaining, the list below already is what is new.
	if c := r.Changes; c != nil && (len(c.Fixed) > 0 || len(c.New) > 0 && len(c.Remaining) > 0) {
		head += fmt.Sprintf("\nSince your last look: %d fixed, %d new, %d remaining.", len(c.Fixed), len(c.New), len(c.Remaining))
	}
	return head
}

func tally(findings []shots.Finding) string {
	counts := map[shots.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for _, severity := range []shots.Severity{shots.Error, shots.Warning, shots.Hint} {
		if count := counts[severity]; count == 1 {
			parts = append(parts, "1 "+string(severity))
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, severity))
		}
	}
	if len(parts) == 0 {
		return "no findings"
	}
	return strings.Join(parts, ", ")
}

// briefFinding fits a finding into room characters. A fix is shown whole or not at all, as half of one would be applied.
func briefFinding(f shots.Finding, room int) string {
	line, fix := findingName(f)+oneLine(f.Message), fixText(f.Fix)
	if chars(line)+chars(fix) <= room {
		return line + fix
	}
	if pointer := " For its fix, pass its name as finding to " + checkTool + "."; chars(fix) > room/3 {
		fix = pointer
	}
	return cut(line, room-chars(fix)) + fix
}

func findingName(f shots.Finding) string {
	name := fmt.Sprintf("%s %s (%s", f.Severity, showID(f.ID), rectText(f.Box))
	if f.Source != nil {
		name += "; " + showID(f.Source.File)
		if f.Source.Line > 0 {
			name += ":" + strconv.Itoa(f.Source.Line)
		}
	}
	return name + "): "
}

func fixText(fix *shots.Fix) string {
	if fix == nil {
		return ""
	}
	ops, err := json.Marshal(fix.Ops)
	switch {
	case err != nil:
		return ""
	case fix.Proven:
		return " Proven fix: " + string(ops)
	}
	return " Untried fix: " + string(ops)
}

func rectText(r geom.Rect) string {
	return fmt.Sprintf("%.0fx%.0f at %.0f,%.0f", r.Width, r.Height, r.X, r.Y)
}

// showID quotes an id that could pass for more of the report.
func showID(id string) string {
	if strings.ContainsFunc(id, func(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }) {
		id = strconv.Quote(id)
	}
	return cut(id, maxIDChars)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func chars(text string) int { return utf8.RuneCountInString(text) }

// cut returns at most limit characters, the last an ellipsis if any are missing.
func cut(text string, limit int) string {
	if chars(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s…", max(0, limit-1), text)
}
