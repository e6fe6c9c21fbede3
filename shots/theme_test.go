package shots_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots"
)

func cameraIn(t *testing.T, theme string) *shots.Camera {
	t.Helper()
	renderer, err := render.New(render.Config{Theme: theme})
	if err != nil {
		t.Fatal(err)
	}
	return newCamera(t, shots.Config{Renderer: renderer})
}

// themed returns a camera whose theme has these files, and a font in fonts/wide.ttf.
func themed(t *testing.T, files map[string]string) *shots.Camera {
	t.Helper()
	folder := t.TempDir()
	files["fonts/wide.ttf"] = string(liberationmonoregular.TTF)
	for name, content := range files {
		file := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", file)
		}
	}
	return cameraIn(t, folder)
}

func wantFaults(t *testing.T, camera *shots.Camera, document string, want ...string) *shots.Report {
	t.Helper()
	report, err := camera.Check(t.Context(), subject(t, "b", document))
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(slices.Values(faults(report))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %v, want %v: %+v", got, want, report.Findings)
	}
	return report
}

// wantAllFixed checks the patched board under another name, and so on a fresh stage.
func wantAllFixed(t *testing.T, camera *shots.Camera, document string) {
	t.Helper()
	after, report := patched(t, camera, document)
	verifyFixes(t, camera, subject(t, "b", document), report)
	if again, err := camera.Check(t.Context(), shots.Subject{Name: "fresh", Board: after}); err != nil || len(faults(again)) > 0 {
		t.Errorf("after %v: %+v, %v", report.Patch, again, err)
	}
}

func TestAForeignThemeGetsTrueFindingsAndFixes(t *testing.T) {
	camera := themed(t, map[string]string{
		"board.css": `@font-face { font-family: Wide; src: url(fonts/wide.ttf); font-display: optional }
			* { margin: 0; transition: all 9s } body { margin: 30px; display: grid; font: 15px/2 Wide; background: #102030; color: #eee }
			@keyframes arrive { from { opacity: 0; translate: 0 90px } }
			.kb { animation: arrive 9s both; transform: rotate(-1deg) }
			.kb-card { box-sizing: border-box; display: flex; flex-direction: column; height: 100%; padding: 36px; border: 5px solid teal; border-radius: 20px; background: var(--fill, #203850) }
			.kb-body { min-height: 0; overflow: hidden; text-transform: uppercase; letter-spacing: 1px }
			.kb-tag { position: absolute; bottom: 100%; margin-bottom: 80px }`,
		"task.html": `<article class="kb" data-element="{{.ID}}" style="{{.Style}}">
			{{with .Keys.tag}}<b class="kb-tag">{{.}}</b>{{end}}<div class="kb-card"><div class="kb-body"><p>{{.Text}}</p></div></div></article>`,
	})
	document := boardOf(
		el("fits", "task", 0, 0, 300, 130, `"text":"Order flour","tag":"urgent"`),
		el("tall", "task", 400, 0, 300, 130, longWords, `"tag":"late"`),
		el("pale", "task", 0, 300, 300, 130, `"text":"Menu","fill":"#ddd"`),
		el("bare", "text", 0, 500, 300, 40, `"text":"Light on the body"`),
		el("dim", "text", 400, 500, 300, 40, `"text":"Dark on the body","color":"#222"`),
		link("way", "fits", "pale"))
	report := wantFaults(t, camera, document, "clipped:tall", "contrast:pale", "contrast:dim")
	if len(report.Findings) != 3 {
		t.Errorf("a type with a template is known: %+v", report.Findings)
	}
	wantAllFixed(t, camera, document)
	shot := shoot(t, camera, subject(t, "b", document), shots.Request{Format: "png"})
	if shot.Report.Shot.View.Y > -110 {
		t.Errorf("the tag is out of view: %v", shot.Report.Shot.View)
	}
	if got := colorAt(t, shot, geom.Point{X: 20, Y: 65}); got != (color.NRGBA{0x20, 0x38, 0x50, 0xff}) {
		t.Errorf("the card is %v", got)
	}
}

func TestAFontThatDoesNotLoadIsUnmeasured(t *testing.T) {
	face := func(family, more string) string { return "@font-face { font-family: " + family + "; " + more + " }\n" }
	camera := themed(t, map[string]string{
		"junk.woff2": "no font",
		"app.css": face("Gone", "src: url(gone.woff2)") + face("Junk", "src: url(junk.woff2)") + face("Rooted", "src: url(/fonts/wide.ttf)") +
			face("Remote", "src: url(https://fonts.invalid/a.woff2)") + face("Wide", "src: url(fonts/wide.ttf)") + face("Wide", "font-weight: 700; src: url(bold.ttf)"),
	})
	var elements []string
	for i, font := range []string{"Gone", "Junk", "Rooted", "Remote", "Wide", "sans"} {
		elements = append(elements, el(font, "text", 0, float64(60*i), 200, 40, `"text":"Menu","font":"`+font+`"`))
	}
	document := boardOf(append(elements, el("bold", "text", 300, 0, 200, 40, `"text":"Menu","font":"Wide","fontWeight":700`))...)
	report := wantFaults(t, camera, document, "unmeasured:Gone", "unmeasured:Junk", "unmeasured:Rooted", "unmeasured:Remote", "unmeasured:bold")
	if !strings.Contains(report.Findings[0].Message, `"Gone"`) {
		t.Errorf("the font is not named: %s", report.Findings[0].Message)
	}
	for _, address := range []string{"https://fonts.invalid/css", "gone.css"} {
		camera = themed(t, map[string]string{"empty.css": "", "app.css": `@import url("` + address + `"); body { font-family: "Not Here", sans-serif }`})
		wantFaults(t, camera, boardOf(el("a", "text", 0, 0, 200, 40, `"text":"Menu"`), el("b", "text", 0, 60, 200, 40, `"text":"Menu","font":"mono"`)), "unmeasured:a")
	}
}

func TestGradientsPicturesAndPseudoElementsAreJudged(t *testing.T) {
	camera := themed(t, map[string]string{
		"night.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#111"/></svg>`,
		"app.css": `.stage { background: radial-gradient(#fff 1px, #000 1.4px) 0 0 / 24px 24px }
			.sticky { background: linear-gradient(to right, #fff 50%, #111 50%) }
			[data-element=photo] { background: #fff url(night.svg) } [data-element=gone] { background: url(gone.png) }
			[data-element=plate]::before { content: ""; position: absolute; inset: 0 40% 0 0; background: #111 }
			[data-element=filtered] { filter: invert(1) }`,
	})
	var elements []string
	for i, id := range []string{"left", "photo", "gone", "plate", "filtered", "hider"} {
		elements = append(elements, el(id, "sticky", 0, float64(100*i), 300, 60, `"text":"Menu"`))
	}
	document := boardOf(append(elements,
		el("right", "sticky", 400, 0, 300, 60, `"text":"Menu","align":"end"`),
		el("white", "text", 400, 100, 200, 40, `"text":"Menu","color":"#fff"`),
		el("dark", "text", 400, 200, 200, 40, `"text":"Menu"`),
		el("hidden", "text", 160, 510, 100, 30, `"text":"Menu","color":"#fff","z":-1`))...)
	wantFaults(t, camera, document, "contrast:right", "contrast:photo", "unmeasured:gone", "contrast:plate", "unmeasured:filtered", "contrast:dark", "covered:hidden:hider")
}

func TestAThemeDoesNotFollowThePicturesSize(t *testing.T) {
	camera := themed(t, map[string]string{"app.css": `.sticky { background: #0f0; border-left: 2vw solid #00f }
		@media (max-width: 1400px) { .sticky { background: #f00; font-size: 90px } }`})
	document := boardOf(el("a", "sticky", 0, 0, 200, 100, `"text":"Menu"`))
	shot := shoot(t, camera, subject(t, "b", document), shots.Request{Format: "png", MaxWidth: 280})
	edge, card := colorAt(t, shot, geom.Point{X: 25, Y: 80}), colorAt(t, shot, geom.Point{X: 33, Y: 80})
	if edge != (color.NRGBA{0, 0, 255, 255}) || card != (color.NRGBA{0, 255, 0, 255}) || len(shot.Report.Findings) > 0 {
		t.Errorf("the edge is %v and the card %v: %+v", edge, card, shot.Report.Findings)
	}
}

func TestAThemeThatStylesByPlaceIsMeasuredInPlace(t *testing.T) {
	for _, selector := range []string{".sticky:nth-child(2n)", ".sticky + .sticky", "[data-element]:not(:first-child)"} {
		camera := themed(t, map[string]string{"app.css": selector + ` { font-size: 40px }`})
		a, b := el("a", "sticky", 0, 0, 220, 60, `"text":"Order more flour"`), el("b", "sticky", 600, 0, 220, 60, `"text":"Order more flour"`)
		wantFaults(t, camera, boardOf(a, b), "clipped:b")
		wantFaults(t, camera, boardOf(b, a), "clipped:a")
		wantAllFixed(t, camera, boardOf(b, a))
	}
}

func TestDefaultWordsAreReadableInTheDarkTheme(t *testing.T) {
	camera := cameraIn(t, "dark")
	fills := []string{"", "#fff", "#fde68a", "#000", "#1e3a8a", "#777", "#757575", "#e11d48", "transparent", "rgba(255,255,255,0.15)", "rgba(255,255,255,0.8)"}
	var elements []string
	for row, fill := range fills {
		y, words := float64(200*row), `"text":"Menu"`
		if fill != "" {
			words += `,"fill":"` + fill + `"`
		}
		for column, kind := range []string{boards.Sticky, boards.Text, boards.Shape, boards.Frame, "other"} {
			elements = append(elements, el(kind+fill, kind, float64(400*column), y, 160, 100, words))
		}
		elements = append(elements, el("diamond"+fill, boards.Shape, 2000, y, 160, 100, words, `"shape":"diamond"`),
			link("link"+fill, "sticky"+fill, "text"+fill, words))
	}
	for _, background := range []string{"", `"background":"#fff",`, `"background":"#cbd5e1",`, `"background":"#000",`} {
		wantFaults(t, camera, fmt.Sprintf("{%s%s", background, boardOf(elements...)[1:]))
	}
	wantFaults(t, camera, boardOf(el("a", "text", 0, 0, 200, 40, `"text":"Menu","color":"#222"`)), "contrast:a")
	if camera.Configuration() == cameraIn(t, "light").Configuration() {
		t.Error("the dark theme shares its verdicts with the light one")
	}
}
