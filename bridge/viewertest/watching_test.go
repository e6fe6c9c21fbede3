package viewertest

import (
	"net/http"
	"strings"
	"testing"
)

func TestANoteAppearsLiveAndItsFaultIsFixed(t *testing.T) {
	s := start(t, clipped)
	p := visit(t, s.link("edit"))
	p.wait(`verdict() === "fail" && resting() && scale() < 0.5`)
	p.sees("hidden on the right")
	p.sees("No notes yet")

	s.agentShoots()
	s.agentNotes("The title is cut off")
	p.sees("The title is cut off")
	p.sees("The fault still stands")
	p.sees("1 of 5 shots used")
	p.wait(`$(".v-pin") && $("[data-note] img")?.naturalWidth > 0`)

	p.click("The title is cut off")
	p.wait(`resting() && scale() > 1 && document.elementFromPoint(...((b) => [b.x + 40, b.y + 20])(element("title").getBoundingClientRect())).closest("[data-element=title]")`)
	p.click("hidden on the right")
	p.wait(`$(".v-ghost")?.textContent.endsWith("Launch Plan")`)
	p.wait(`$(".v-target")?.offsetWidth > 500`)
	p.sees("Preview of the fix")
	p.until("the preview is set in the stage's type", func() bool {
		return p.page.MustElement(".v-miniature").MustShadowRoot().MustEval(`() => [...this.querySelectorAll("div")].some((node) =>
			!node.children.length && node.textContent.endsWith("Launch Plan") && getComputedStyle(node).font === getComputedStyle(element("title")).font)`).Bool()
	})
	p.until("the preview has the stage's stylesheets, and the fixed element in view", func() bool {
		return p.page.MustElement(".v-miniature").MustShadowRoot().MustEval(`() => [...this.querySelectorAll("[data-element]")].some((node) => {
			const box = node.getBoundingClientRect(), frame = this.host.getBoundingClientRect();
			return node.textContent.includes("Launch Plan") && getComputedStyle(node).position === "absolute" &&
				box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
		})`).Bool()
	})
	if s.document().Get("version").Int() != 1 {
		t.Error("a preview changed the board")
	}

	p.click("Apply fix")
	p.wait(`verdict() === "pass" && element("title").offsetWidth > 500 && !$(".v-ghost")`)
	p.sees("Fault gone in version 2")
	if used := s.call("POST", board+"/shots", s.agent, "{}").Get("budget.used").Int(); used != 2 {
		t.Errorf("%d shots are used after the agent's second", used)
	}
	p.click("Compare")
	p.wait(`[...document.querySelectorAll("dialog img")].filter((image) => image.naturalWidth).length === 2`)
	p.drag(`control("Before and after")`, 200, 0)
	p.wait(`parseFloat($(".v-wipe").style.getPropertyValue("--v-split")) > 60`)
}

func TestTheVerdictIsNeverGreenEarly(t *testing.T) {
	s := start(t, strings.Replace(clipped, `"width":260`, `"width":700`, 1))
	p := visit(t, s.link("read"))
	p.wait(`verdict() === "pass"`)
	p.eval(`new MutationObserver(() => {
		if (verdict() === "pass" && element("title").offsetWidth < 700) faults.push("green beside a clipped title");
	}).observe(document.body, {subtree: true, childList: true})`)

	answer := make(chan struct{})
	s.inProxy(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, "/checks") {
			select {
			case <-answer:
			case <-t.Context().Done():
			}
		}
		return false
	})
	s.agentEdits(`{"op":"update","id":"title","set":{"width":200}}`)
	p.wait(`element("title").offsetWidth === 200`)
	p.want(`verdict() === "checking"`)
	close(answer)
	p.wait(`verdict() === "fail"`)
}

func TestItCatchesUpAfterADroppedConnection(t *testing.T) {
	s := start(t, clipped)
	p := visit(t, s.link("read"))
	p.wait(`verdict() === "fail"`)
	p.eval(`window.untouched = element("title")`)
	s.inProxy(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	s.proxy.CloseClientConnections()
	p.sees("Reconnecting")
	s.agentEdits(`{"op":"update","id":"todo","set":{"text":"Order yeast"}}`)
	s.agentEdits(`{"op":"remove","id":"far"}`)
	s.agentNotes("Written while you were away")

	s.inProxy(nil)
	p.sees("Order yeast")
	p.sees("Written while you were away")
	p.wait(`!element("far") && verdict() === "fail" && !document.body.innerText.includes("Reconnecting")`)
	p.want(`untouched === element("title")`)
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img id=made src=x><b>bold</b> &amp;`
	s := start(t, strings.NewReplacer("Launch\"", markup+`"`, "Order flour", markup).Replace(clipped))
	s.agentNotes("note " + markup)
	p := visit(t, s.link("read"))
	p.sees("note " + markup)
	p.click("Reply")
	p.write("reply " + markup)
	p.press("Enter")
	p.wait(`$(".v-replies").textContent.includes("reply ` + markup + `")`)
	p.want(`!$("#made, b") && $("h1").textContent === "` + markup + `"`)
}

func TestAReadLinkTalksButCannotEdit(t *testing.T) {
	s := start(t, clipped)
	note := s.agentNotes("Shall I widen it?")
	p := visit(t, s.link("read")+note.Get("link").Str)
	p.wait(`verdict() === "fail" && $("[data-note][data-chosen]") && resting() && scale() > 1`)
	p.clickOn(`element("title")`, 2)
	p.press("Delete")
	p.drag(`element("title")`, 40, 40)
	p.want(`![...document.querySelectorAll("button")].some((b) => /fix|undo|delete|add sticky|edit/i.test(nameOf(b))) && !$(".v-handle, .v-typing")`)

	p.click("Reply")
	p.write("Yes, ")
	s.agentNotes("Meanwhile, another note")
	p.sees("Meanwhile, another note")
	p.write("please")
	p.press("Enter")
	p.wait(`$(".v-replies:not(:empty)")`)
	p.clickOn(`[...document.querySelectorAll("button")].findLast((b) => b.textContent === "Resolve")`, 1)
	p.sees("Resolved")
	p.click("Write a note")
	p.write("Mine")
	p.press("Enter")
	p.wait(`document.querySelectorAll("[data-note]").length === 3`)
	got := s.call("GET", board+"/notes", s.agent, "").Get("[notes.0.resolved,notes.0.replies.0.text,notes.2.author,notes.2.element]").Raw
	if got != `[true,"Yes, please","person","title"]` || s.document().Get("version").Int() != 1 {
		t.Errorf("the agent reads %s, on version %s", got, s.document().Get("version"))
	}
}

func TestOtherLineBreaksAreOwnedUpTo(t *testing.T) {
	s := start(t, `{"elements":[{"id":"menu","type":"sticky","x":0,"y":0,"width":160,"height":60,"text":"`+strings.Repeat("春の新作パン ", 8)+`"}]}`)
	s.agentShoots()
	p := visit(t, s.link("read"))
	p.wait(`verdict() === "fail" && document.fonts.status === "loaded"`)
	p.want(`!document.body.innerText.includes("differently")`)

	// Wider letters stand in for another machine's fonts.
	p.page.MustEvalOnNewDocument(`addEventListener("DOMContentLoaded", () => element("menu").style.letterSpacing = "12px")`)
	p.page.MustReload().MustWaitLoad()
	p.sees("break these lines differently")
	p.wait(`$("[data-finding] img")?.naturalWidth > 0`)
}
