package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func TestBesideTheExampleApp(t *testing.T) {
	t.Parallel()
	const credential = "the-apps-own-token"
	program := filepath.Join(t.TempDir(), "app")
	if output, err := exec.Command("go", "build", "-o", program, repositoryFile("examples/app")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	cmd := command(t, program, "-listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, "APP_TOKEN="+credential)
	app := sidecar{process: start(t, cmd)}
	app.url = app.await(t, `(http://\S+)/b/wall`)

	browser := shotstest.Sibling(t)
	flags := []string{"--source", app.url + "/api/boards/{board}", "--source-map", repositoryFile("examples/app/fields.json"),
		"--theme", repositoryFile("examples/app/theme"), "--browser", browser}
	finish(t, boardshot(t, append([]string{"doctor", "--board", "wall"}, flags...)...)).expect(t, exitFail, "FAIL  source", "401")
	withCredential := func(args ...string) *exec.Cmd {
		cmd := boardshot(t, append(args, flags...)...)
		cmd.Env = append(cmd.Env, "BOARDSHOT_SOURCE_HEADER=Authorization: Bearer "+credential, "BOARDSHOT_ADMIN_TOKEN="+adminToken)
		return cmd
	}
	finish(t, withCredential("doctor", "--board", "wall")).expect(t, exitOK, "elements: 4")
	mirror := startSidecar(t, withCredential("serve", "--listen", "127.0.0.1:0"))
	live := serve(t, "--page", app.url+"/b/{board}", "--error-window", "0", "--browser", browser)
	look := func(s sidecar) (report shots.Report) {
		if err := json.Unmarshal([]byte(s.admin(t, "POST", "/v1/boards/wall/shots", "")), &report); err != nil {
			t.Fatal(err)
		}
		return report
	}

	mirrored, own := look(mirror), look(live)
	if len(mirrored.Findings) != 1 || len(own.Findings) != 1 || mirrored.Findings[0].ID != "clipped:oven" ||
		mirrored.Findings[0].Message != own.Findings[0].Message {
		t.Fatalf("the mirror has %+v, the app's own page %+v", mirrored.Findings, own.Findings)
	}
	patch := string(must(json.Marshal(mirrored.SourcePatch)))
	mustSay(t, patch, `"h":`)
	if status, answer, err := app.send(credential, "PATCH", "/api/boards/wall", strings.NewReader(patch)); status != 204 {
		t.Fatal(status, answer, err)
	}
	for _, s := range []sidecar{mirror, live} {
		if report := look(s); report.Verdict != shots.Pass || report.Version != 2 {
			t.Errorf("after the patch: %+v", report)
		}
	}
	if strings.Contains(mirror.output(), credential) {
		t.Error("the log holds the credential")
	}
}

func TestOneLineGivesAnAgentEyesOnItsFolder(t *testing.T) {
	t.Parallel()
	file := writeFile(t, contentOf(repositoryFile("examples/bakery.json")))
	cmd := boardshot(t, "mcp", "--dir", ".", "--shots", "1", "--chromium", shotstest.Chromium(t))
	cmd.Dir = filepath.Dir(file)
	mustSay(t, connect(t, cmd).look(t, `{"board":"./`+filepath.Base(file)+`"}`).text, "clipped:title", "Shots left: 0 of 1")
	finish(t, boardshot(t, "mcp", "--dir", file)).expect(t, exitUsage, "--dir must name a folder")
}
