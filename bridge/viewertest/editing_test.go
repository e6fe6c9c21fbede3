package viewertest

import "testing"

const twoCards = `{"elements":[
	{"id":"frame","type":"frame","x":0,"y":0,"width":300,"height":300,"text":"Week"},
	{"id":"todo","type":"sticky","frame":"frame","x":20,"y":20,"width":200,"height":100,"text":"Order flour","app":{"kept":true}},
	{"id":"link","type":"connector","from":"todo","to":"oven"},
	{"id":"oven","type":"sticky","x":400,"y":20,"width":200,"height":100,"text":"Fix the oven"}]}`

func (p *person) stored(s *sidecar, id, keys, want string) {
	p.t.Helper()
	p.until(id+" has "+keys+" = "+want, func() bool { return s.element(id).Get(keys).Raw == want })
	p.wait(`$("#v-version").textContent === "v` + s.document().Get("version").Raw + `" && verdict() !== "checking"`)
}

func TestEveryEditCanBeUndone(t *testing.T) {
	s := start(t, twoCards)
	original := s.document().Get("elements").Raw
	p := visit(t, s.link("edit"))

	p.drag(`element("oven")`, 30, 50)
	p.stored(s, "oven", "[x,y]", "[430,70]")
	p.drag(`$("[data-corner='1 1']")`, 20, 10)
	p.stored(s, "oven", "[x,y,width,height]", "[430,70,220,110]")
	p.drag(`element("frame")`, -10, 0)
	p.stored(s, "todo", "[x,y]", "[10,20]")
	p.clickOn(`element("todo")`, 2)
	p.wait(`document.activeElement === control("Text")`)
	p.write("Order rye")
	p.click("Save")
	p.stored(s, "todo", "text", `"Order rye"`)
	p.click("Delete")
	p.wait(`!element("todo") && !element("link")`)
	p.click("Add sticky")
	p.wait(`document.activeElement?.value === "New sticky"`)
	p.press("Escape")

	for range 6 {
		p.click("Undo")
		p.wait(`verdict() !== "checking"`)
	}
	if got := s.document().Get("elements").Raw; got != original {
		t.Errorf("after undoing everything the board is\n%s\nnot\n%s", got, original)
	}
	p.want(`!control("Undo")`)
	p.click("Redo")
	p.stored(s, "oven", "[x,y]", "[430,70]")

	s.agentEdits(`{"op":"update","id":"oven","set":{"x":500}}`)
	p.click("Undo")
	p.sees("their change was kept")
	p.stored(s, "oven", "x", "500")
}

func TestAConflictLosesNobodysTyping(t *testing.T) {
	s := start(t, twoCards)
	p := visit(t, s.link("edit"))
	retype := func(text, meanwhile string) {
		p.clickOn(`element("oven")`, 2)
		p.wait(`document.activeElement === control("Text")`)
		p.write(text)
		s.agentEdits(meanwhile)
		p.press("Enter")
	}

	retype("Mine", `{"op":"update","id":"oven","set":{"y":30}}`)
	p.stored(s, "oven", "[text,y]", `["Mine",30]`)

	retype("Mine again", `{"op":"update","id":"oven","set":{"text":"The agent's"}}`)
	p.sees("changed these words while you typed")
	p.want(`control("Text").value === "Mine again"`)
	p.stored(s, "oven", "text", `"The agent's"`)
	p.click("Keep both")
	p.stored(s, "oven", "text", `"The agent's\nMine again"`)

	retype("Still mine", `{"op":"remove","id":"oven"}`)
	p.click("Put it back")
	p.stored(s, "oven", "[text,x]", `["Still mine",400]`)
}

func TestAnEditInMidDragIsNotOverwritten(t *testing.T) {
	s := start(t, twoCards)
	p := visit(t, s.link("edit"))
	p.clickOn(`element("oven")`, 1)
	p.wait(`performance.getEntriesByType("resource").some(({name}) => name.endsWith("` + board + `"))`)
	p.dragAnd(`$("[data-corner='1 1']")`, 20, 0, func() {
		s.agentEdits(`{"op":"update","id":"oven","set":{"width":300}}`)
		p.wait(`$("#v-version").textContent === "v2"`)
	})
	p.sees("their change was kept")
	p.stored(s, "oven", "width", "300")
	p.wait(`element("oven").offsetWidth === 300`)
}

func TestTheKeyboardAloneIsEnough(t *testing.T) {
	s := start(t, clipped)
	p := visit(t, s.link("edit"))
	p.prefer("prefers-reduced-motion", "reduce")
	p.wait(`verdict() === "fail"`)
	p.tabTo("hidden on the right")
	p.press("Enter")
	p.want(`scale() > 1 && document.activeElement.matches(".v-choose")`)
	p.tabTo("Fix all")
	p.press("Enter")
	p.wait(`verdict() === "pass"`)

	p.tabTo("Board")
	p.press("Escape", "0", "-")
	p.want(`scale().toFixed(3) === "0.800"`)
	p.eval(`window.left = element("todo").getBoundingClientRect().x`)
	p.press("Right")
	p.want(`element("todo").getBoundingClientRect().x < left - 50`)
	p.press("]", "]", "Down")
	p.pressWith("Shift", "Right")
	p.stored(s, "todo", "[x,y]", "[130,161]")
	p.pressWith("Alt", "Right")
	p.stored(s, "todo", "width", "201")
	p.press("Enter")
	p.wait(`document.activeElement === control("Text")`)
	p.write("By keys")
	p.press("Enter")
	p.stored(s, "todo", "text", `"By keys"`)
	p.wait(`!control("Text")`)
	p.press("Delete")
	p.wait(`!element("todo")`)
	p.pressWith("Control", "z")
	p.stored(s, "todo", "text", `"By keys"`)
}
