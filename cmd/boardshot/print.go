package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"boardshot/shots"
)

// printOutcome prints a file's report, or the failure that took its place, and returns the exit code that it earns.
func printOutcome(path string, report *shots.Report, failure error, asJSON bool) (int, error) {
	code := exitOK
	switch {
	case failure != nil:
		// Exit 1 is a verdict, so it must never stand for a look that did not happen.
		if code = exitCode(failure); code == exitFail {
			code = exitBrowser
		}
	case report.Verdict == shots.Fail:
		code = exitFail
	}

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
	return code, err
}

func describe(report *shots.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, %s\n", printable(report.Board), report.Verdict, countFindings(len(report.Findings)+report.Omitted))
	for _, finding := range report.Findings {
		fmt.Fprintf(&text, "  %-7s  %s  %s", finding.Severity, printable(finding.ID), printable(finding.Message))
		if source := finding.Source; source != nil {
			fmt.Fprintf(&text, " (%s:%d)", printable(source.File), source.Line)
		}
		text.WriteByte('\n')
	}
	if report.Omitted > 0 {
		fmt.Fprintf(&text, "  and %d more\n", report.Omitted)
	}
	return text.String()
}

func countFindings(count int) string {
	switch count {
	case 0:
		return "no findings"
	case 1:
		return "1 finding"
	default:
		return fmt.Sprintf("%d findings", count)
	}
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
