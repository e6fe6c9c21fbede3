package main

import (
	"context"
	"fmt"
	"strings"

	"boardshot/bridge"
	"boardshot/shots"
)

type doctorCommand struct {
	dataFlag
	databaseFlag
	browserFlags
	sourceFlags
	Board string `placeholder:"ID" help:"Also read this board from the source."`
}

func (*doctorCommand) Help() string {
	return "Takes the flags and variables of serve. Exits 0 when shots can be taken and kept, 1 when the store " +
		"or the source does not work, 3 when the browser does not."
}

func (c *doctorCommand) Run() error {
	ctx, stop := untilStopped()
	defer stop()
	keys, err := takeCredentials()
	if err != nil {
		return err
	}
	source, err := c.newSource()
	if err != nil {
		return err
	}
	camera, _, err := c.newCamera(quietLogger())
	if err != nil {
		return err
	}
	defer camera.Close()
	return exitWith(max(examineBrowser(ctx, camera), c.examineStore(ctx, keys), c.examineSource(ctx, source, camera)))
}

func examineBrowser(ctx context.Context, camera *shots.Camera) int {
	diagnosis, failure := camera.Diagnose(ctx)
	if failure == nil {
		printDiagnosis("ok", "browser", diagnosis.Browser)
		printFonts(diagnosis.MissingScripts)
		return exitOK
	}
	printDiagnosis("FAIL", "browser", failure.Error())
	printDiagnosis("skip", "fonts", "Only a browser can tell.")
	return exitBrowser
}

func printFonts(missing []string) {
	if len(missing) == 0 {
		printDiagnosis("ok", "fonts", "Every script that was tried has a font.")
		return
	}
	printDiagnosis("warn", "fonts", "These come out as empty boxes: "+strings.Join(missing, ", ")+
		". Where the browser runs, install Noto (Debian: fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core).")
}

func (c *doctorCommand) examineStore(ctx context.Context, keys credentials) int {
	found, err := bridge.CheckStore(ctx, bridge.Config{
		DataDir: c.Data, Database: c.Database, Secrets: keys.secrets, AdminToken: keys.adminToken, Logger: quietLogger(),
	})
	if err != nil {
		printDiagnosis("FAIL", "store", err.Error())
		return exitFail
	}
	printDiagnosis("ok", "store", found)
	return exitOK
}

func (c *doctorCommand) examineSource(ctx context.Context, source bridge.Source, camera *shots.Camera) int {
	found, err := bridge.CheckSource(ctx, source, c.Board)
	if err == nil && source.App != nil && c.Board != "" {
		var report *shots.Report
		if report, err = camera.Check(ctx, shots.Subject{Name: c.Board, App: source.App}); err == nil {
			found = fmt.Sprintf("the page of %q was looked at, elements: %d", c.Board, len(report.Snapshot.Elements))
		}
	}
	if err != nil {
		printDiagnosis("FAIL", "source", err.Error())
		return exitFail
	}
	printDiagnosis("ok", "source", found)
	return exitOK
}

func printDiagnosis(state, part, detail string) {
	fmt.Printf("%-4s  %-7s  %s\n", state, part, detail)
}
