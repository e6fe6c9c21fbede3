//go:build axe

package viewertest

import (
	"fmt"
	"os"
	"testing"
)

// The board is its author's, so only the viewer's own controls are judged.
const runAxe = `axe.run({exclude: ["#v-world", "#v-ghosts"]}, {preload: false, rules: {"target-size": {enabled: true}}}).then(({violations}) =>
	violations.flatMap((v) => v.nodes.map((node) => v.id + " " + node.target + ": " + node.failureSummary)).join("\n"))`

func TestAxeFindsNothing(t *testing.T) {
	axe := string(must(os.ReadFile("../../node_modules/axe-core/axe.min.js")))
	s := start(t, example())
	s.agentShoots()
	s.agentNotes("The title is cut off")
	s.agentEdits(`{"op":"update","id":"subtitle","set":{"color":"#888"}},{"op":"update","id":"bake","set":{"fontSize":8}}`)
	s.agentShoots()
	p := visit(t, "about:blank")
	p.page.MustEvalOnNewDocument(axe)
	judge := func(what string) {
		for _, scheme := range []string{"light", "dark"} {
			p.prefer("prefers-color-scheme", scheme)
			if found := p.eval(runAxe); found != "" {
				t.Errorf("%s, %s, %s px:\n%s", what, scheme, p.eval("innerWidth"), found)
			}
		}
	}
	for _, width := range []int{1280, 375} {
		for _, access := range []string{"read", "edit"} {
			p.resize(width, 800, 1)
			p.open(s.link(access))
			p.wait(`verdict() === "fail" && control("Compare") && control("Reply")`)
			judge(access + " link")
			p.click("hidden on the right")
			p.wait(`$(".v-target") && resting()`)
			judge(access + " link, a finding chosen")
		}
		p.clickOn(`element("title")`, 2)
		p.wait(`control("Text")`)
		judge("typing")
		p.write("Mine")
		s.agentEdits(fmt.Sprintf(`{"op":"update","id":"title","set":{"text":"Midnight Bakery — Spring Launch Plan %d"}}`, width))
		p.press("Enter")
		p.wait(`control("Keep both") && verdict() === "fail" && resting()`)
		judge("a conflict")
		p.press("Escape", "?")
		p.wait(`$("dialog")`)
		judge("the keys")
		p.press("Escape")
		p.click("Compare")
		judge("comparing")
		p.open(s.link("read") + "x")
		judge("a bad link")
	}
}
