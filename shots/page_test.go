package shots_test

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"boardshot/shots"
)

const pageHead = `<!doctype html><meta charset="utf-8"><style>body{font:16px/1.4 "Liberation Sans",Arial,sans-serif}</style>`

// site serves the handlers' answers until the test ends, and returns its origin.
func site(t testing.TB, routes map[string]http.HandlerFunc) string {
	t.Helper()
	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// markup answers with a page or, by the path's extension, a script.
func markup(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".js" {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, body)
			return
		}
		_, _ = io.WriteString(w, pageHead+body)
	}
}

func appOf(t testing.TB, config shots.AppConfig) shots.Subject {
	t.Helper()
	app, err := shots.NewApp(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(app.Close)
	return shots.Subject{Name: "board", App: app}
}

// pageAt returns the address of a page with this body.
func pageAt(t testing.TB, body string) string {
	t.Helper()
	return site(t, map[string]http.HandlerFunc{"/{$}": markup(body)})
}

// wantPage checks a page, and holds its errors and warnings against the wanted ids.
func wantPage(t *testing.T, camera *shots.Camera, config shots.AppConfig, want ...string) *shots.Report {
	t.Helper()
	report, err := camera.Check(t.Context(), appOf(t, config))
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(slices.Values(faults(report))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Fatalf("got %q, want %q\n%+v\n%+v", got, want, report.Findings, report.Logs)
	}
	return report
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q lacks %q", text, word)
		}
	}
}

func TestEachClassicFaultOfAPageAndItsCleanTwin(t *testing.T) {
	t.Parallel()
	camera := newPageCamera(t)
	for _, c := range []struct {
		name, id, rule, where string
		viewing               shots.Viewing
		says                  []string
	}{
		{name: "overlay", id: "click-blocked:pay:toasts", rule: "#toasts { pointer-events: none }", says: []string{"position: fixed; z-index: 50", "pointer-events: auto"}},
		{name: "trapped", id: "covered:ribbon:hours", rule: "#offer { z-index: 2 }", says: []string{`9999 counts only inside "offer"`, "transform"}},
		{name: "long-url", id: "clipped:link:share", rule: "#link { min-width: 0 }"},
		{name: "pale-badge", id: "contrast:badge", rule: "@media (prefers-color-scheme: dark) { #badge { color: #", where: "1440x900 dark", viewing: shots.Viewing{ColorScheme: "both"}},
		{name: "sideways", id: "page-overflow:week", rule: "#week { max-width: 100% }", where: "375x812 light", viewing: shots.Viewing{Viewports: []string{"1440x900", "375x812"}}},
		{name: "throw", id: "script-error:html", says: []string{"TypeError"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantPage(t, camera, shots.AppConfig{File: "../examples/pages/" + c.name + "-clean.html", Viewing: c.viewing})
			report := wantPage(t, camera, shots.AppConfig{File: "../examples/pages/" + c.name + ".html", Viewing: c.viewing}, c.id)
			f := report.Findings[0]
			wantWords(t, f.Message, c.says...)
			if where := strings.Join(slices.Concat(f.Viewports, f.ColorSchemes), " "); where != cmp.Or(c.where, "1440x900 light") || report.Verdict != shots.Fail {
				t.Errorf("%s, at %s", report.Verdict, where)
			}
			if c.rule != "" && (f.Fix == nil || !f.Fix.Proven || !strings.HasPrefix(f.Fix.Rule(), c.rule)) {
				t.Errorf("the fix is %+v (%s), want %s", f.Fix, f.NoFix, c.rule)
			}
		})
	}
	t.Run("console", func(t *testing.T) {
		want := []shots.Log{{Kind: "console", Message: "Warning: each loaf in a list needs a key", Count: 1}}
		if report := wantPage(t, camera, shots.AppConfig{File: "../examples/pages/console.html"}); !slices.Equal(report.Logs, want) || report.Verdict != shots.Pass {
			t.Errorf("%s with %+v", report.Verdict, report.Logs)
		}
		if report := wantPage(t, camera, shots.AppConfig{File: "../examples/pages/console-clean.html"}); len(report.Logs) > 0 {
			t.Error(report.Logs)
		}
	})
}

// newPageCamera gives the search for fixes all the time that a busy machine needs.
func newPageCamera(t testing.TB) *shots.Camera {
	t.Helper()
	return newCamera(t, shots.Config{Timeout: 2 * time.Minute, FixTime: time.Minute})
}

func TestAFindingInAPageHasItsRoleNameAndSource(t *testing.T) {
	t.Parallel()
	address := pageAt(t, `<main data-source-file="App.tsx" data-source-line="3"><p data-source-file="Pay.tsx" data-source-line="31">
		<button aria-label="Pay 12 euros" id="pay">Pay</button></p></main><div id="veil" style="position:fixed;inset:0"></div>`)
	f := wantPage(t, newPageCamera(t), shots.AppConfig{URL: address}, "click-blocked:pay:veil").Findings[0]
	if f.Role != "button" || f.Name != "Pay 12 euros" || f.Source == nil || f.Source.File != "Pay.tsx" || f.Source.Line != 31 {
		t.Errorf("%+v from %+v", f, f.Source)
	}
	if strings.Count(f.Message, "veil") != 1 {
		t.Errorf("the blocker is not named once: %s", f.Message)
	}
}

func TestABadAppConfigurationNamesItsCause(t *testing.T) {
	const address = "http://app.invalid/"
	for says, config := range map[string]shots.AppConfig{
		"http or https":    {URL: "file:///board.html"},
		"in its host":      {URL: "http://{board}.invalid/"},
		"--page-profile":   {URL: address, Profile: "excalidraw"},
		"--page-allow":     {URL: address, Allow: []string{"https://*.invalid"}},
		"on one line":      {URL: address, Header: http.Header{"A": {"b\r\nC: d"}}},
		"--error-window":   {URL: address, ErrorWindow: time.Hour},
		"such as 375x812":  {URL: address, Viewing: shots.Viewing{Viewports: []string{"phone"}}},
		"200 and 4,000":    {URL: address, Viewing: shots.Viewing{Viewports: []string{"100x100"}}},
		"light, dark or":   {URL: address, Viewing: shots.Viewing{ColorScheme: "sepia"}},
		"it is not a file": {File: "."},
	} {
		if _, err := shots.NewApp(config); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
