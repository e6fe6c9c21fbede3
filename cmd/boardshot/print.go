package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"boardshot/boards"
	"boardshot/shots"
)

// printOutcome prints a file's report, or the failure that took its place, and returns the exit code that it earns.
func printOutcome(path string, report *shots.Report, failure error, asJSON bool) (int, error) {
	lines := json.NewEncoder(os.Stdout)
	lines.SetEscapeHTML(false)
	var err error
	switch {
	case asJSON && failure != nil:
		err = lines.Encode(map[string]string{"board": path, "error": failure.Error()})
	case asJSON:
		err = lines.Encode(report)
	case failure != nil:
		complain(fmt.Errorf("%s: %s", printable(path), printable(failure.Error())))
	default:
		_, err = fmt.Print(describe(report))
	}
	return outcomeCode(report, failure), err
}

func outcomeCode(report *shots.Report, failure error) int {
	switch code := exitCode(failure); {
	case failure == nil && report.Verdict == shots.Fail:
		return exitFail
	case code == exitFail:
		return exitBrowser // exit 1 is a verdict, so it must never stand for a look that did not happen
	default:
		return code
	}
}

func describe(report *shots.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, %s\n", printable(report.Board), report.Verdict, countFindings(len(report.Findings)+report.Omitted))
	for _, finding := range report.Findings {
		fmt.Fprintf(&text, "  %-7s  %s  %s", finding.Severity, printable(finding.ID), printable(finding.Message))
		if source := finding.Source; source != nil {
			if place := strings.TrimSuffix(fmt.Sprintf("%s:%d", source.File, source.Line), ":0"); !strings.Contains(finding.Message, "("+place+")") {
				fmt.Fprintf(&text, " (%s)", printable(place))
			}
		}
		if len(finding.Viewports) > 0 {
			fmt.Fprintf(&text, " [%s; %s]", strings.Join(finding.Viewports, ", "), strings.Join(finding.ColorSchemes, ", "))
		}
		text.WriteByte('\n')
		if finding.Fix != nil {
			fmt.Fprintf(&text, "           fix: %s\n", printable(describeOps(finding.Fix.Ops)+finding.Fix.Rule()))
		} else if finding.NoFix != "" {
			fmt.Fprintf(&text, "           no fix: %s\n", printable(finding.NoFix))
		}
	}
	if report.Omitted > 0 {
		fmt.Fprintf(&text, "  and %d more\n", report.Omitted)
	}
	for _, log := range report.Logs {
		fmt.Fprintf(&text, "  log      %s: %s\n", printable(cmp.Or(log.URL, "console.error")), printable(log.Message))
	}
	return text.String()
}

// describeOps puts a fix on one line: "title width=712; note x=40 y=80".
func describeOps(ops []boards.Op) string {
	const shown = 3
	var parts []string
	for _, op := range ops[:min(len(ops), shown)] {
		part := op.ID
		for _, key := range slices.Sorted(maps.Keys(op.Set)) {
			value, _ := json.Marshal(op.Set[key]) // a fix holds numbers, words and booleans
			part += " " + key + "=" + strings.Trim(string(value), `"`)
		}
		parts = append(parts, part)
	}
	if len(ops) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(ops)-shown))
	}
	return strings.Join(parts, "; ")
}

func countFindings(count int) string {
	if count == 0 {
		return "no findings"
	}
	return plural(count, "finding")
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// printable spells out control characters, so that a board's words cannot steer the terminal or forge a line.
func printable(text string) string {
	var safe strings.Builder
	for _, character := range text {
		if unicode.IsControl(character) {
			safe.WriteString(strings.Trim(strconv.QuoteRune(character), "'"))
		} else {
			safe.WriteRune(character)
		}
	}
	return safe.String()
}
