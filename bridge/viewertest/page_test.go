package viewertest

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func example() string { return string(must(os.ReadFile("../../examples/bakery.json"))) }

func TestTheStageIsTheAgentsPicturePixelForPixel(t *testing.T) {
	for name, theme := range map[string]string{"light": "light", "dark": "dark", "an app's": appTheme(t)} {
		t.Run(name, func(t *testing.T) { compareWithTheAgentsPicture(t, startIn(t, theme, example())) })
	}
}

func compareWithTheAgentsPicture(t *testing.T, s *sidecar) {
	p := visit(t, s.link("edit"))
	p.resize(1901, 1003, 1)
	p.prefer("prefers-color-scheme", "dark")
	p.click("Show outlines and pins")
	for version := 1; version <= 2; version++ {
		p.wait(fmt.Sprintf(`$("#v-version").textContent === "v%d" && verdict() !== "checking" && resting() && scale() === 1`, version))
		var stage image.Rectangle
		must(fmt.Sscan(p.eval(`document.fonts.ready.then(() => ((b) => [b.left, b.top, b.right, b.bottom].join(" "))($("#v-stage").getBoundingClientRect()))`),
			&stage.Min.X, &stage.Min.Y, &stage.Max.X, &stage.Max.Y))
		shot := s.call("POST", board+"/shots", admin, fmt.Sprintf(`{"format":"png","maxWidth":%d,"maxHeight":%d}`, stage.Dx(), stage.Dy()))
		agents := must(png.Decode(bytes.NewReader(s.fetch("GET", board+"/shots/"+shot.Get("shot.id").Str+"/image", admin, ""))))
		persons := must(png.Decode(bytes.NewReader(p.page.MustScreenshot())))
		if agents.Bounds().Size() != stage.Size() {
			t.Fatalf("the picture is %v and the stage %v", agents.Bounds().Size(), stage.Size())
		}
		wrong, around := 0, image.Rectangle{}
		for y := range stage.Dy() {
			for x := range stage.Dx() {
				r, g, b, _ := agents.At(x, y).RGBA()
				if r2, g2, b2, _ := persons.At(stage.Min.X+x, stage.Min.Y+y).RGBA(); r != r2 || g != g2 || b != b2 {
					wrong, around = wrong+1, around.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if wrong > 0 {
			t.Errorf("version %d: %d pixels differ, within %v", version, wrong, around)
		}
		s.agentEdits(`{"op":"update","id":"goals","set":{"x":951.5,"markdown":"## Changed\n\n- [x] live\n- *too*"}}`)
	}
}

func TestItFitsAPhone(t *testing.T) {
	s := start(t, clipped)
	s.agentNotes(strings.Repeat("unbroken", 30))
	p := visit(t, s.link("edit"))
	p.resize(375, 667, 2)
	p.sees("unbroken")
	p.wait(`verdict() === "fail" && resting() && $("#v-stage").getBoundingClientRect().right <= 375`)
	p.want(`document.documentElement.scrollWidth === 375 && $("#v-stage").getBoundingClientRect().bottom < $("#v-dock").getBoundingClientRect().top`)
	p.want(`[...document.querySelectorAll("button, textarea, .v-words")].map((node) => node.getBoundingClientRect()).every((b) => b.left >= 0 && b.right <= 375)`)
	p.eval(`window.before = scale()`)
	p.pinch(187, 180, 120)
	p.wait(`Math.abs(scale() / before - 3) < 0.01`)
	p.click("Apply fix")
	p.wait(`verdict() === "pass"`)
	p.click("Review panel")
	p.wait(`$("#v-panel").offsetHeight < 50`)
}

func TestALongListHidesNothingElse(t *testing.T) {
	cards := make([]string, 12)
	for i := range cards {
		cards[i] = fmt.Sprintf(`{"id":"c%d","type":"text","x":0,"y":%d,"width":60,"wrap":false,"text":"Far too long for its box"}`, i, 400+i*80)
	}
	s := start(t, strings.Replace(clipped, "[", "["+strings.Join(cards, ",")+",", 1))
	s.agentNotes("The title is cut off")
	p := visit(t, s.link("edit"))
	p.eval(`window.inSight = (node) => node && ((b) => node.contains(document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2)))(node.getBoundingClientRect())`)
	p.wait(`verdict() === "fail" && $("[data-speaks]")?.dataset.words === "The title is cut off"`)
	p.want(`["Findings", "Notes", "Shots", "Fix all"].every((name) => inSight(control(name))) && !inSight(control("Reply"))`)
	p.click("Notes")
	p.wait(`inSight($("[data-note] .v-words")) && inSight(control("Fix all"))`)
	p.click("Findings")
	p.clickOn(`$("[data-finding]:nth-child(9) button")`, 1)
	p.wait(`$(".v-target") && inSight($("[data-finding][data-chosen] .v-primary"))`)
}

func TestARevokedLinkEnds(t *testing.T) {
	s := start(t, clipped)
	view := s.call("POST", "/v1/views", admin, `{"board":"bakery"}`)
	p := visit(t, view.Get("url").Str)
	p.wait(`verdict() === "fail"`)
	s.call("DELETE", "/v1/views/"+view.Get("id").Str, admin, "")
	p.sees("revoked")
	p.want(`!element("todo") && !document.body.innerText.includes("Launch") && !faults.length`)
	p.page.MustReload().MustWaitLoad()
	p.sees("revoked")
	p.want(`!$("script") && !element("todo")`)
}

func TestOnlyAllowedOriginsMayFrameIt(t *testing.T) {
	host := func() string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `<!doctype html><iframe width="900" height="600" src="%s"></iframe>`, html.EscapeString(r.URL.Query().Get("link")))
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	allowed, other := host(), host()
	link := start(t, clipped, allowed).link("read")

	p := visit(t, allowed+"?link="+link)
	framed := &person{t, p.page.MustElement("iframe").MustFrame()}
	framed.sees("hidden on the right")

	p.open(other + "?link=" + link)
	framed = &person{t, p.page.MustElement("iframe").MustFrame()}
	framed.want(`location.protocol === "chrome-error:" && !document.querySelector("[data-element]")`)
}
