package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/shots"
)

const maxFixRounds = 8

type fixCommand struct {
	File  string `arg:"" help:"A board file; - is standard input."`
	Write bool   `short:"w" help:"Rewrite the file instead of printing it."`
	studioFlags
}

func (*fixCommand) Help() string {
	return "Changes only the values that the fixes set, and says on stderr what was fixed and what remains. " +
		verdictHelp + " The verdict is that of the fixed board."
}

func (c *fixCommand) Run() error {
	if c.Write && c.File == "-" {
		return badInput(errors.New("--write needs a file, not standard input"))
	}
	if _, isPage := pageOf(c.File); isPage {
		return badInput(errors.New("only a board file can be rewritten; `boardshot check` prints the CSS that fixes a page"))
	}
	// Nobody waits on this as on a look, so the search gets all the time that a camera will give it.
	studio, err := c.newStudio(c.Timeout)
	if err != nil {
		return err
	}
	defer studio.close()
	ctx, stop := untilStopped()
	defer stop()

	before, after, err := repairFile(ctx, studio, studio.camera, c.File)
	if ctx.Err() != nil {
		return exitWith(exitInterrupted)
	}
	if err == nil {
		err = c.deliver(before, after)
	}
	if err != nil {
		return exitError{code: outcomeCode(nil, err), cause: errors.New(printable(c.File + ": " + err.Error()))}
	}
	fmt.Fprint(os.Stderr, describeRepair(before, after), describe(after.report))
	return exitWith(outcomeCode(after.report, nil))
}

func (c *fixCommand) deliver(before, after *revision) error {
	if !c.Write {
		if _, err := os.Stdout.Write(after.data); err != nil {
			return badInput(fmt.Errorf("cannot print it: %w", err))
		}
	} else if after != before {
		if err := replaceFile(c.File, before.data, after.data); err != nil {
			return badInput(fmt.Errorf("not rewritten: %w", err))
		}
	}
	return nil
}

// revision is a file's bytes, with what a browser found in them.
type revision struct {
	data   []byte
	board  *boards.Board
	report *shots.Report
}

// checker is the part of a camera that fixing needs.
type checker interface {
	Check(context.Context, shots.Subject) (*shots.Report, error)
}

// repairFile applies patch after patch while each leaves fewer faults. If none does, after is before.
func repairFile(ctx context.Context, studio *studio, camera checker, path string) (before, after *revision, err error) {
	examine := func(data []byte) (*revision, error) {
		subject, err := boardFile{path: path}.parse(ctx, studio, data)
		if err != nil {
			return nil, err
		}
		report, err := camera.Check(ctx, subject)
		return &revision{data, subject.Board, report}, err
	}
	data, err := readBoardFile(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	if before, err = examine(data); err != nil {
		return nil, nil, err
	}
	after = before
	for round := 0; round < maxFixRounds && len(after.report.Patch) > 0 && !shrinksTypeAgain(before, after); round++ {
		if data, err = boards.Rewrite(after.data, after.report.Patch); err != nil {
			return nil, nil, err
		}
		next, err := examine(data)
		if err != nil {
			return nil, nil, err
		}
		if countFaults(next.report) >= countFaults(after.report) {
			break
		}
		after = next
	}
	return before, after, nil
}

// shrinksTypeAgain guards the floor under type sizes, which each look measures from the board that it is given.
func shrinksTypeAgain(before, now *revision) bool {
	return slices.ContainsFunc(now.report.Patch, func(op boards.Op) bool {
		return op.Set["fontSize"] != nil && now.board.Element(op.ID).FontSize != before.board.Element(op.ID).FontSize
	})
}

// countFaults counts errors and warnings. The worst come first, so those left out are faults only if no hint is listed.
func countFaults(report *shots.Report) int {
	if hint := slices.IndexFunc(report.Findings, func(f shots.Finding) bool { return f.Severity == shots.Hint }); hint >= 0 {
		return hint
	}
	return len(report.Findings) + report.Omitted
}

func describeRepair(before, after *revision) string {
	path := printable(before.report.Board)
	if after == before {
		return path + ": nothing was changed\n"
	}
	remains := map[string]bool{}
	for _, finding := range after.report.Findings {
		remains[finding.ID] = true
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: fixed %s\n", path, countFindings(countFaults(before.report)-countFaults(after.report)))
	for _, finding := range before.report.Findings {
		if finding.Severity != shots.Hint && !remains[finding.ID] {
			fmt.Fprintf(&text, "  fixed    %s  %s\n", printable(finding.ID), printable(finding.Message))
		}
	}
	return text.String()
}
