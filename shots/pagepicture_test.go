package shots_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots"
)

func TestAPagesPictureShowsWhatItSays(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	card := color.NRGBA{R: 0xff, G: 0xdd, B: 0x88, A: 0xff}
	long := appOf(t, shots.AppConfig{URL: pageAt(t, cutText+`<div id="low" style="position:absolute;left:200px;top:4000px;width:120px;height:60px;background:#fd8"></div>`)})
	canvas := appOf(t, shots.AppConfig{URL: pageAt(t, canvasApp("translate(-100px,70px) scale(2)")), Profile: profileFile(t, canvasProfile)})
	for name, c := range map[string]struct {
		page  shots.Subject
		focus []string
		// corner is the bottom left one of a card.
		corner geom.Point
	}{
		"far down a page":         {long, []string{"low"}, geom.Point{X: 200, Y: 4060}},
		"through its camera":      {canvas, nil, geom.Point{X: 200, Y: 80}},
		"out of its cameras view": {canvas, []string{"cut"}, geom.Point{X: -40, Y: 80}},
	} {
		t.Run(name, func(t *testing.T) {
			result := shoot(t, camera, c.page, shots.Request{Focus: c.focus, Format: "png"})
			for offset, inside := range map[geom.Point]bool{{X: 3, Y: -3}: true, {X: -3, Y: -3}: false, {X: 3, Y: 3}: false} {
				if got := colorAt(t, result, c.corner.Add(offset)); (got == card) != inside {
					t.Errorf("%v from the corner is %v", offset, got)
				}
			}
		})
	}
	t.Run("before any fix, and with marks only on request", func(t *testing.T) {
		page := appOf(t, shots.AppConfig{File: "../examples/pages/trapped.html"})
		plain := shoot(t, camera, page, shots.Request{Format: "png"})
		marked := shoot(t, camera, page, shots.Request{Format: "png", Marks: true, CloseUps: 1})
		f := marked.Report.Findings[0]
		if got := colorAt(t, plain, geom.Point{X: f.Box.X + 4, Y: f.Box.Center().Y}); got != (color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}) || f.Fix == nil {
			t.Errorf("the ribbon shows as %v, and its fix is %v", got, f.Fix)
		}
		if f.Mark != 1 || bytes.Equal(plain.Image, marked.Image) || len(marked.CloseUps) != 1 || !marked.Report.Shot.CloseUps[0].View.Overlaps(f.Spot) {
			t.Errorf("mark %d, close-ups %+v", f.Mark, marked.Report.Shot.CloseUps)
		}
	})
}

func TestLocateAnswersFromAStoredSnapshot(t *testing.T) {
	t.Parallel()
	canvas := appOf(t, shots.AppConfig{URL: pageAt(t, canvasApp("translate(130px,70px) scale(2)")), Profile: profileFile(t, canvasProfile)})
	report := shoot(t, newPageCamera(t), canvas, shots.Request{}).Report
	stored, err := json.Marshal(report.Snapshot)
	if err != nil {
		t.Fatal(err)
	}
	snapshot := subject(t, "board", string(stored))
	if !shots.IsSnapshot(snapshot.Board) {
		t.Fatal("the snapshot is not known for one")
	}
	at := func(x, y float64) shots.Query {
		view := report.Shot.View
		return shots.Query{X: new((x - view.X) / view.Width), Y: new((y - view.Y) / view.Height), Space: "unit"}
	}
	blind := newCamera(t, shots.Config{Chromium: filepath.Join(t.TempDir(), "no-browser")})
	for want, query := range map[string]shots.Query{
		"exact cut": at(0, 70), "exact b a": at(310, 70), "near a": at(198, 50), "none ": at(150, 300), "text b": {Text: "bun"},
	} {
		location, err := blind.Locate(t.Context(), snapshot, report.Shot, query)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(location.Match) + " " + strings.Join(location.Stack, " "); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOurOwnRenderRouteAsAPageGivesTheBoardsFindings(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	renderer, err := render.New(render.Config{})
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"bakery", "checks/clipped", "checks/spills", "checks/covered", "checks/overlap", "checks/contrast", "checks/crossing", "checks/missing-glyphs", "checks/dark-image"}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			document, err := os.ReadFile("../examples/" + name + ".json")
			if err != nil {
				t.Fatal(err)
			}
			board := subject(t, "board", string(document))
			report, err := camera.Check(t.Context(), board)
			if err != nil {
				t.Fatal(err)
			}
			layout, err := camera.Layout(t.Context(), board)
			if err != nil {
				t.Fatal(err)
			}
			wantPage(t, camera, shots.AppConfig{URL: renderRoute(t, renderer, board.Board, layout)}, faults(report)...)
		})
	}
}

func renderRoute(t *testing.T, renderer *render.Renderer, board *boards.Board, layout render.Layout) string {
	t.Helper()
	return site(t, map[string]http.HandlerFunc{
		"/static/": http.StripPrefix("/static", renderer.Files()).ServeHTTP,
		"/render/board": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Security-Policy", render.ContentSecurityPolicy)
			if err := renderer.Page(w, board, render.PageOptions{Layout: layout}); err != nil {
				t.Error(err)
			}
		},
	}) + "/render/{board}"
}

// BenchmarkViewports holds a check in three viewports against one in a single viewport, turn by turn.
func BenchmarkViewports(b *testing.B) {
	camera := newCamera(b, shots.Config{})
	for _, window := range []time.Duration{time.Second, 0} {
		b.Run("error-window="+window.String(), func(b *testing.B) {
			page := appOf(b, shots.AppConfig{File: "../examples/pages/long-url.html", ErrorWindow: window})
			look := func(viewports ...string) time.Duration {
				page.Viewing.Viewports = viewports
				start := time.Now()
				report, err := camera.Check(b.Context(), page)
				if err != nil || len(report.Findings) != 1 || !slices.Equal(report.Findings[0].Viewports, viewports) {
					b.Fatal(report, err)
				}
				return time.Since(start)
			}
			look("1440x900") // starts the browser
			var one, three []time.Duration
			for b.Loop() {
				one, three = append(one, look("1440x900")), append(three, look("1440x900", "768x1024", "375x812"))
			}
			b.ReportMetric(median(one), "one-ms")
			b.ReportMetric(median(three), "three-ms")
			b.ReportMetric(median(three)/median(one), "ratio")
		})
	}
}
