package main

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func TestFixChangesOnlyWhatCheckOffered(t *testing.T) {
	t.Parallel()
	browser := shotstest.Sibling(t)
	saved := "\ufeff" + strings.NewReplacer("\n", "\r\n", `"width":260`, `"mine": [1.0], "Width" : "260px"`).Replace(clippedBoard)
	path := writeFile(t, saved)
	offered := finish(t, boardshot(t, "check", "--browser", browser, path)).expect(t, exitFail, "fix: title width=")
	want := strings.Replace(saved, "260", regexp.MustCompile(`width=(\d+)`).FindStringSubmatch(offered.stdout)[1], 1)

	printed := finish(t, boardshot(t, "fix", "--browser", browser, path)).expect(t, 0, "fixed 1 finding", "clipped:title", "pass")
	if printed.stdout != want || contentOf(path) != saved {
		t.Errorf("it printed %q, and the file holds %q", printed.stdout, contentOf(path))
	}
	piped := boardshot(t, "fix", "--browser", browser, "-")
	piped.Stdin = strings.NewReader(saved)
	if got := finish(t, piped).expect(t, 0).stdout; got != want {
		t.Errorf("from standard input it printed %q", got)
	}
	written := finish(t, boardshot(t, "fix", "-w", "--browser", browser, path)).expect(t, 0)
	if written.stdout != "" || contentOf(path) != want {
		t.Errorf("with -w it printed %q, and the file holds %q", written.stdout, contentOf(path))
	}
	first := must(os.Stat(path))
	finish(t, boardshot(t, "fix", "-w", "--browser", browser, path)).expect(t, 0, "nothing was changed")
	if !os.SameFile(first, must(os.Stat(path))) {
		t.Error("a clean file was written again")
	}
}

func TestFixExitsByWhatRemains(t *testing.T) {
	t.Parallel()
	saved := strings.Replace(clippedBoard, "}]", `},{"id":"photo","type":"image","x":0,"y":300,"width":200,"height":100}]`, 1)
	path := writeFile(t, saved)
	finish(t, boardshot(t, "fix", "-w", "--chromium", "/no/such/chromium", path)).expect(t, exitBrowser, "/no/such/chromium")
	if contentOf(path) != saved {
		t.Error("the file changed with no browser")
	}
	finish(t, boardshot(t, "fix", "-w", "--browser", shotstest.Sibling(t), path)).
		expect(t, exitFail, "fixed    clipped:title", "broken-image:photo", "no fix: it needs another picture")
	if contentOf(path) == saved {
		t.Error("what could be fixed was not written")
	}
}

// scripted answers each look with the next report.
type scripted []*shots.Report

func (s *scripted) Check(context.Context, shots.Subject) (*shots.Report, error) {
	report := (*s)[0]
	*s = (*s)[1:]
	return report, nil
}

func TestFixGoesOnOnlyWhileTheBoardGetsBetter(t *testing.T) {
	t.Parallel()
	look := func(faults int, key string, value int) *shots.Report {
		report := &shots.Report{Patch: []boards.Op{{Op: "update", ID: "title", Set: map[string]any{key: value}}}}
		for range faults {
			report.Findings = append(report.Findings, shots.Finding{Severity: shots.Error})
		}
		return report
	}
	for name, c := range map[string]struct {
		looks           scripted
		width, fontSize float64
	}{
		"a patch that does not help": {scripted{look(3, "width", 300), look(2, "width", 400), look(1, "width", 500), look(1, "x", 1)}, 400, 32},
		"type is shrunk only once":   {scripted{look(2, "fontSize", 23), look(1, "fontSize", 17), look(0, "x", 1), look(0, "x", 1)}, 260, 23},
	} {
		_, after, err := repairFile(t.Context(), &studio{}, &c.looks, writeFile(t, clippedBoard))
		if err != nil {
			t.Fatal(err)
		}
		if title := after.board.Element("title"); title.Width != c.width || title.FontSize != c.fontSize {
			t.Errorf("%s: got %s", name, after.data)
		}
	}
}

func TestEveryCommandCanSwitchACheckOff(t *testing.T) {
	t.Parallel()
	browser, path := shotstest.Sibling(t), writeFile(t, clippedBoard)
	for _, args := range [][]string{{"check", path}, {"shot", path, "-o", "out.jpg"}, {"fix", "-w", path}} {
		finish(t, boardshot(t, append(args, "--browser", browser, "--disable-check", "contrast, Clipped")...)).expect(t, 0, "pass, no findings")
		finish(t, boardshot(t, append(args, "--disable-check", "cliped")...)).expect(t, exitUsage, `"cliped"`, "clipped, covered")
	}
	if contentOf(path) != clippedBoard {
		t.Error("a finding that is switched off was fixed")
	}
	fromEnvironment := boardshot(t, "check", path, "--browser", browser)
	fromEnvironment.Env = append(fromEnvironment.Env, "BOARDSHOT_DISABLE_CHECK=contrast,clipped,")
	finish(t, fromEnvironment).expect(t, 0, "pass")

	finish(t, boardshot(t, "serve", "--listen", "127.0.0.1:0", "--disable-check", "cliped")).expect(t, exitUsage, `"cliped"`)
	sidecar := serveBakery(t, "--browser", browser, "--disable-check", "clipped")
	mustSay(t, sidecar.admin(t, "POST", "/v1/boards/bakery/checks", "{}"), `"verdict":"pass"`)
}
