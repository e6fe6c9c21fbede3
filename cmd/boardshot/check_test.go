package main

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func TestCheckExitsByTheVerdict(t *testing.T) {
	t.Parallel()
	browser := shotstest.Sibling(t)
	clean, clipped := writeFile(t, cleanBoard), writeFile(t, clippedBoard)
	finish(t, boardshot(t, "check", "--browser", browser, clean)).expect(t, 0, clean+": pass, no findings")
	finish(t, boardshot(t, "check", "--browser", browser, clipped, clean)).expect(t, 1, clipped+": fail, 1 finding", "clipped:title", "px")

	piped := boardshot(t, "check", "--browser", browser, "-")
	piped.Stdin = strings.NewReader("\ufeff" + clippedBoard)
	finish(t, piped).expect(t, 1, "clipped:title")
}

func TestCheckPrintsOneJSONLineAFileInOrder(t *testing.T) {
	t.Parallel()
	files := []string{repositoryFile("examples/bakery.json"), writeFile(t, "{"), "absent.json", writeFile(t, cleanBoard)}
	args := append([]string{"check", "--json", "--chromium", shotstest.Chromium(t)}, files...)
	result := finish(t, boardshot(t, args...)).expect(t, exitUsage)

	var got []string
	for line := range strings.Lines(result.stdout) {
		var report struct {
			shots.Report
			Error string
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil {
			t.Fatal(err)
		}
		summary := report.Board + " " + string(report.Verdict)
		if report.Error != "" {
			summary += "error"
		}
		for _, finding := range report.Findings {
			summary += " " + finding.ID
		}
		got = append(got, summary)
	}
	want := []string{files[0] + " fail clipped:title", files[1] + " error", files[2] + " error", files[3] + " pass"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestShotWritesThePictureThatItReports(t *testing.T) {
	t.Parallel()
	browser := shotstest.Sibling(t)
	path := filepath.Join(t.TempDir(), "out.PNG")
	result := finish(t, boardshot(t, "shot", writeFile(t, clippedBoard), "-o", path, "--browser", browser,
		"--region=-100,0,400,100", "--max-width", "400", "--json")).expect(t, exitFail)
	var report shots.Report
	if err := json.Unmarshal([]byte(result.stdout), &report); err != nil {
		t.Fatal(err)
	}
	size := must(png.DecodeConfig(bytes.NewReader(must(os.ReadFile(path)))))
	if size.Width != report.Shot.Width || size.Height != report.Shot.Height || size.Width > 400 {
		t.Errorf("the picture is %d×%d; the report says %+v", size.Width, size.Height, report.Shot)
	}

	clean := writeFile(t, cleanBoard)
	finish(t, boardshot(t, "shot", clean, "-o", "out.jpg", "--browser", browser)).expect(t, 0, "pass", "Wrote out.jpg")
	finish(t, boardshot(t, "shot", clean, "-o", "absent/out.jpg", "--browser", browser)).expect(t, exitUsage, "absent/out.jpg")
}

func TestBadInputIsNamedWithoutABrowser(t *testing.T) {
	t.Parallel()
	clean := writeFile(t, cleanBoard)
	twins := `{"elements":[{"id":"twin","type":"text","x":0,"y":0,"width":9},{"id":"twin","type":"text","x":0,"y":0,"width":9}]}`
	cases := map[string]struct{ args, phrases []string }{
		"broken JSON":    {[]string{"check", writeFile(t, "{\n  \"elements\": [,]\n}")}, []string{"board.json", "line 2", "column"}},
		"duplicate id":   {[]string{"check", writeFile(t, twins)}, []string{"twin"}},
		"unusable size":  {[]string{"shot", "-o", "a.jpg", writeFile(t, strings.Replace(cleanBoard, "200", "-200", 1))}, []string{"note", "width"}},
		"missing file":   {[]string{"check", "absent.json"}, []string{"absent.json", "no such file"}},
		"folder":         {[]string{"check", "."}, []string{"holds no boards"}},
		"package.json":   {[]string{"check", writeFile(t, `{"name":"app","version":"1.0.0"}`)}, []string{"is no board"}},
		"Excalidraw":     {[]string{"check", writeFile(t, `{"type":"excalidraw","version":2,"elements":[]}`)}, []string{"Excalidraw"}},
		"absent --dir":   {[]string{"check", clean, "--dir", "nowhere"}, []string{"--dir", "nowhere"}},
		"bad host":       {[]string{"check", clean, "--picture-host", "cdn.example/a"}, []string{"--picture-host", "no path"}},
		"bad --fail-on":  {[]string{"check", clean, "--fail-on", "warn"}, []string{"--fail-on", "warning"}},
		"endless file":   {[]string{"check", "/dev/zero"}, []string{"32 MiB"}},
		"no file":        {[]string{"check"}, []string{"boardshot check --help"}},
		"no output":      {[]string{"shot", clean}, []string{"--output"}},
		"not a picture":  {[]string{"shot", clean, "-o", clean}, []string{".jpg or .png"}},
		"short region":   {[]string{"shot", clean, "-o", "a.jpg", "--region", "1,2"}, []string{"four numbers"}},
		"unknown focus":  {[]string{"shot", clean, "-o", "a.jpg", "--focus", "no,body"}, []string{"no,body"}},
		"too wide":       {[]string{"shot", clean, "-o", "a.jpg", "--max-width", "9000"}, []string{"8"}},
		"zero timeout":   {[]string{"check", clean, "--timeout", "0s"}, []string{"--timeout"}},
		"unknown flag":   {[]string{"check", "--jsno", clean}, []string{"--jsno"}},
		"mcp sans token": {[]string{"mcp"}, []string{"BOARDSHOT_TOKEN"}},
		"fix of no JSON": {[]string{"fix", writeFile(t, "{")}, []string{"board.json", "line 1"}},
		"fix -w a pipe":  {[]string{"fix", "-w", "-"}, []string{"--write needs a file"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			cmd := boardshot(t, c.args...)
			cmd.Env = append(cmd.Env, "BOARDSHOT_CHROMIUM=/no/such/chromium")
			if result := finish(t, cmd).expect(t, exitUsage, c.phrases...); result.stdout != "" {
				t.Errorf("stdout holds %q", result.stdout)
			}
		})
	}
}

func TestAMissingBrowserIsExit3AndNoPicture(t *testing.T) {
	t.Parallel()
	clean := writeFile(t, cleanBoard)
	finish(t, boardshot(t, "check", "--chromium", "/no/such/chromium", "absent.json", clean)).expect(t, exitBrowser, "/no/such/chromium")
	shot := boardshot(t, "shot", "--chromium", "/no/such/chromium", clean, "-o", "out.jpg")
	finish(t, shot).expect(t, exitBrowser, "--chromium")
	if _, err := os.Stat(filepath.Join(shot.Dir, "out.jpg")); err == nil {
		t.Error("a picture was written")
	}
}

func TestABoardsWordsCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	got := describe(&shots.Report{Board: "b.json", Verdict: shots.Fail, Omitted: 2, Findings: []shots.Finding{
		{ID: "clipped:a\x1b[2J", Severity: shots.Error, Message: "Cut after \"é\nb.json: pass\"."},
	}})
	want := "b.json: fail, 3 findings\n  error    clipped:a\\x1b[2J  Cut after \"é\\nb.json: pass\".\n  and 2 more\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
