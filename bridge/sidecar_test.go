package bridge_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"boardshot/bridge"
	"boardshot/render"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

const (
	admin   = "the-admin-token-of-these-tests"
	secret  = "a-secret-of-more-than-thirty-two-bytes"
	bakery  = "/v1/boards/bakery"
	clipped = `{"title":"Launch","app":{"kept":true},"elements":[
		{"id":"title","type":"text","x":120,"y":60,"width":260,"height":48,"text":"Midnight Bakery — Spring Launch Plan","fontSize":32,"wrap":false},
		{"id":"todo","type":"sticky","x":120,"y":160,"width":200,"height":140,"text":"Order flour"}]}`
	widen = `[{"op":"update","id":"title","set":{"width":620}}]`
)

type sidecar struct {
	t      *testing.T
	config bridge.Config
	url    string
	log    *logBuffer
	stop   func()
}

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// start runs a sidecar that holds the board "bakery". Its Chromium starts at the first look.
func start(t *testing.T) *sidecar { return startWith(t, shotstest.Chromium(t)) }

func startWithoutBrowser(t *testing.T) *sidecar {
	return startWith(t, filepath.Join(t.TempDir(), "no-chromium"))
}

func startWith(t *testing.T, chromium string) *sidecar {
	s := &sidecar{t: t, log: &logBuffer{}, stop: func() {}}
	s.config = bridge.Config{
		Database: newDatabase(t),
		DataDir:  filepath.Join(t.TempDir(), "data #1?"), Secrets: []string{secret}, AdminToken: admin, Version: "test",
		Renderer: must(render.New(render.Config{})), Logger: slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	s.useChromium(chromium)
	s.restart()
	t.Cleanup(func() { s.stop() })
	s.call("PUT", bakery, admin, clipped).want(200)
	return s
}

func (s *sidecar) useChromium(path string) { s.useCamera(shots.Config{Chromium: path}) }

func (s *sidecar) useCamera(config shots.Config) {
	config.Renderer, config.Logger = s.config.Renderer, s.config.Logger
	camera := must(shots.NewCamera(config))
	s.t.Cleanup(func() { _ = camera.Close() })
	s.config.Camera = camera
}

func (s *sidecar) restart() {
	s.stop()
	b := must(bridge.New(s.t.Context(), s.config))
	server := httptest.NewServer(b.Handler())
	s.url = server.URL
	s.stop = sync.OnceFunc(func() {
		b.EndStreams()
		server.Close()
		if err := b.Close(); err != nil {
			s.t.Error(err)
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type answer struct {
	t      *testing.T
	what   string
	status int
	header http.Header
	body   string
}

func (s *sidecar) call(method, path, token, body string, header ...string) answer {
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") == "text/event-stream" {
		return answer{s.t, method + " " + path, response.StatusCode, response.Header, ""}
	}
	return answer{s.t, method + " " + path, response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func (a answer) want(status int, parts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%.80s: status %d, want %d: %.300s", a.what, a.status, status, a.body)
	}
	wantParts(a.t, a.body, parts...)
	return a
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.700s", part, text)
		}
	}
}

func decode[T any](a answer) T {
	a.t.Helper()
	var value T
	if err := json.Unmarshal([]byte(a.want(200).body), &value); err != nil {
		a.t.Fatal(err)
	}
	return value
}

type minted struct{ ID, Token, ExpiresAt, ViewID, ViewURL, URL string }

func (s *sidecar) session(body string) minted {
	s.t.Helper()
	return decode[minted](s.call("POST", "/v1/sessions", admin, body))
}

func (s *sidecar) view(body string) minted {
	s.t.Helper()
	view := decode[minted](s.call("POST", "/v1/views", admin, body))
	view.Token = tokenIn(view.URL)
	return view
}

func (s *sidecar) shoot(token, body string) shots.Report {
	s.t.Helper()
	return decode[shots.Report](s.call("POST", bakery+"/shots", token, body))
}

func tokenIn(link string) string { return must(url.Parse(link)).Query().Get("token") }

func renderToken(secret, board string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(board))
	return hex.EncodeToString(mac.Sum(nil))[:32]
}
