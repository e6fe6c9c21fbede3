package shots_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"boardshot/boards"
	"boardshot/shots"
)

type label struct{ Check, Element string }

func (l label) matches(f shots.Finding) bool {
	return f.Check == l.Check && (f.Element == l.Element || f.Check == "overlap" && f.Other == l.Element)
}

// A case is a board with "expect" (must be found) and "tolerate" (may be). The labels are model-labelled.
func TestEveryCaseGetsExactlyItsFindings(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	files, _ := filepath.Glob("testdata/cases/*.json")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			document, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var labels struct{ Expect, Tolerate []label }
			if err := json.Unmarshal(document, &labels); err != nil {
				t.Fatal(err)
			}
			board := subject(t, file, string(document))
			report, err := camera.Check(t.Context(), board)
			if err != nil {
				t.Fatal(err)
			}
			for _, expected := range labels.Expect {
				if !slices.ContainsFunc(report.Findings, expected.matches) {
					t.Errorf("missed %v", expected)
				}
			}
			for _, finding := range report.Findings {
				t.Log(finding.ID, finding.Message, finding.Fix, finding.NoFix)
				known := slices.ContainsFunc(append(labels.Expect, labels.Tolerate...), func(l label) bool { return l.matches(finding) })
				if !known && finding.Severity != shots.Hint {
					t.Errorf("false alarm %s: %s", finding.ID, finding.Message)
				}
			}
			verifyFixes(t, camera, board, report)
		})
	}
}

// verifyFixes applies each fix alone, and then the patch, and looks again.
func verifyFixes(t *testing.T, camera *shots.Camera, board shots.Subject, report *shots.Report) {
	t.Helper()
	after := func(ops []boards.Op) []string {
		changed, err := board.Board.Apply(ops)
		if err != nil {
			t.Fatal(err)
		}
		again, err := camera.Check(t.Context(), shots.Subject{Name: "fixed", Board: changed})
		if err != nil {
			t.Fatal(err)
		}
		return faults(again)
	}
	beyondLayout := []string{}
	for _, finding := range report.Findings {
		switch {
		case finding.Severity == shots.Hint:
		case slices.Contains([]string{"broken-image", "dark-image", "dangling", "missing-glyphs"}, finding.Check):
			if beyondLayout = append(beyondLayout, finding.ID); finding.Fix != nil || finding.NoFix == "" {
				t.Errorf("%s must say why it has no fix", finding.ID)
			}
		case finding.Fix == nil || !finding.Fix.Proven:
			t.Errorf("%s has no fix: %s", finding.ID, finding.NoFix)
		default:
			for _, id := range after(finding.Fix.Ops) {
				if id == finding.ID || !slices.Contains(faults(report), id) {
					t.Errorf("after the fix for %s there is %s", finding.ID, id)
				}
			}
		}
	}
	if left := after(report.Patch); !slices.Equal(left, beyondLayout) {
		t.Errorf("the patch %v leaves %v", report.Patch, left)
	}
}
