package viewertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"boardshot/bridge"
	"boardshot/render"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

const (
	admin   = "the-admin-token-of-these-tests"
	board   = "/v1/boards/bakery"
	prefix  = "/tools/eyes"
	clipped = `{"title":"Launch","elements":[
		{"id":"title","type":"text","x":120,"y":60,"width":260,"height":48,"text":"Midnight Bakery — Spring Launch Plan","fontSize":32,"wrap":false},
		{"id":"todo","type":"sticky","x":120,"y":160,"width":200,"height":140,"text":"Order flour"},
		{"id":"far","type":"sticky","x":1900,"y":1200,"width":200,"height":140,"text":"Far away"}]}`
)

// sidecar stands behind a reverse proxy under a path prefix, so every test also covers that.
type sidecar struct {
	t      testing.TB
	direct string
	proxy  *httptest.Server
	agent  string

	mu        sync.Mutex
	intercept func(http.ResponseWriter, *http.Request) bool
}

func start(t testing.TB, document string, frameAncestors ...string) *sidecar {
	return startIn(t, "light", document, frameAncestors...)
}

func startIn(t testing.TB, theme, document string, frameAncestors ...string) *sidecar {
	renderer := must(render.New(render.Config{Theme: theme}))
	camera := must(shots.NewCamera(shots.Config{Chromium: shotstest.Chromium(t), Renderer: renderer}))
	s := &sidecar{t: t, proxy: httptest.NewUnstartedServer(nil)}
	b := must(bridge.New(t.Context(), bridge.Config{
		DataDir: t.TempDir(), AdminToken: admin, Camera: camera, Renderer: renderer,
		PublicURL: "http://" + s.proxy.Listener.Addr().String() + prefix, FrameAncestors: frameAncestors,
	}))
	server := httptest.NewServer(b.Handler())
	s.direct = server.URL
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(server.URL)))
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	inside := http.StripPrefix(prefix, forward)
	s.proxy.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, prefix+"/") && r.URL.Path != "/favicon.ico" || strings.Contains(r.Referer(), "token") {
			t.Errorf("%s left the prefix, or has a token in its Referer", r.URL.Path)
		}
		s.mu.Lock()
		intercept := s.intercept
		s.mu.Unlock()
		if intercept == nil || !intercept(w, r) {
			inside.ServeHTTP(w, r)
		}
	})
	s.proxy.Start()
	t.Cleanup(func() {
		s.proxy.CloseClientConnections()
		s.proxy.Close()
		server.Close()
		_, _ = b.Close(), camera.Close()
	})
	s.call("PUT", board, admin, document)
	s.agent = s.call("POST", "/v1/sessions", admin, `{"board":"bakery","access":"edit"}`).Get("token").Str
	return s
}

// inProxy lets a function see each request first, and answer it by returning true.
func (s *sidecar) inProxy(intercept func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

func (s *sidecar) call(method, path, token, body string) gjson.Result {
	s.t.Helper()
	return gjson.ParseBytes(s.fetch(method, path, token, body))
}

func (s *sidecar) fetch(method, path, token, body string) []byte {
	s.t.Helper()
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.direct+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer := must(io.ReadAll(response.Body))
	if response.StatusCode >= 300 {
		s.t.Fatalf("%s %s: %d %s", method, path, response.StatusCode, answer)
	}
	return answer
}

func (s *sidecar) link(access string) string {
	return s.call("POST", "/v1/views", admin, `{"board":"bakery","access":"`+access+`"}`).Get("url").Str
}

func (s *sidecar) document() gjson.Result { return s.call("GET", board, admin, "") }

func (s *sidecar) element(id string) gjson.Result {
	return s.document().Get(`elements.#(id=="` + id + `")`)
}

func (s *sidecar) agentEdits(ops string) {
	s.t.Helper()
	s.call("PATCH", board, s.agent, `{"version":`+s.document().Get("version").Raw+`,"ops":[`+ops+`]}`)
}

func (s *sidecar) agentShoots() { s.call("POST", board+"/shots", s.agent, "{}") }

func (s *sidecar) agentNotes(text string) gjson.Result {
	s.t.Helper()
	return s.call("POST", board+"/notes", s.agent, `{"finding":"clipped:title","text":`+string(must(json.Marshal(text)))+`}`)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
