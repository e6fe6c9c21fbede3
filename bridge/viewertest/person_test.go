package viewertest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"              //nolint:depguard // these tests drive a person's browser
	"github.com/go-rod/rod/lib/input"    //nolint:depguard // as above
	"github.com/go-rod/rod/lib/launcher" //nolint:depguard // as above
	"github.com/go-rod/rod/lib/proto"    //nolint:depguard // as above

	"boardshot/shots/shotstest"
)

const patience = time.Minute

// helpers are the few words in which the tests describe the page.
const helpers = `
	window.faults = [];
	addEventListener("error", (e) => faults.push(e.message));
	addEventListener("unhandledrejection", (e) => faults.push(String(e.reason)));
	addEventListener("securitypolicyviolation", (e) => faults.push(e.violatedDirective));
	window.$ = (selector) => document.querySelector(selector);
	window.element = (id) => $('[data-element="' + id + '"]');
	window.nameOf = (node) => node.ariaLabel ?? node.textContent;
	window.control = (name) => [...document.querySelectorAll("button, textarea, input")]
		.find((node) => node.checkVisibility() && !node.disabled && (nameOf(node) === name || node.matches(".v-choose") && nameOf(node).includes(name)));
	window.verdict = () => $("#v-verdict").textContent;
	window.resting = () => $("#v-world").style.transform && !$(".v-moving");
	// Whatever is still on its way would shift the panel between aiming and clicking.
	window.settled = () => resting() && verdict() !== "checking" && document.fonts.status === "loaded" && !$(".v-miniature:not([style])")
		&& $("#v-notes :is(.v-card, .v-empty:not([hidden]))") && $("#v-shots :is(.v-shot, .v-empty:not([hidden]))")
		&& [...document.querySelectorAll("#v-notes img")].every((image) => image.complete || image.getBoundingClientRect().top > innerHeight);
	window.scale = () => new DOMMatrix($("#v-world").style.transform).a;`

type person struct {
	t    testing.TB
	page *rod.Page
}

// visit opens a link in a Chromium of its own, which draws text as the agent's does.
func visit(t testing.TB, link string) *person {
	chromium := launcher.New().Bin(shotstest.Chromium(t)).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("font-render-hinting", "none").Set("disable-lcd-text").Set("disable-partial-raster").Set("no-proxy-server")
	browser := rod.New().ControlURL(must(chromium.Launch())).NoDefaultDevice().MustConnect()
	t.Cleanup(func() {
		_ = browser.Timeout(patience).Close()
		chromium.Cleanup()
	})
	p := &person{t, browser.MustPage().Timeout(5 * patience).WithPanic(func(err any) { t.Helper(); t.Fatal(err) })}
	p.page.MustEvalOnNewDocument(helpers)
	p.resize(1280, 800, 1)
	p.open(link)
	t.Cleanup(func() {
		if faults := p.eval(`faults.join("\n")`); faults != "" {
			t.Errorf("the page's scripts failed: %s", faults)
		}
	})
	return p
}

func (p *person) open(link string) { p.page.MustNavigate(link).MustWaitLoad() }

func (p *person) resize(width, height int, density float64) {
	p.page.MustSetViewport(width, height, density, false)
}

func (p *person) prefer(feature, value string) {
	p.check(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: feature, Value: value}}}.Call(p.page))
}

func (p *person) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *person) eval(js string) string {
	p.t.Helper()
	return p.page.MustEval("async () => String(await (" + js + "))").Str()
}

func (p *person) until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nThe page says: %.1500s", what, p.eval("document.body.innerText"))
		}
	}
}

func (p *person) wait(js string) {
	p.t.Helper()
	p.until(js, func() bool { return p.eval("!!("+js+")") == "true" })
}

func (p *person) want(js string) {
	p.t.Helper()
	if p.eval("!!("+js+")") != "true" {
		p.t.Errorf("not true: %s", js)
	}
}

func (p *person) sees(words string) {
	p.t.Helper()
	p.wait(fmt.Sprintf("document.body.innerText.includes(%q)", words))
}

// middle waits for a node to stand still, and returns its centre.
func (p *person) middle(node string) (at proto.Point) {
	p.t.Helper()
	p.wait(node + " && settled()")
	p.check(p.page.MustEval(`async () => {
		for (let last; ; await new Promise(requestAnimationFrame)) {
			const node = ` + node + `; // afresh, as a card may be remade meanwhile
			if (!node || !settled()) continue;
			node.scrollIntoView({block: "nearest"});
			const box = node.getBoundingClientRect(), now = {x: box.x + box.width / 2, y: box.y + box.height / 2};
			if (now.x === last?.x && now.y === last?.y) return now;
			last = now;
		}}`).Unmarshal(&at))
	return at
}

func (p *person) clickOn(node string, count int) {
	p.t.Helper()
	p.check(p.page.Mouse.MoveTo(p.middle(node)))
	for i := range count {
		p.check(p.page.Mouse.Click(proto.InputMouseButtonLeft, i+1))
	}
}

func (p *person) click(name string) {
	p.t.Helper()
	p.clickOn(fmt.Sprintf("control(%q)", name), 1)
}

func (p *person) drag(node string, x, y float64) {
	p.t.Helper()
	p.dragAnd(node, x, y, func() {})
}

func (p *person) dragAnd(node string, x, y float64, beforeRelease func()) {
	p.t.Helper()
	from := p.middle(node)
	p.page.Mouse.MustMoveTo(from.X, from.Y).MustDown(proto.InputMouseButtonLeft)
	p.check(p.page.Mouse.MoveLinear(proto.Point{X: from.X + x, Y: from.Y + y}, 4))
	beforeRelease()
	p.page.Mouse.MustUp(proto.InputMouseButtonLeft)
}

// pinch spreads two fingers from 40 px apart to the given distance.
func (p *person) pinch(x, y, to float64) {
	touch := func(kind proto.InputDispatchTouchEventType, apart float64) {
		first, second := 1.0, 2.0
		points := []*proto.InputTouchPoint{{X: x - apart/2, Y: y, ID: &first}, {X: x + apart/2, Y: y, ID: &second}}
		p.check(proto.InputDispatchTouchEvent{Type: kind, TouchPoints: points}.Call(p.page))
	}
	touch(proto.InputDispatchTouchEventTypeTouchStart, 40)
	touch(proto.InputDispatchTouchEventTypeTouchMove, to)
	touch(proto.InputDispatchTouchEventTypeTouchEnd, to)
}

func key(name string) input.Key {
	if len(name) == 1 {
		return input.Key(name[0])
	}
	return map[string]input.Key{
		"Tab": input.Tab, "Enter": input.Enter, "Escape": input.Escape, "Delete": input.Delete, "Right": input.ArrowRight,
		"Down": input.ArrowDown, "Shift": input.ShiftLeft, "Alt": input.AltLeft, "Control": input.ControlLeft,
	}[name]
}

func (p *person) press(names ...string) {
	for _, name := range names {
		p.page.Keyboard.MustType(key(name))
	}
}

func (p *person) pressWith(modifier, name string) {
	p.page.KeyActions().Press(key(modifier)).Type(key(name)).MustDo()
}

func (p *person) write(text string) { p.page.MustInsertText(text) }

func (p *person) tabTo(name string) {
	p.t.Helper()
	p.until("Tab reaches "+name, func() bool {
		p.press("Tab")
		return p.eval(fmt.Sprintf("document.activeElement !== document.body && nameOf(document.activeElement).includes(%q)", name)) == "true"
	})
}
