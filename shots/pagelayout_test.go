package shots_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"boardshot/boards/geom"
	"boardshot/shots"
)

const (
	tooLong = `style="width:60px;overflow:hidden;white-space:nowrap">Two sourdough loaves and a bun`
	cutText = `<p id="cut" ` + tooLong + `</p>`
)

func TestAPageIsJudgedAsAPersonSeesIt(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	rows := strings.Repeat(`<p>A loaf of rye <button>Add</button></p>`, 40)
	shadow := func(inner string) string {
		return `<div id="host"><template shadowrootmode="open">` + inner + `</template><b>Slotted words</b></div>`
	}
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"behind a modal dialog": {body: cutText + rows + `<dialog><p>Sure?</p><button>Yes</button></dialog><script>document.querySelector("dialog").showModal()</script>`},
		"behind a home-made modal": {body: rows + `<div style="position:fixed;inset:0;background:#0008;display:grid;place-items:center">
			<div style="background:#fff;padding:40px"><p>Sure?</p><button>Yes</button></div></div>`},
		"in a modal": {rows + `<dialog>` + cutText + `</dialog><script>document.querySelector("dialog").showModal()</script>`, []string{"clipped:cut"}},
		"scrolling panes": {body: `<div style="height:95px;overflow:auto;border:1px solid">` + rows + `</div>
			<pre style="width:90px;overflow-x:auto">a very long line of code</pre>`},
		"under a sticky bar": {body: `<header style="position:sticky;top:0;background:#fff;height:60px">Bakery</header>` + rows + `<script>scrollTo(0,200)</script>`},
		"for screen readers": {body: `<p>Rye<span style="position:absolute;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap">is a grain</span>
			<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)">that we mill</span>
			<a href="#main" style="position:absolute;left:-9999px">Skip to content</a></p>`},
		"an ellipsis":                {body: `<p style="width:60px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">Two sourdough loaves</p>`},
		"an open menu":               {body: rows + `<ul role="menu" style="position:absolute;top:0;left:0;width:300px;height:200px;background:#eee"><li role="menuitem">Copy</li></ul>`},
		"waived":                     {body: `<p data-allow="clipped" ` + tooLong + `</p>`},
		"a clean shadow root":        {body: shadow(`<button><slot></slot></button>`)},
		"cut in a shadow root":       {shadow(cutText), []string{"clipped:cut"}},
		"blocked in a shadow root":   {shadow(`<button id="go"><slot></slot></button><div id="veil" style="position:fixed;inset:0"></div>`), []string{"click-blocked:go:veil"}},
		"a third of a button":        {body: `<button style="width:90px">Pay</button><div style="position:fixed;inset:0;width:38px"></div>`},
		"cut in a frame":             {`<iframe id="inner" srcdoc='` + cutText + `'></iframe>`, []string{"clipped:inner >>> cut"}},
		"named by mark, id or place": {`<p data-element="mark" id="no" ` + tooLong + `</p>` + cutText + `<p class="note" ` + tooLong + `</p>`, []string{"clipped:mark", "clipped:cut", "clipped:p.note"}},
		"words on a canvas":          {`<canvas id="art"></canvas><script>art.getContext("2d").fillText("Rye",10,20)</script>`, []string{"unmeasured:art"}},
		"a grid on a canvas":         {body: `<canvas id="art"></canvas><script>art.getContext("2d").strokeRect(5,5,50,50)</script>`},
		"cut within a fixed card":    {`<div id="card" style="width:90px;height:24px;background:#fd8"><div style="overflow:hidden;white-space:nowrap">Two sourdough loaves and a bun</div></div>`, []string{"clipped:#card div"}},
		"a broken picture":           {`<img id="loaf" src="/loaf.png" width="80" height="80">`, []string{"broken-image:loaf"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, f := range wantPage(t, camera, shots.AppConfig{URL: pageAt(t, c.body)}, c.want...).Findings {
				if (f.Check == "clipped" || f.Check == "click-blocked") && f.Fix == nil {
					t.Errorf("%s has no fix: %s", f.ID, f.NoFix)
				}
			}
		})
	}
}

func TestAPageIsMeasuredOnceItHasSettled(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	slowly := func(handler http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(600 * time.Millisecond)
			handler(w, r)
		}
	}
	origin := site(t, map[string]http.HandlerFunc{
		"/data":    slowly(markup(cutText)),
		"/fetches": markup(`<body><script>onload = async () => document.body.innerHTML = await (await fetch("/data")).text()</script>`),
		"/waits":   markup("<body><script>setTimeout(() => document.body.innerHTML = `" + cutText + "`, 900)</script>"),
		"/grows":   markup(`<style>@keyframes open{from{max-width:20px}}</style><p style="max-width:400px;overflow:hidden;white-space:nowrap;animation:open 60s">Two loaves</p>`),
	})
	wantPage(t, camera, shots.AppConfig{URL: origin + "/fetches"}, "clipped:cut")
	wantPage(t, camera, shots.AppConfig{URL: origin + "/waits", Ready: "#cut"}, "clipped:cut")
	wantPage(t, camera, shots.AppConfig{URL: origin + "/grows"})
	restless := `<p id="ticker" style="position:relative;width:200px">Fresh bread</p><script>let x = 0; setInterval(() => ticker.style.left = ++x % 500 + "px", 10)</script>`
	wantPage(t, camera, shots.AppConfig{URL: pageAt(t, restless)}, "unmeasured:ticker")
}

func profileFile(t *testing.T, content string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "profile.json")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// canvasApp has a card that cuts its words, two that overlap, a culled one, and a toolbar over the first.
func canvasApp(camera string) string {
	return `<style>.card{position:absolute;box-sizing:border-box;width:120px;height:60px;padding:8px;background:#fd8;overflow:hidden;white-space:nowrap}</style>
		<div style="position:fixed;inset:0;overflow:hidden"><div id="world" style="transform-origin:0 0;transform:` + camera + `">
		<div class="card" data-key="cut" style="left:-40px;top:20px">Two sourdough loaves and a bun</div>
		<div class="card" data-key="a" style="left:200px;top:20px">Rye</div><div class="card" data-key="b" style="left:300px;top:60px">Bun</div>
		<div class="card" data-key="far" style="left:5000px;top:20px;display:none">Far</div></div></div>
		<nav style="position:fixed;inset:0;width:300px;background:#000"></nav>`
}

const canvasProfile = `{"elements":".card","id":"data-key","camera":"#world","hide":"nav"}`

func TestAProfileGivesTheAppsOwnIDsAndCoordinates(t *testing.T) {
	t.Parallel()
	camera, profile := newPageCamera(t), profileFile(t, canvasProfile)
	for _, transform := range []string{"translate(130px,70px) scale(0.5)", "scale(2) translate(60px,10px)"} {
		config := shots.AppConfig{URL: pageAt(t, canvasApp(transform)), Profile: profile}
		report := wantPage(t, camera, config, "clipped:cut", "overlap:a:b", "unmeasured:far")
		if box := report.Findings[0].Box; box != (geom.Rect{X: -40, Y: 20, Width: 120, Height: 60}) {
			t.Errorf("under %s the box is %v", transform, box)
		}
	}
	for says, content := range map[string]string{
		`needs "elements"`: `{"id":"data-key"}`, "not a JSON object": `[]`, `extends "miro"`: `{"extends":"miro"}`, `"camara"`: `{"extends":"html","camara":"#world"}`,
	} {
		if _, err := shots.NewApp(shots.AppConfig{URL: "http://app.invalid", Profile: profileFile(t, content)}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	for _, selector := range []string{"p[", "..card"} {
		_, err := camera.Check(t.Context(), appOf(t, shots.AppConfig{URL: pageAt(t, "Rye"), Ready: selector}))
		wantNoPage(t, err, "not valid CSS")
	}
}

func TestAnOutlineThatIsDrawnSideBySideIsOneOutline(t *testing.T) {
	t.Parallel()
	dashedBox := func(id string, at int) string {
		return fmt.Sprintf(`<svg data-element=%q width="100" height="100" style="position:absolute;left:%dpx;top:%[2]dpx" fill="none" stroke="#000" stroke-dasharray="4">
			<path d="M1 1L99 1"/><path d="M99 1L99 99"/><path d="M99 99L1 99"/><path d="M1 99L1 1"/></svg>`, id, at)
	}
	config := shots.AppConfig{URL: pageAt(t, dashedBox("a", 0)+dashedBox("b", 60)), Profile: profileFile(t, `{"extends":"html","connectors":".edge"}`)}
	wantPage(t, newPageCamera(t), config, "overlap:a:b")
}
