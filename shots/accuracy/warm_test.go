package accuracy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"

	"boardshot/boards"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func randomEdit(random *rand.Rand, board *boards.Board, step int) boards.Op {
	e := board.Elements[random.IntN(len(board.Elements))]
	near := func(value float64) float64 { return max(8, value+float64(random.IntN(321)-160)/4) }
	sets := []map[string]any{
		{"text": strings.Repeat("Rye 麦 ", random.IntN(12))}, {"text": fmt.Sprint("Step ", step)},
		{"x": near(e.X), "y": near(e.Y)}, {"width": near(e.Width)}, {"height": nil}, {"z": random.IntN(5) - 2},
		{"rotation": random.IntN(90) - 45}, {"fill": "#27325c"}, {"opacity": 0.5}, {"fontSize": 10 + random.IntN(40), "overflow": "visible"},
		{"allow": []string{"clipped", "overlap"}}, {"clip": true},
	}
	switch pick := random.IntN(len(sets) + 2); pick {
	case len(sets):
		return boards.Op{Op: "remove", ID: e.ID}
	case len(sets) + 1:
		added, _ := json.Marshal(map[string]any{"id": fmt.Sprint("new", step), "type": "sticky", "x": near(e.X), "y": near(e.Y), "text": "New"})
		return boards.Op{Op: "add", Element: added}
	default:
		return boards.Op{Op: "update", ID: e.ID, Set: sets[pick]}
	}
}

func TestAPatchedTabGivesWhatAFreshOneDoes(t *testing.T) {
	var cameras [2]*shots.Camera
	for i := range cameras {
		camera, err := shots.NewCamera(shots.Config{Chromium: shotstest.Chromium(t), Tabs: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer camera.Close()
		cameras[i] = camera
	}
	var pictures, identical int
	for seed := range setting(t, "WARM_BOARDS", "8") {
		board, err := generate(seed)
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for step := 0; step < 8 && err == nil; step++ {
			request := shots.Request{Format: []string{"jpeg", "png"}[step/7]}
			var results [2]*shots.Result
			// Under a name that it has not seen, the second camera starts from an empty stage.
			for i, name := range []string{"warm", fmt.Sprint(seed, step)} {
				if results[i], err = cameras[i].Shoot(t.Context(), shots.Subject{Name: name, Board: board}, request); err != nil {
					t.Fatal(err)
				}
				results[i].Report.Board = ""
			}
			if diff := cmp.Diff(results[1].Report, results[0].Report, cmp.AllowUnexported(shots.Finding{})); diff != "" {
				t.Errorf("seed %d, step %d: the reports differ: %s", seed, step, diff)
			}
			// In a tile that it had no cause to raster again, Chromium may keep other antialiasing. A JPEG spreads that.
			if gap := widestGap(t, results[0].Image, results[1].Image); gap > 16 {
				t.Errorf("seed %d, step %d: the pictures differ by %d of 255", seed, step, gap)
			}
			if pictures++; bytes.Equal(results[0].Image, results[1].Image) {
				identical++
			}
			board, err = board.Apply([]boards.Op{randomEdit(random, board, step)})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if t.Logf("%d of %d pictures are identical to the byte", identical, pictures); identical < pictures*9/10 {
		t.Error("too few")
	}
	if count := retouches(t, cameras[0]); count < 8 {
		t.Errorf("only %d pictures were retouched, so this shows little", count)
	}
}

func widestGap(t *testing.T, a, b []byte) (gap uint32) {
	if bytes.Equal(a, b) {
		return 0
	}
	one, _, errOne := image.Decode(bytes.NewReader(a))
	other, _, errOther := image.Decode(bytes.NewReader(b))
	if errOne != nil || errOther != nil || one.Bounds() != other.Bounds() {
		t.Fatal("the pictures cannot be compared", errOne, errOther)
	}
	for i := range one.Bounds().Dx() * one.Bounds().Dy() {
		x, y := i%one.Bounds().Dx(), i/one.Bounds().Dx()
		_, u, _, _ := one.At(x, y).RGBA()
		_, v, _, _ := other.At(x, y).RGBA()
		gap = max(gap, (max(u, v)-min(u, v))>>8)
	}
	return gap
}

func retouches(t *testing.T, camera *shots.Camera) (count uint64) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(camera.Metrics())
	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if labels := metric.GetLabel(); len(labels) == 1 && labels[0].GetValue() == "retouch" {
				count += metric.GetHistogram().GetSampleCount()
			}
		}
	}
	return count
}
