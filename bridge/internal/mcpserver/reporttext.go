package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"boardshot/shots"
)

const (
	// maxSingleChars and maxReportChars bound a result with one finding and with any number.
	maxSingleChars = 600
	maxReportChars = 6000
	maxLineChars   = 450
	// footerChars is kept free for the lines that count what was left out, and for the one on the patch.
	footerChars = 250
)

// listing says how to word a report.
type listing struct {
	// offset is the first finding to list.
	offset int
	// framed says that what is in view comes first, so the order is not the one that check_board pages through.
	framed  bool
	canEdit bool
}

func (l listing) text(r *shots.Report) string {
	if len(r.Findings) == 1 {
		return l.single(r)
	}
	text := reportHead(r, false)
	used := chars(text)
	next := l.offset
	for ; next < len(r.Findings); next++ {
		line := "\n" + briefFinding(label(r, next), r.Findings[next], maxLineChars)
		if used += chars(line); used > maxReportChars-footerChars {
			break
		}
		text += line
	}
	switch left := len(r.Findings) - next; {
	case left > 0 && l.framed:
		text += fmt.Sprintf("\n%d more: %s lists them all.", left, checkTool)
	case left > 0:
		text += fmt.Sprintf("\n%d more: %s {\"offset\":%d}.", left, checkTool, next)
	}
	if r.Omitted > 0 {
		text += fmt.Sprintf("\nAnother %d are listed once these are fixed.", r.Omitted)
	}
	return text + l.patchAdvice(r)
}

// single gives up what else there is to say before it shortens the finding.
func (l listing) single(r *shots.Report) string {
	f := r.Findings[0]
	line, terse := "\n"+wholeFinding(label(r, 0), f), reportHead(r, true)
	for _, text := range []string{reportHead(r, false) + line + l.patchAdvice(r), terse + line + l.patchAdvice(r)} {
		if chars(text) <= maxSingleChars {
			return text
		}
	}
	return terse + "\n" + briefFinding(label(r, 0), f, maxSingleChars-chars(terse)-1)
}

func (l listing) patchAdvice(r *shots.Report) string {
	switch {
	case len(r.Patch) == 0:
		return ""
	case r.SourcePatch != nil:
		return "\nApply fixes through the app: " + checkTool + ` {"patch":true} gives them in its names.`
	case l.canEdit:
		return "\n" + editTool + ` {"applyPatch":true} applies the proven patch.`
	case len(r.Findings) > 1:
		return "\nEach fix is proven alone; " + checkTool + ` {"patch":true} gives them proven together.`
	}
	return ""
}

// label numbers a finding where a picture refers to it, and tells a new one from those that remain.
func label(r *shots.Report, index int) string {
	text := ""
	if r.Shot != nil && (len(r.Shot.CloseUps) > 0 || slices.ContainsFunc(r.Findings, func(f shots.Finding) bool { return f.Mark > 0 })) {
		text = "#" + strconv.Itoa(index+1) + " "
	}
	if c := r.Changes; c != nil && len(c.Remaining) > 0 && slices.Contains(c.New, r.Findings[index].ID) {
		text += "new "
	}
	return text
}

// findingText words one finding with all of its fix.
func findingText(r *shots.Report, id string) string {
	for _, f := range r.Findings {
		if f.ID == id || showID(f.ID) == id {
			return cut(reportHead(r, true)+"\n"+wholeFinding("", f), maxPageBytes)
		}
	}
	return reportHead(r, true) + "\n" + showID(id) + " is not among the findings."
}

// patchText lists a page of the patch, an op a line.
func patchText(r *shots.Report, offset int) (string, error) {
	text := reportHead(r, true)
	name, patch := "patch", r.Patch
	if r.SourcePatch != nil {
		name, patch = "sourcePatch, in the app's names,", r.SourcePatch
	}
	if len(patch) == 0 {
		return text + "\nThere is no patch.", nil
	}
	if err := checkOffset(offset, len(patch), "ops"); err != nil {
		return "", err
	}
	text += fmt.Sprintf("\nThe %s has %d ops, proven together:", name, len(patch))
	for i := offset; i < len(patch); i++ {
		op, err := json.Marshal(patch[i])
		if err != nil {
			return "", err
		}
		if i > offset && len(text)+len(op) > maxPageBytes-footerChars {
			return text + fmt.Sprintf("\n%d more: %s {\"patch\":true,\"offset\":%d}.", len(patch)-i, checkTool, i), nil
		}
		text += "\n" + string(op)
	}
	return text, nil
}

func wholeFinding(label string, f shots.Finding) string {
	return label + findingName(f) + oneLine(f.Message) + fixText(f)
}

// briefFinding fits a finding into room characters. A fix is shown whole or not at all, as half of one would be applied.
func briefFinding(label string, f shots.Finding, room int) string {
	line, fix := label+findingName(f)+oneLine(f.Message), fixText(f)
	switch {
	case chars(line)+chars(fix) <= room || chars(fix) <= room/2:
	case f.Fix == nil:
		fix = " No fix."
	default:
		fix = " For its fix, pass its name as finding to " + checkTool + "."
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
	if where := slices.Concat(f.Viewports, f.ColorSchemes); len(where) > 0 {
		name += "; " + strings.Join(where, " ")
	}
	return name + "): "
}

func fixText(f shots.Finding) string {
	if f.Fix == nil && f.NoFix != "" {
		return " No fix: " + oneLine(f.NoFix) + "."
	} else if f.Fix == nil {
		return ""
	}
	if f.Fix.CSS != "" {
		return " Proven fix: " + oneLine(f.Fix.Rule())
	}
	ops, err := json.Marshal(f.Fix.Ops)
	switch {
	case err != nil:
		return ""
	case f.Fix.Proven:
		return " Proven fix: " + string(ops)
	}
	return " Untried fix: " + string(ops)
}
