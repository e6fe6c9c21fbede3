package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"boardshot/shots"
)

const verdictHelp = "Exits 0 on pass or warn, 1 on fail, 2 on bad input or usage, 3 when the browser failed."

// checksAtOnce is below a browser's number of tabs, so that no check spends its deadline in a queue.
const checksAtOnce = 3

type checkCommand struct {
	Files  []string       `arg:"" name:"file" help:"Board files, folders to search for them, HTML files or URLs; - is standard input."`
	JSON   bool           `name:"json" help:"Print one report a line, in the order given."`
	FailOn shots.Severity `enum:"error,warning,hint" default:"error" help:"The mildest finding that exits 1: error, warning or hint."`
	studioFlags
	pageFlags
}

func (*checkCommand) Help() string { return verdictHelp + " For many files, the highest of those." }

func (c *checkCommand) Run() error {
	studio, err := c.newStudio(0)
	if err != nil {
		return err
	}
	defer studio.close()
	studio.pages = c.pageFlags
	ctx, stop := untilStopped()
	defer stop()

	list := listSubjects(ctx, c.Files)
	progress := newProgress(len(list.subjects))
	total := summary{verdicts: map[shots.Verdict]int{}, skipped: list.skipped}
	worst := exitOK
	for i, pending := range startChecks(ctx, studio, list.subjects) {
		name := list.subjects[i].name()
		progress.show(i, name)
		result := <-pending
		progress.clear()
		if ctx.Err() != nil {
			break
		}
		code, err := printOutcome(name, result.report, result.err, c.JSON)
		if err != nil {
			return badInput(fmt.Errorf("cannot print the report: %w", err))
		}
		if code == exitOK && reaches(result.report, c.FailOn) {
			code, total.failedBy = exitFail, c.FailOn
		}
		total.add(result)
		worst = max(worst, code)
	}
	if ctx.Err() != nil {
		return exitWith(exitInterrupted)
	}
	if len(list.subjects) > 1 || list.hasFolder || total.failedBy != "" {
		out := os.Stdout
		if c.JSON {
			out = os.Stderr
		}
		fmt.Fprintln(out, total)
	}
	return exitWith(worst)
}

type checked struct {
	report *shots.Report
	err    error
}

// startChecks checks a few subjects at a time. Each one's result comes on the channel in its place.
func startChecks(ctx context.Context, studio *studio, subjects []subject) []chan checked {
	results := make([]chan checked, len(subjects))
	queue := make(chan int, len(subjects))
	for i := range subjects {
		results[i] = make(chan checked, 1)
		queue <- i
	}
	close(queue)
	for range checksAtOnce {
		go func() {
			for i := range queue {
				result := checked{err: ctx.Err()}
				if result.err == nil {
					result.report, result.err = subjects[i].check(ctx, studio)
				}
				results[i] <- result
			}
		}()
	}
	return results
}

// reaches reports whether the worst finding, which comes first, is at least as severe as floor.
func reaches(report *shots.Report, floor shots.Severity) bool {
	rising := []shots.Severity{shots.Hint, shots.Warning, shots.Error}
	return len(report.Findings) > 0 && slices.Index(rising, report.Findings[0].Severity) >= slices.Index(rising, floor)
}

type summary struct {
	verdicts                   map[shots.Verdict]int
	boards, unchecked, skipped int
	// failedBy is --fail-on, if that failed a board whose verdict did not.
	failedBy shots.Severity
}

func (s *summary) add(result checked) {
	s.boards++
	if result.err != nil {
		s.unchecked++
	} else {
		s.verdicts[result.report.Verdict]++
	}
}

func (s summary) String() string {
	var parts []string
	for _, verdict := range []shots.Verdict{shots.Pass, shots.Warn, shots.Fail} {
		if count := s.verdicts[verdict]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, verdict))
		}
	}
	if s.unchecked > 0 {
		parts = append(parts, fmt.Sprintf("%d not checked", s.unchecked))
	}
	line := plural(s.boards, "board") + ": " + strings.Join(parts, ", ") + "."
	if s.skipped > 0 {
		line += " Skipped " + plural(s.skipped, "other .json file") + "."
	}
	if s.failedBy != "" {
		line += " Failed by --fail-on " + string(s.failedBy) + "."
	}
	return line
}
