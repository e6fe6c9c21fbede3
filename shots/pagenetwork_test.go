package shots_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

// witness is an origin that notes the headers of what reaches it, by path. It echoes on a WebSocket.
type witness struct {
	origin string
	mu     sync.Mutex
	heard  map[string]http.Header
}

func newWitness(t *testing.T, routes map[string]http.HandlerFunc) *witness {
	t.Helper()
	w := &witness{heard: map[string]http.Header{}}
	server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.heard[r.URL.Path] = r.Header
		w.mu.Unlock()
		answer.Header().Set("Access-Control-Allow-Origin", "*")
		if handler := routes[r.URL.Path]; handler != nil {
			handler(answer, r)
		} else if r.Header.Get("Upgrade") == "" {
			markup("")(answer, r)
		} else if conn, err := websocket.Accept(answer, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			defer func() { _ = conn.CloseNow() }()
			for kind, data, err := conn.Read(r.Context()); err == nil; kind, data, err = conn.Read(r.Context()) {
				_ = conn.Write(r.Context(), kind, data)
			}
		}
	}))
	t.Cleanup(server.Close)
	w.origin = server.URL
	return w
}

// header returns nil if no request for the path came.
func (w *witness) header(path string) http.Header {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.heard[path]
}

// reaching is a page that tries each way to an origin, and says in its title which worked.
func reaching(origin string) http.HandlerFunc {
	return markup(`<body><script type="module">
		const origin = "` + origin + `";
		const echo = (url) => new Promise((done, fail) => {
			const socket = new WebSocket(url.replace("http", "ws"));
			socket.onopen = () => socket.send("Crème");
			socket.onmessage = ({data}) => data === "Crème" ? done() : fail();
			socket.onclose = fail;
		});
		const inWorker = (work, url) => new Promise((done, fail) => {
			const code = "(" + work + ")(" + JSON.stringify(url) + ").then(() => postMessage(true), () => postMessage(false))";
			new Worker(URL.createObjectURL(new Blob([code], {type: "text/javascript"}))).onmessage = ({data}) => data ? done() : fail();
		});
		const ways = {
			fetch: fetch(origin + "/fetch"), redirect: fetch("/to"), socket: echo(origin + "/socket"), socketRedirect: echo(location.origin + "/socket-to"),
			own: echo(location.origin + "/own"), worker: inWorker((url) => fetch(url), origin + "/worker"),
		};
		navigator.sendBeacon(origin + "/beacon");
		Object.assign(document.createElement("a"), {href: origin + "/popup", target: "_blank"}).click();
		await inWorker(echo, origin + "/worker-socket").catch(() => {});
		const results = await Promise.allSettled(Object.values(ways));
		document.title = Object.keys(ways).filter((_, i) => results[i].status === "fulfilled").join(" ");
		document.body.id = "done";
		</script><iframe hidden src="` + origin + `/frame"></iframe><img hidden src="` + origin + `/picture">`)
}

func TestAPageReachesOnlyAllowedOriginsAndItsCredentialOnlyItsOwn(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]shots.Config{"local": {}, "sibling": {Browsers: []string{shotstest.Sibling(t)}}} {
		t.Run(name, func(t *testing.T) {
			camera, other := newCamera(t, config), newWitness(t, nil)
			home := newWitness(t, map[string]http.HandlerFunc{
				"/": reaching(other.origin), "/to": redirect(other.origin + "/redirected"), "/socket-to": redirect(other.origin + "/socket-redirected"),
				"/away": redirect(other.origin + "/document"),
			})
			paths := []string{"/fetch", "/redirected", "/socket", "/socket-redirected", "/worker", "/frame", "/picture", "/document"}
			app := shots.AppConfig{URL: home.origin, Ready: "#done", Header: http.Header{"X-Key": {"secret"}, "Cookie": {"session=secret"}}}
			away := shots.AppConfig{URL: home.origin + "/away", Header: app.Header}

			report := wantPage(t, camera, app)
			if worked := report.Snapshot.Title; worked != "own" {
				t.Errorf("with no other origin allowed, these worked: %s", worked)
			}
			if !slices.ContainsFunc(report.Logs, func(log shots.Log) bool {
				return log.URL == other.origin+"/fetch" && strings.Contains(log.Message, "--page-allow")
			}) {
				t.Errorf("no log says what to allow: %+v", report.Logs)
			}
			_, err := camera.Check(t.Context(), appOf(t, away))
			wantNoPage(t, err, "not allowed")
			for _, path := range append(paths, "/worker-socket", "/beacon", "/popup") {
				if other.header(path) != nil {
					t.Errorf("%s reached an origin that is not allowed", path)
				}
			}

			app.Allow, away.Allow = []string{other.origin}, []string{other.origin}
			if worked := wantPage(t, camera, app).Snapshot.Title; worked != "fetch redirect socket socketRedirect own worker" {
				t.Errorf("with the origin allowed, only these worked: %s", worked)
			}
			wantPage(t, camera, away)
			for _, path := range paths {
				if header := other.header(path); header == nil || strings.Contains(fmt.Sprint(header), "secret") {
					t.Errorf("%s came with %v", path, header)
				}
			}
			for _, path := range []string{"/", "/to", "/own"} {
				if header := home.header(path); header.Get("X-Key") != "secret" || header.Get("Cookie") != "session=secret" {
					t.Errorf("%s came with %v", path, header)
				}
			}
		})
	}
}

func TestEachLookStartsAfreshAndThePageNeverSeesItsCredential(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	origin := site(t, map[string]http.HandlerFunc{
		"/b/{board}": func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "secret" || r.PathValue("board") != "../a b?c#d" {
				http.NotFound(w, r)
				return
			}
			http.SetCookie(w, &http.Cookie{Name: "theme", Value: "rye", Path: "/", HttpOnly: true})
			markup(`<body><script type="module">
				const echoed = await (await fetch("/echo", {method: "POST", body: "Crème"})).text();
				document.title = [document.cookie, localStorage.length, location.href.includes("secret"), echoed].join("|");
				document.cookie = "seen=1"; localStorage.seen = 1; document.body.id = "done";</script>`)(w, r)
		},
		"POST /echo": func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			_, _ = fmt.Fprintf(w, "%s %s", body, r.Header.Get("Cookie"))
		},
	})
	board := appOf(t, shots.AppConfig{URL: strings.Replace(origin, "//", "//baker:secret@", 1) + "/b/{board}", Ready: "#done", Header: http.Header{"Cookie": {"session=1"}}})
	board.Name = "../a b?c#d"
	for range 2 {
		report, err := camera.Check(t.Context(), board)
		if err != nil {
			t.Fatal(err)
		}
		if got := report.Snapshot.Title; got != "|0|false|Crème session=1; theme=rye" {
			t.Errorf("the page saw %q", got)
		}
	}
}

func TestAFileReadsOnlyTheVisibleFilesOfItsFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "site"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"above.txt": "", "site/.env": "", "site/menu.txt": "", "site/index.html": `<body><script type="module">
		for (const name of ["menu.txt", ".env", "../above.txt", "..%2fabove.txt", "link.txt"]) document.title += " " + (await fetch(name)).status;
		document.body.id = "done";</script>`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../above.txt", filepath.Join(dir, "site/link.txt")); err != nil {
		t.Fatal(err)
	}
	report := wantPage(t, newPageCamera(t), shots.AppConfig{File: filepath.Join(dir, "site/index.html"), Ready: "#done"})
	if got := report.Snapshot.Title; got != "200 404 404 404 404" {
		t.Error(got)
	}
}
