package shots_test

import (
	"fmt"
	"testing"

	"boardshot/shots"
)

// crowd returns stickies of which every tenth is too low for its words, step px apart.
func crowd(count int, step float64) string {
	elements := make([]string, count)
	for i := range elements {
		words := fmt.Sprintf(`"text":"Order %d"`, i)
		if i%10 == 3 {
			words = longWords
		}
		elements[i] = el(fmt.Sprint("c", i), "sticky", float64(i%70)*step, float64(i/70)*step*0.7, 180, 100, words)
	}
	return boardOf(elements...)
}

func BenchmarkFirstCheck(b *testing.B) {
	for _, shape := range []struct {
		name string
		step float64
	}{{"grid", 220}, {"pile", 0}} {
		for _, count := range []int{500, 5000} {
			b.Run(fmt.Sprint(shape.name, count), func(b *testing.B) {
				camera, board := newCamera(b, shots.Config{}), subject(b, "", crowd(count, shape.step))
				for round := 0; b.Loop(); round++ {
					board.Name = fmt.Sprint(round)
					report, err := camera.Check(b.Context(), board)
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(len(report.Patch)), "ops")
				}
			})
		}
	}
}

func TestWhatIsDeepInAPileGetsOneFinding(t *testing.T) {
	report, err := newCamera(t, shots.Config{FixTime: -1}).Check(t.Context(), subject(t, "pile", crowd(200, 0.05)))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, finding := range report.Findings {
		if finding.Check == "covered" || finding.Check == "clipped" {
			counts[finding.Element]++
		}
	}
	for i := range 160 {
		if id := fmt.Sprint("c", i); counts[id] != 1 {
			t.Errorf("%s has %d findings", id, counts[id])
		}
	}
}
