package bridge_test

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"boardshot/bridge"
	"boardshot/bridge/internal/service"
	"boardshot/render"
)

// watch opens an event stream. Its result reads on to the line that holds part, or with "" to the stream's end.
func (s *sidecar) watch(token string) func(part string) {
	client := http.Client{Transport: bearer(token), Timeout: time.Minute}
	response := must(client.Do(must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.url+bakery+"/events", nil)))) //nolint:bodyclose // at cleanup
	s.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(part string) {
		s.t.Helper()
		for lines.Scan() {
			if part != "" && strings.Contains(lines.Text(), part) {
				return
			}
		}
		if part != "" || lines.Err() != nil {
			s.t.Fatalf("the stream ended before %q: %v", part, lines.Err())
		}
	}
}

func TestEventsFollowAnotherSidecarAndEnd(t *testing.T) {
	s := start(t)
	other := s.twin()
	view := s.view(`{"board":"bakery"}`)
	await, deleted, shutDown := s.watch(view.Token), s.watch(admin), other.watch(admin)
	expiring := s.watch(s.view(`{"board":"bakery","ttl":"3s"}`).Token)
	await(`"version":1,"verdict":"checking","notes":"0.1"`)
	other.shoot(admin, "")
	await(`"verdict":"fail","notes":"0.1","shots":"1.`)
	other.note(admin, `{"text":"Hello"}`)
	await(`"notes":"1.1"`)
	other.edit(1, widen)
	await(`"version":2,"verdict":"checking"`)
	other.call("DELETE", "/v1/views/"+view.ID, admin, "").want(204)
	await(`{"reason":"revoked"}`)
	await("")
	expiring(`{"reason":"expired"}`)
	other.stop()
	shutDown("")
	s.call("DELETE", bakery, admin, "").want(204)
	deleted(`{"reason":"deleted"}`)
}

func TestStagePreviewsAndTimelineSpendNothing(t *testing.T) {
	s := start(t)
	session := s.session(`{"board":"bakery"}`)
	view := tokenIn(session.ViewURL)
	mirror := s.call("GET", "/render/bakery", view, "").body
	page := s.call("GET", "/view/bakery?token="+view, "", "").want(200).body
	for _, piece := range decode[render.View](s.call("GET", bakery+"/stage", view, "")).Pieces {
		wantParts(t, mirror, string(piece.HTML))
		wantParts(t, page, string(piece.HTML), piece.Key)
	}
	preview := decode[render.View](s.call("POST", bakery+"/previews", view, `{"version":1,"ops":`+widen+`}`))
	s.call("POST", bakery+"/checks", view, "").want(200, `"version":1`, `"fail"`)
	s.shoot(session.Token, "")
	s.edit(1, widen)
	stage := decode[render.View](s.call("GET", bakery+"/stage?since=1", view, ""))
	if stage.Pieces[0] != preview.Pieces[0] || stage.Pieces[0].HTML == "" || stage.Pieces[1].HTML != "" || stage.Stage != preview.Stage {
		t.Errorf("stage %+v, preview %+v", stage, preview)
	}
	s.call("POST", bakery+"/previews", view, `{"version":1,"ops":`+widen+`}`).want(409)
	s.call("GET", bakery+"/shots", view, "").want(200, `"verdict":"fail"`, `"budget":{"used":1,"limit":5}`, `"errors":1`)
	s.call("GET", bakery+"/shots", s.session(`{"board":"bakery"}`).Token, "").want(200, `{"shots":[]}`)
}

func TestTheViewersHeadersAndEndedPages(t *testing.T) {
	s := startWithoutBrowser(t)
	view := s.view(`{"board":"bakery"}`)
	header := func(name string) string { return s.call("GET", "/view/bakery", view.Token, "").header.Get(name) }
	wantParts(t, header("Content-Security-Policy"), "frame-ancestors 'none'", "script-src 'self';")
	wantParts(t, header("Referrer-Policy"), "no-referrer")
	s.config.FrameAncestors = []string{"https://App.example/", " self"}
	s.restart()
	wantParts(t, header("Content-Security-Policy"), "frame-ancestors https://app.example 'self'")
	s.call("GET", "/static/viewer/main.js", "", "").want(200)
	s.call("GET", "/static/html/page.html", "", "").want(404)

	s.call("GET", "/view/bakery", "", "").want(401, "<html", "not whole")
	s.call("GET", "/view/later", s.view(`{"board":"later"}`).Token, "").want(404, "<html", "not here")
	s.call("DELETE", "/v1/views/"+view.ID, admin, "").want(204)
	s.call("GET", "/view/bakery", view.Token, "").want(403, "<html", "revoked")
	brief := s.view(`{"board":"bakery","ttl":"1ms"}`)
	time.Sleep(time.Until(must(time.Parse(time.RFC3339, brief.ExpiresAt))))
	s.call("GET", "/view/bakery", brief.Token, "").want(403, "<html", "has expired")

	s.config.FrameAncestors = []string{"https://app.example;script-src"}
	if _, err := bridge.New(t.Context(), s.config); err == nil || !strings.Contains(err.Error(), "--frame-ancestors") {
		t.Error(err)
	}
}

func TestLinksAndToolsWorkUnderAPathPrefix(t *testing.T) {
	s := start(t)
	proxy := httptest.NewServer(http.StripPrefix("/eyes", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(must(url.Parse(s.url))) },
	}))
	t.Cleanup(proxy.Close)
	s.config.PublicURL = proxy.URL + "/eyes"
	s.restart()
	outside := &sidecar{t: t}
	session := s.session(`{"board":"bakery"}`)
	a, view := overStdio(t, s.config.PublicURL, session.Token), tokenIn(session.ViewURL)
	a.use("screenshot_board", `{}`, "picture")
	a.use("note_board", `{"text":"Cut","element":"title"}`, "text", "fault stands")
	closeUp := decode[struct{ Notes []service.Note }](s.call("GET", notes, view, "")).Notes[0].CloseUpURL
	wantParts(t, closeUp, s.config.PublicURL)
	outside.call("GET", closeUp+"?token="+view, "", "").want(200)

	for link, status := range map[string]int{session.ViewURL: 200, session.ViewURL + "x": 403} {
		page := outside.call("GET", link, "", "").want(status)
		wantParts(t, page.header.Get("Referrer-Policy"), "no-referrer")
		for _, address := range regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="([^":]+)"`).FindAllStringSubmatch(page.body, -1) {
			outside.call("GET", must(must(url.Parse(link)).Parse(address[1])).String(), "", "").want(200)
		}
	}
	if strings.Contains(s.log.String(), view) {
		t.Error("the link's token is in the log")
	}
}
