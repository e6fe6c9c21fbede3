package shots_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/shots"
)

func patched(t *testing.T, camera *shots.Camera, document string) (*boards.Board, *shots.Report) {
	t.Helper()
	board := subject(t, "b", document)
	report, err := camera.Check(t.Context(), board)
	if err != nil {
		t.Fatal(err)
	}
	for _, op := range report.Patch {
		for key := range op.Set {
			if op.Op != "update" || slices.Contains([]string{"text", "markdown", "allow", "overflow", "clip", "frame"}, key) {
				t.Errorf("%v rewords or hides", op)
			}
		}
	}
	after, err := board.Board.Apply(report.Patch)
	if err != nil {
		t.Fatal(err)
	}
	return after, report
}

func TestGrowingKeepsRowsAndGrowsTheFrame(t *testing.T) {
	elements := []string{el("f", "frame", -20, -20, 680, 350, `"text":"Week"`), el("under", "frame", -20, 380, 680, 99, `"text":"Next"`)}
	for i := range 9 {
		words := `"text":"Menu"`
		if i == 1 || i == 5 {
			words = longWords
		}
		elements = append(elements, el(fmt.Sprint("n", i), "sticky", float64(i%3*220), float64(i/3*110), 200, 70, words, `"frame":"f"`))
	}
	camera, document := newCamera(t, shots.Config{}), boardOf(elements...)
	after, report := patched(t, camera, document)
	verifyFixes(t, camera, subject(t, "b", document), report)
	for i := range 9 {
		card, first := after.Element(fmt.Sprint("n", i)), after.Element(fmt.Sprint("n", i/3*3))
		if card.Y != first.Y || card.X != float64(i%3*220) || card.FontSize != 0 || i > 2 && card.Y <= after.Element(fmt.Sprint("n", i-3)).Y {
			t.Errorf("%s left its row or column: %v", card.ID, report.Patch)
		}
	}
}

func TestTypeShrinksLastAndNotBelowItsFloor(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	tight := func(size int) string {
		return `{"width":200,"height":110,` + boardOf(el("a", "sticky", 0, 0, 200, 110, longWords, fmt.Sprint(`"fontSize":`, size)))[1:]
	}
	if after, report := patched(t, camera, tight(20)); after.Element("a").FontSize < 14 || after.Element("a").FontSize >= 20 {
		t.Errorf("with no room the type must shrink: %+v", report)
	}
	if _, report := patched(t, camera, tight(40)); report.Patch != nil || report.Findings[0].Fix != nil || report.Findings[0].NoFix == "" {
		t.Errorf("past the floor there is no fix, and the finding says so: %+v", report)
	}
}

func TestWithNoTimeNothingUnprovenIsOffered(t *testing.T) {
	_, report := patched(t, newCamera(t, shots.Config{FixTime: -1}), boardOf(el("a", "sticky", 0, 0, 99, 40, longWords)))
	if finding := report.Findings[0]; report.Patch != nil || finding.Fix != nil || !strings.Contains(finding.NoFix, "time") {
		t.Errorf("got %+v", report)
	}
}

func TestAPileGivesABoundedReport(t *testing.T) {
	var pile []string
	for i := range 1500 {
		pile = append(pile, el(fmt.Sprint(i), "sticky", float64(i%7), float64(i%5), 200, 100, `"text":"Menu"`))
	}
	_, report := patched(t, newCamera(t, shots.Config{FixTime: 200e6}), boardOf(pile...))
	if len(report.Findings) != 1000 || report.Omitted < 499 || report.Omitted > 1500*16 || report.Findings[999].Check != "covered" {
		t.Errorf("%d findings, %d omitted", len(report.Findings), report.Omitted)
	}
}

func TestWhiteOnAMidToneGetsADeeperFill(t *testing.T) {
	after, report := patched(t, newCamera(t, shots.Config{}), boardOf(el("a", "shape", 0, 0, 200, 80, `"text":"Menu","color":"#fff","fill":"#059669"`)))
	if card := after.Element("a"); card.Color != "#fff" || card.Fill == "#059669" {
		t.Errorf("the patch is %v", report.Patch)
	}
}

func TestAHeadingGrowsAcross(t *testing.T) {
	after, report := patched(t, newCamera(t, shots.Config{}), boardOf(el("a", "text", 0, 0, 220, 44, longWords, `"fontSize":32`)))
	if heading := after.Element("a"); heading.Height > 100 || heading.Width <= 220 {
		t.Errorf("the patch is %v", report.Patch)
	}
}

func TestWordsOnTooManyLayersAreNotPassed(t *testing.T) {
	var pile []string
	for i := range 40 {
		pile = append(pile, el(fmt.Sprint(i), "shape", float64(8*i), float64(8*i), float64(1000-16*i), float64(800-16*i), `"fill":"#000"`))
	}
	_, report := patched(t, newCamera(t, shots.Config{}), boardOf(append(pile, el("a", "text", 400, 380, 100, 30, `"text":"Menu"`))...))
	if got := faults(report); !slices.Contains(got, "unmeasured:a") && !slices.Contains(got, "contrast:a") {
		t.Errorf("got %v", got)
	}
}
