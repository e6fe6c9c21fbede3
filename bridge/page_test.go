package bridge_test

import (
	"net/http"
	"strings"
	"testing"

	"boardshot/bridge"
	"boardshot/shots"
)

const wideCard = `<!doctype html><title>Shop</title><link rel="icon" href="data:,"><body style="margin:0;font:20px sans-serif">
	<p id="title" style="width:100px;margin:40px;overflow:hidden;white-space:nowrap">Midnight Bakery opens today</p>
	<p id="wide" style="width:600px;background:#eee">Opening hours</p><script>console.error("no stock")</script>`

func startOnPages(t *testing.T, handler http.HandlerFunc) (*sidecar, *app) {
	a := startApp(t, handler)
	pages := must(shots.NewApp(shots.AppConfig{URL: a.URL + "/b/{board}"}))
	t.Cleanup(pages.Close)
	return startOn(t, bridge.Source{App: pages}), a
}

func TestEachLookAtAPageIsAVersionWithItsEvidence(t *testing.T) {
	s, a := startOnPages(t, serving(wideCard))
	session := s.session(`{"board":"bakery","shots":2}`)
	view := tokenIn(session.ViewURL)
	s.call("GET", bakery+"/verdict", view, "").want(200, "checking")
	first, second := s.shoot(session.Token, `{"url":"http://elsewhere.invalid"}`), s.shoot(session.Token, "")
	if first.Version != 1 || second.Version != 2 || second.Unchanged || second.Shot.Diff.Changed || len(first.Logs) != 1 ||
		len(first.Findings) != 1 || first.Findings[0].Fix.CSS == "" {
		t.Fatalf("first %+v, then %+v", first, second)
	}
	s.call("POST", bakery+"/shots", session.Token, "").want(429)
	agent := overHTTP(t, s.url, session.Token)
	agent.use("check_board", `{"viewports":["1440x900","375x812"]}`, "text", "version 3", "page-overflow:wide", "375x812", "Proven fix: #wide {", `"no stock"`)
	if text := agent.use("read_board", `{}`, "text", "Opening hours"); strings.Contains(text, "drawn") || strings.Contains(text, "data:") {
		t.Errorf("the outline holds the picture or its shapes: %s", text)
	}
	s.call("PUT", bakery, admin, clipped).want(405, "read_only")
	note := s.note(session.Token, `{"text":"Cut","finding":"clipped:title"}`)

	a.answer(func(http.ResponseWriter, *http.Request) { t.Error("the app was asked for what is on record") })
	s.restart()
	s.call("POST", bakery+"/checks", view, "").want(200, `"version":3`, "page-overflow:wide")
	s.call("GET", "/view/bakery", view, "").want(200, `data-element="title"`, "data:image/jpeg")
	s.call("GET", bakery+"/notes/"+note.ID+"/image", view, "").want(200)
	s.call("POST", bakery+"/shots/"+first.Shot.ID+"/locate", view, `{"x":70,"y":50}`).want(200, `"element":"title"`)
}

func TestAPageIsCheckingWhileItLoadsAndAnErrorCostsNothing(t *testing.T) {
	s, a := startOnPages(t, serving(wideCard))
	token := s.session(`{"board":"bakery"}`).Token
	s.shoot(token, "")
	a.answer(func(w http.ResponseWriter, _ *http.Request) {
		if got := s.call("GET", bakery+"/verdict", token, "").body; !strings.Contains(got, "checking") {
			t.Errorf("in mid-look: %s", got)
		}
		w.WriteHeader(http.StatusInternalServerError)
	})
	s.call("POST", bakery+"/shots", token, "").want(502, "source_failed", "500")
	s.call("GET", bakery+"/verdict", token, "").want(200, `"version":1,"verdict":"fail"`)
	a.answer(serving(wideCard))
	s.call("POST", bakery+"/checks", token, `{"viewports":"wide"}`).want(400, "375x812")
	s.call("POST", bakery+"/checks", token, "").want(200, `"used":1`)
	startWithoutBrowser(t).call("POST", bakery+"/checks", admin, `{"colorScheme":"dark"}`).want(400, "--page")
}
