package shots_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"boardshot/shots"
)

func wantNoPage(t *testing.T, err error, words ...string) {
	t.Helper()
	if !errors.Is(err, shots.ErrPage) {
		t.Fatalf("got %v, want ErrPage", err)
	}
	wantWords(t, err.Error(), words...)
}

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func TestAnUncaughtErrorFailsAPage(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	const throw = `<script>throw new Error("burnt")</script>`
	// Under another name the same server is another site, whose frames get a process of their own.
	other := strings.Replace(pageAt(t, throw), "127.0.0.1", "localhost", 1)
	for name, body := range map[string]string{
		"a rejection": `<script>Promise.reject(new Error("burnt"))</script>`,
		"after many that are handled late": `<body><script>const early = Array.from({length: 50}, () => Promise.reject(new Error("handled")));
			setTimeout(() => { throw new Error("burnt") }, 50);
			setTimeout(() => Promise.allSettled(early).then(() => setTimeout(() => document.body.id = "done")), 100)</script>`,
		"a thrown string":        `<script>throw "burnt"</script>`,
		"under an error overlay": `<script>onerror = () => true</script>` + throw,
		"in a frame":             `<iframe srcdoc='` + throw + `'></iframe>`,
		"in a sandboxed frame":   `<iframe sandbox="allow-scripts" srcdoc='` + throw + `'></iframe>`,
		"in a frame of a frame":  `<iframe sandbox="allow-scripts" src="/holder"></iframe>`,
		"in another site":        `<iframe src="` + other + `"></iframe>`,
		"in a worker":            `<script>new Worker("/worker.js").onerror = () => document.body.id = "done"</script><body>`,
	} {
		t.Run(name, func(t *testing.T) {
			origin := site(t, map[string]http.HandlerFunc{
				"/{$}": markup(body), "/holder": markup(`<iframe width="200" height="90" srcdoc='` + throw + `'></iframe>`), "/worker.js": markup(`throw new Error("burnt")`),
			})
			config := shots.AppConfig{URL: origin, Allow: []string{other}}
			if strings.Contains(body, "done") {
				config.Ready = "#done"
			}
			if message := wantPage(t, camera, config, "script-error:html").Findings[0].Message; strings.Count(message, "burnt") != 1 {
				t.Errorf("the error is not told once: %s", message)
			}
		})
	}
	f := wantPage(t, camera, shots.AppConfig{File: "../examples/pages/throw.html"}, "script-error:html").Findings[0]
	if f.Source == nil || f.Source.File != "throw.html" || f.Source.Line != 6 || strings.Contains(f.Message, "throw.html") {
		t.Errorf("%s, from %+v", f.Message, f.Source)
	}
}

func TestTheErrorWindowIsWaitedOutAndNoReloadEmptiesIt(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	late := pageAt(t, `<script>onload = () => setTimeout(() => { throw new Error("late") }, 1000)</script>`)
	wantPage(t, camera, shots.AppConfig{URL: late, ErrorWindow: 2 * time.Second}, "script-error:html")

	var loads atomic.Int32
	once := appOf(t, shots.AppConfig{Ready: "#whole", URL: site(t, map[string]http.HandlerFunc{"/{$}": func(w http.ResponseWriter, r *http.Request) {
		if loads.Add(1) == 1 {
			markup(`<script>setTimeout(() => location.reload()); throw new Error("only once")</script>`)(w, r)
		} else {
			markup(`<p id="whole">Rye</p>`)(w, r)
		}
	}})})
	for _, want := range []shots.Verdict{shots.Fail, shots.Pass} {
		if report, err := camera.Check(t.Context(), once); err != nil || report.Verdict != want {
			t.Fatalf("got %+v, %v, want %s", report, err, want)
		}
	}
}

func TestLogsAreListedApartAndFailNothing(t *testing.T) {
	t.Parallel()
	origin := pageAt(t, `<body><script>
		console.log("quiet"); console.warn("quiet");
		for (const loaf of [1, 2]) console.error("Warning: %s needs a %c%s", "a loaf", "color:red", "key", 7);
		try { null.crust } catch {}
		const handledLate = Promise.reject(new Error("handled"));
		fetch("/missing?token=secret").then(() => handledLate.catch(() => setTimeout(() => document.body.id = "done")));
		</script>`)
	want := []shots.Log{
		{Kind: "console", Message: "Warning: a loaf needs a key 7", Count: 2},
		{Kind: "request", Message: "HTTP 404", URL: origin + "/missing", Status: http.StatusNotFound, Count: 1},
	}
	if logs := wantPage(t, newPageCamera(t), shots.AppConfig{URL: origin, Ready: "#done"}).Logs; !slices.Equal(logs, want) {
		t.Errorf("got %+v, want %+v", logs, want)
	}
}

func download(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Disposition", `attachment; filename="menu.zip"`)
	_, _ = io.WriteString(w, "PK")
}

func TestAnErrorOrALoginIsNoPicture(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<h1>Sorry</h1>", code) }
	}
	const form = `<form><input name="user"><input type="password"><button>Sign in</button></form>`
	origin := site(t, map[string]http.HandlerFunc{
		"/broken": status(http.StatusInternalServerError), "/locked": status(http.StatusUnauthorized),
		"/sent": redirect("/login?next=secret"), "/login": markup(form), "/form": markup(form), "/loop": redirect("/loop"),
		"/auth-flow": markup(form), "/auth": redirect("/login"), "/single": redirect("/sso"), "/sso": markup(`<button>Continue with your account</button>`),
		"/scripted": markup(`<script>location.replace("/login")</script>`), "/download": download,
		"/json": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, "{}")
		},
	})
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	for address, says := range map[string]string{
		origin + "/broken": "HTTP 500", origin + "/gone": "HTTP 404", origin + "/locked": "--page-header", origin + "/sent": "login page",
		origin + "/form": "login page", origin + "/scripted": "login page", origin + "/download": "download", origin + "/json": "no HTML page",
		origin + "/auth-flow": "login page", origin + "/auth": "login page", origin + "/single": "login page",
		origin + "/loop": "redirects", hangsUp.URL: "does not answer",
	} {
		result, err := camera.Shoot(t.Context(), appOf(t, shots.AppConfig{URL: address}), shots.Request{})
		if wantNoPage(t, err, says); result != nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v, %v", address, result, err)
		}
	}
	wantPage(t, camera, shots.AppConfig{URL: origin + "/login"})
	wantPage(t, camera, shots.AppConfig{URL: origin + "/form", Ready: "form"})
}

func TestNothingInAPageHangsALook(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	origin := site(t, map[string]http.HandlerFunc{
		"/menu.zip": download, "/popup": markup(`<script>alert("Hello")</script>`),
		"/dialogs":   markup(`<script>alert("a"); confirm("b"); prompt("c"); print(); onbeforeunload = () => "Stay"</script><iframe srcdoc="<script>alert(1)</script>"></iframe>` + cutText),
		"/popups":    markup(`<a id="link" href="/popup" target="_blank" rel="opener">More</a><script>open("/popup"); link.click()</script>` + cutText),
		"/downloads": markup(cutText + `<a id="link" href="/menu.zip" download>Menu</a><script>onload = () => { link.click(); location.href = "/menu.zip" }</script>`),
		"/endless":   markup(`<script>for (;;);</script>`),
	})
	_, err := camera.Check(t.Context(), appOf(t, shots.AppConfig{URL: origin + "/endless"}))
	wantNoPage(t, err, "a script has held the page")
	for _, path := range []string{"/dialogs", "/popups", "/downloads"} {
		t.Run(path, func(t *testing.T) { wantPage(t, camera, shots.AppConfig{URL: origin + path}, "clipped:cut") })
	}
}
