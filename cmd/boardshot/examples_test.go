package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func TestEachCheckHasAnExampleThatGivesItAlone(t *testing.T) {
	t.Parallel()
	refusal := finish(t, boardshot(t, "check", "-", "--disable-check", "?")).expect(t, exitUsage, "the checks are ")
	names := strings.Split(regexp.MustCompile(`the checks are (.*)`).FindStringSubmatch(refusal.stderr)[1], ", ")
	args := []string{"check", "--json", "--browser", shotstest.Sibling(t), "--viewports", "360x200"}
	for _, name := range names {
		args = append(args, must(filepath.Glob(repositoryFile("examples/checks/"+name+".*")))...)
	}
	if files := must(filepath.Glob(repositoryFile("examples/checks/*"))); len(files) != len(names) {
		t.Errorf("there are %d examples of %d checks", len(files), len(names))
	}
	reports := json.NewDecoder(strings.NewReader(finish(t, boardshot(t, args...)).expect(t, exitFail).stdout))
	page := contentOf(repositoryFile("docs/checks.md"))
	for _, name := range names {
		var report shots.Report
		if err := reports.Decode(&report); err != nil {
			t.Fatal(err)
		}
		if len(report.Findings) != 1 || report.Findings[0].Check != name {
			t.Errorf("the example of %s gives %+v", name, report.Findings)
			continue
		}
		pictures := []string{"pictures/checks/" + name + ".png"}
		if report.Findings[0].Fix != nil && report.Findings[0].Fix.CSS == "" {
			pictures = append(pictures, "pictures/checks/"+name+"-fixed.png")
		}
		for _, picture := range pictures {
			if _, err := os.Stat(repositoryFile("docs/" + picture)); err != nil || !strings.Contains(page, picture) {
				t.Errorf("docs/checks.md does not show %s (%v)", picture, err)
			}
		}
	}
}
