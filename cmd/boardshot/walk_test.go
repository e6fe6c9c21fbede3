package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"boardshot/shots/shotstest"
)

const (
	cleanCanvas  = `{"nodes":[{"id":"a","type":"text","x":0,"y":0,"width":250,"height":60,"text":"Order flour"}]}`
	warningBoard = `{"elements":[{"id":"a","type":"sticky","x":0,"y":0,"width":200,"height":140,"text":"Order flour"},
		{"id":"line","type":"connector","from":"a","to":"gone"}]}`
)

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAFolderStandsForItsBoards(t *testing.T) {
	t.Parallel()
	folder := writeTree(t, map[string]string{
		"a.canvas": "", "b/图 1.CANVAS": cleanCanvas, "bom.json": "\ufeff" + strings.Replace(cleanBoard, "elements", "Elements", 1),
		"canvas.json": cleanCanvas, "cut.json": cleanBoard[:40], "empty.json": `{"elements":[]}`,
		"excalidraw.json": `{"type":"excalidraw","elements":[{"type":"text"}]}`,

		"package.json": `{"name":"app"}`, "tsconfig.json": "{\n// strict\n\"include\": [\"src\"],}", "list.json": "[1]", "blank.json": "",
		"graph.json": `{"nodes":[{"id":"a"}],"links":[]}`, "chemistry.json": `{"elements":["H","He"]}`,
		".trash/old.canvas": "", "node_modules/x/a.canvas": "", "notes.md": "",
	})
	if err := errors.Join(syscall.Mkfifo(filepath.Join(folder, "pipe.canvas"), 0o644), os.Symlink(".", filepath.Join(folder, "loop")),
		os.Symlink(writeFile(t, cleanCanvas), filepath.Join(folder, "outside.canvas"))); err != nil {
		t.Fatal(err)
	}
	list := listSubjects(t.Context(), []string{"-", folder, "-"})
	var got []string
	for _, subject := range list.subjects {
		name := strings.TrimPrefix(subject.name(), folder+"/")
		if _, is := subject.(refused); is {
			name += " refused"
		}
		got = append(got, name)
	}
	want := []string{"-", "a.canvas", "b/图 1.CANVAS", "bom.json", "canvas.json", "cut.json", "empty.json", "excalidraw.json",
		"outside.canvas refused", "pipe.canvas refused", "- refused"}
	if diff := cmp.Diff(want, got); diff != "" || list.skipped != 6 {
		t.Errorf("skipped %d\n%s", list.skipped, diff)
	}
}

func TestCheckGoesThroughAFolderAndSumsUp(t *testing.T) {
	t.Parallel()
	browser := shotstest.Sibling(t)
	cmd := boardshot(t, "check", "--browser", browser, ".")
	cmd.Dir = writeTree(t, map[string]string{
		"a.json": clippedBoard, "b.canvas": "{", "c/d.canvas": cleanCanvas, "e.json": warningBoard, "package.json": `{"name":"app"}`,
	})
	result := finish(t, cmd).expect(t, exitUsage)
	var got []string
	for line := range strings.Lines(result.stdout) {
		if !strings.HasPrefix(line, " ") {
			got = append(got, strings.TrimSpace(line))
		}
	}
	want := []string{"a.json: fail, 1 finding", "c/d.canvas: pass, no findings", "e.json: warn, 1 finding",
		"4 boards: 1 pass, 1 warn, 1 fail, 1 not checked. Skipped 1 other .json file."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !strings.HasPrefix(result.stderr, "boardshot: b.canvas: ") || strings.Count(result.stderr, "\n") != 1 || strings.Contains(result.stderr, "\x1b") {
		t.Errorf("off a terminal, stderr holds %q", result.stderr)
	}
}

func TestFailOnLowersTheBar(t *testing.T) {
	t.Parallel()
	browser := shotstest.Sibling(t)
	warning, hint := writeFile(t, warningBoard), writeFile(t, strings.Replace(cleanBoard, "sticky", "gadget", 1))
	finish(t, boardshot(t, "check", "--browser", browser, warning, hint)).expect(t, 0, "dangling", "unknown-type")
	finish(t, boardshot(t, "check", "--browser", browser, "--fail-on", "warning", warning)).expect(t, 1, "Failed by --fail-on warning")
	finish(t, boardshot(t, "check", "--browser", browser, "--fail-on", "warning", hint)).expect(t, 0)
	finish(t, boardshot(t, "check", "--browser", browser, "--fail-on", "hint", hint)).expect(t, 1)
}
