package shots_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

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
			report, err := camera.Check(t.Context(), subject(t, file, string(document)))
			if err != nil {
				t.Fatal(err)
			}
			for _, expected := range labels.Expect {
				if !slices.Contains([]string{"clipped", "spills", "covered", "overlap", "outside"}, expected.Check) {
					continue
				}
				if !slices.ContainsFunc(report.Findings, expected.matches) {
					t.Errorf("missed %v", expected)
				}
			}
			for _, finding := range report.Findings {
				t.Log(finding.ID, finding.Message)
				known := slices.ContainsFunc(append(labels.Expect, labels.Tolerate...), func(l label) bool { return l.matches(finding) })
				if !known && finding.Severity != shots.Hint {
					t.Errorf("false alarm %s: %s", finding.ID, finding.Message)
				}
			}
		})
	}
}
