package main

import (
	"context"
	"fmt"
	"strings"

	"boardshot/bridge"
)

type doctorCommand struct {
	dataFlag
	browserFlags
}

func (*doctorCommand) Help() string {
	return "Takes the flags and variables of serve. Exits 0 when shots can be taken and kept, 1 when the store " +
		"does not work, 3 when the browser does not."
}

func (c *doctorCommand) Run() error {
	ctx, stop := untilStopped()
	defer stop()
	keys, err := takeCredentials()
	if err != nil {
		return err
	}
	browser, err := c.examineBrowser(ctx)
	if err != nil {
		return err
	}
	return exitWith(max(browser, c.examineStore(ctx, keys)))
}

func (c *doctorCommand) examineBrowser(ctx context.Context) (int, error) {
	camera, _, err := c.newCamera(quietLogger())
	if err != nil {
		return 0, err
	}
	defer camera.Close()
	diagnosis, failure := camera.Diagnose(ctx)
	if failure == nil {
		printDiagnosis("ok", "browser", diagnosis.Browser)
		printFonts(diagnosis.MissingScripts)
		return exitOK, nil
	}
	printDiagnosis("FAIL", "browser", failure.Error())
	printDiagnosis("skip", "fonts", "Only a browser can tell.")
	return exitBrowser, nil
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
		DataDir: c.Data, Secrets: keys.secrets, AdminToken: keys.adminToken, Logger: quietLogger(),
	})
	if err != nil {
		printDiagnosis("FAIL", "store", err.Error())
		return exitFail
	}
	printDiagnosis("ok", "store", found)
	return exitOK
}

func printDiagnosis(state, part, detail string) {
	fmt.Printf("%-4s  %-7s  %s\n", state, part, detail)
}
