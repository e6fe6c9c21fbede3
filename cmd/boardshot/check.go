package main

import (
	"context"
	"fmt"

	"boardshot/shots"
)

const verdictHelp = "Exits 0 on pass or warn, 1 on fail, 2 on bad input or usage, 3 when the browser failed."

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"Board files; - is standard input."`
	JSON  bool     `name:"json" help:"Print one report a line, in the order given."`
	browserFlags
}

func (*checkCommand) Help() string { return verdictHelp + " For many files, the highest of those." }

func (c *checkCommand) Run() error {
	camera, _, err := c.newCamera(quietLogger())
	if err != nil {
		return err
	}
	defer camera.Close()
	ctx, stop := untilStopped()
	defer stop()

	worst := exitOK
	for _, path := range c.Files {
		report, err := checkFile(ctx, camera, path)
		if ctx.Err() != nil {
			return exitWith(exitInterrupted)
		}
		code, err := printOutcome(path, report, err, c.JSON)
		if err != nil {
			return badInput(fmt.Errorf("cannot print the report: %w", err))
		}
		worst = max(worst, code)
	}
	return exitWith(worst)
}

func checkFile(ctx context.Context, camera *shots.Camera, path string) (*shots.Report, error) {
	subject, err := readSubject(ctx, path)
	if err != nil {
		return nil, err
	}
	return camera.Check(ctx, subject)
}
