package bridge_test

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"boardshot/bridge"
	"boardshot/shots"
)

// app answers as its handler does, which a test may swap.
type app struct {
	*httptest.Server
	handler atomic.Pointer[http.HandlerFunc]
}

func startApp(t *testing.T, handler http.HandlerFunc) *app {
	a := &app{}
	a.answer(handler)
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*a.handler.Load())(w, r) }))
	t.Cleanup(a.Close)
	return a
}

func (a *app) answer(handler http.HandlerFunc) { a.handler.Store(&handler) }

func serving(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body))))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

func startOn(t *testing.T, source bridge.Source) *sidecar {
	s := start(t)
	s.config.Source, s.config.DataDir, s.config.Database = source, t.TempDir(), newDatabase(t)
	s.restart()
	return s
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestAnAppsBoardIsVersionedAndReadOnly(t *testing.T) {
	var revalidated atomic.Int32
	a := startApp(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != "sesame" || r.URL.Path != "/api/bakery" {
			t.Errorf("asked for %s with %v", r.URL, r.Header)
		}
		if r.Header.Get("If-None-Match") != "" {
			revalidated.Add(1)
		}
		serving(clipped)(w, r)
	})
	s := startOn(t, bridge.Source{URL: a.URL + "/api/{board}", Header: "X-Key: sesame"})
	session := s.session(`{"board":"bakery","access":"edit"}`)
	first := s.shoot(session.Token, "")
	if again := s.shoot(session.Token, ""); !again.Unchanged || revalidated.Load() == 0 || len(first.SourcePatch) != 1 {
		t.Errorf("first %+v, then %+v", first, again)
	}
	s.call("PUT", bakery, admin, clipped).want(405, "read_only", "sourcePatch")
	s.call("PATCH", bakery, session.Token, `{"version":1,"ops":`+widen+`}`).want(405, "read_only")
	s.call("DELETE", bakery, admin, "").want(405, "Delete it there")
	if tools := overHTTP(t, s.url, session.Token).toolNames(); len(tools) != 5 {
		t.Errorf("tools: %v", tools)
	}

	until := s.watch(tokenIn(session.ViewURL))
	until(`"version":1`)
	a.answer(serving(strings.Replace(clipped, "260", "620", 1)))
	until(`"version":2`)
	if second := s.shoot(session.Token, ""); second.Version != 2 || second.Verdict != shots.Pass {
		t.Errorf("after the app's change: %+v", second)
	}
	s.call("GET", bakery+"?version=1", session.Token, "").want(200, `"width":260`)

	a.answer(http.NotFound)
	until(`"reason":"deleted"`)
	s.call("POST", bakery+"/checks", admin, "").want(404, "The app has no board")
	s.call("DELETE", bakery, admin, "").want(204)
}

func TestAnAppThatGivesNoBoardIs502AndCostsNothing(t *testing.T) {
	elsewhere := startApp(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect to another host was followed") })
	a := startApp(t, serving(clipped))
	s := startOn(t, bridge.Source{URL: a.URL + "/{board}?key=sesame", Header: "Authorization: Bearer sesame", Timeout: time.Second})
	token := s.session(`{"board":"bakery"}`).Token
	shot := s.shoot(token, "").Shot.ID
	for cause, handler := range map[string]http.HandlerFunc{
		"login page":       serving("<html>Log in, sesame</html>"),
		"not whole JSON":   serving(clipped[:50]),
		"no board":         serving(`{"error":"sesame"}`),
		"nothing":          serving(""),
		"credential":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"500":              func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"redirect":         http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP,
		"32 MiB":           func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "40000000") },
		"--source-timeout": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		a.answer(handler)
		if got := s.call("POST", bakery+"/shots", token, "").want(502, "source_failed", cause); strings.Contains(got.body, "sesame") {
			t.Errorf("the answer holds the credential: %s", got.body)
		}
	}
	a.Close()
	s.call("POST", bakery+"/checks", token, "").want(502, "cannot be reached")
	s.call("GET", bakery+"/shots", token, "").want(200, shot, `"used":1`)
	s.call("GET", "/view/bakery", token, "").want(200, "Midnight Bakery")
	if strings.Contains(s.log.String(), "sesame") {
		t.Error("the log holds the credential")
	}
}

func TestAFieldMapKeepsTheAppsNames(t *testing.T) {
	a := startApp(t, serving(`{"data":{"name":"Wall","cards":[
		{"key":7,"kind":"Note","at":{"x":"0","y":0},"w":200,"h":30,"content":"Words that need more than one line of this note"},
		{"key":8,"kind":"note","at":{"x":400,"y":0},"w":200,"h":90,"content":"Fine"}],"links":[{"key":9,"a":7,"b":8}]}}`))
	fields := write(t, filepath.Join(t.TempDir(), "fields.json"), "\ufeff"+`{"envelope":"data","elements":"cards","connectors":"links",
		"board":{"name":"title"},"types":{"note":"sticky"},"keysByType":{"connector":{"a":"from","b":"to"}},
		"keys":{"key":"id","kind":"type","at.x":"x","at.y":"y","w":"Width","h":"height","content":"text"}}`)
	s := startOn(t, bridge.Source{URL: a.URL + "/{board}", MapFile: fields})
	s.call("GET", bakery, admin, "").want(200, `"title":"Wall"`, `"type":"sticky"`, `"type":"connector"`)
	report := decode[shots.Report](s.call("POST", bakery+"/checks", admin, ""))
	if len(report.Findings) != 1 || report.Patch[0].Set["height"] == nil || report.SourcePatch[0].Set["h"] != report.Patch[0].Set["height"] {
		t.Errorf("got %+v", report)
	}
	overHTTP(t, s.url, s.session(`{"board":"bakery"}`).Token).use("check_board", `{"patch":true}`, "text", "sourcePatch", `"h":`)
}

func TestASourceThatCannotWorkIsRefusedAtTheStart(t *testing.T) {
	withMap := func(content string) bridge.Source {
		return bridge.Source{URL: "http://app.invalid/{board}", MapFile: write(t, filepath.Join(t.TempDir(), "map"), content)}
	}
	config := startWithoutBrowser(t).config
	for cause, source := range map[string]bridge.Source{
		"{board} in its path": {URL: "http://{board}.invalid/"},
		"only one of":         {URL: "http://app.invalid/{board}", Dir: "."},
		"with its name":       {URL: "http://app.invalid/{board}", Header: "sesame"},
		"--dir":               {Dir: filepath.Join(t.TempDir(), "absent")},
		"goes on the left":    withMap(`{"keys":{"width":"w"}}`),
		"maps both":           withMap(`{"keys":{"w":"width","wide":"width"}}`),
		"unknown field":       withMap(`{"fields":{}}`),
	} {
		config.Source = source
		if _, err := bridge.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
