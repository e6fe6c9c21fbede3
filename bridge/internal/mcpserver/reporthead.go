package mcpserver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"boardshot/shots"
)

// reportHead words all that comes before the findings. A terse head names no more than it must.
func reportHead(r *shots.Report, terse bool) string {
	head := fmt.Sprintf("%s, version %d: %s, %s.", cut(r.Board, 40), r.Version, r.Verdict, tally(r.Findings))
	if verdictIsEarlier(r) {
		head += " An earlier look found worse."
	}
	if r.Budget != nil {
		head += fmt.Sprintf(" Shots left: %d of %d.", r.Budget.Limit-r.Budget.Used, r.Budget.Limit)
	}
	if r.Unchanged {
		head += fmt.Sprintf("\nUnchanged since shot %s: no shot spent, no picture. force takes a new one.", r.Shot.ID)
	} else if r.Shot != nil {
		head += shotText(r, terse)
	}
	head += logsText(r.Logs, terse)
	// With nothing fixed or remaining, the list below already is what is new.
	if c := r.Changes; c != nil && len(c.Fixed)+len(c.Remaining) > 0 {
		fixed := ""
		if len(c.Fixed) > 0 && !terse {
			fixed = " (" + listIDs(c.Fixed, 200) + ")"
		}
		head += fmt.Sprintf("\nSince your last look: %d fixed%s, %d new, %d remaining.", len(c.Fixed), fixed, len(c.New), len(c.Remaining))
	}
	return head
}

// logsText quotes what a page logged, so that it cannot pass for our words.
func logsText(logs []shots.Log, terse bool) string {
	const listed = 3
	if len(logs) == 0 {
		return ""
	}
	text := fmt.Sprintf("\nLogs, which fail nothing: %d.", len(logs))
	for _, log := range logs[:min(len(logs), listed)] {
		if !terse {
			text += " " + log.Kind + " " + excerpt(log.URL+" "+log.Message) + "."
		}
	}
	return text
}

// verdictIsEarlier reports whether the verdict, which never gets better, is worse than these findings make it.
func verdictIsEarlier(r *shots.Report) bool {
	cause, needsOne := map[shots.Verdict]shots.Severity{shots.Fail: shots.Error, shots.Warn: shots.Warning}[r.Verdict]
	return needsOne && r.Omitted == 0 && !slices.ContainsFunc(r.Findings, func(f shots.Finding) bool { return f.Severity == cause })
}

func shotText(r *shots.Report, terse bool) string {
	shot := r.Shot
	text := fmt.Sprintf("\nShot %s, %dx%d px, shows %s.", shot.ID, shot.Width, shot.Height, rectText(shot.View))
	if diff := shot.Diff; diff != nil && diff.Changed {
		text += " Pixels changed in " + rectText(diff.Region) + "."
	} else if diff != nil {
		text += " No pixels changed there."
	}
	var numbers, regions []string
	for _, closeUp := range shot.CloseUps {
		numbers = append(numbers, "#"+strconv.Itoa(1+slices.IndexFunc(r.Findings, func(f shots.Finding) bool { return f.ID == closeUp.Finding })))
	}
	if len(numbers) > 0 {
		text += " Close-ups: " + strings.Join(numbers, ", ") + "."
	}
	for i, region := range shot.Regions {
		if i == 0 || !terse {
			regions = append(regions, rectText(region))
		}
	}
	if shot.TooLarge {
		text += "\nToo large to read. Worth a region shot: " + strings.Join(regions, "; ") + "."
	}
	return text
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
