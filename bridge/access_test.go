package bridge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"boardshot/bridge"
)

func TestEveryRouteWithEveryToken(t *testing.T) {
	s := start(t)
	expired := s.session(`{"board":"bakery","access":"edit","ttl":"1ms"}`)
	revoked, revokedView := s.session(`{"board":"bakery","access":"edit"}`), s.view(`{"board":"bakery","access":"edit"}`)
	s.call("DELETE", "/v1/sessions/"+revoked.ID, admin, "").want(204)
	s.call("DELETE", "/v1/views/"+revokedView.ID, admin, "").want(204)
	s.call("PUT", "/v1/boards/other", admin, clipped).want(200)
	bystander := s.session(`{"board":"bakery"}`)
	tokens := map[string]string{
		"none": "", "wrong": "nonsense", "expired": expired.Token, "revoked": revoked.Token, "revoked-view": revokedView.Token,
		"other-render":  renderToken(secret, "other"),
		"other-session": s.session(`{"board":"other","access":"edit"}`).Token,
		"other-view":    s.view(`{"board":"other","access":"edit"}`).Token,
		"render":        renderToken(secret, "bakery"),
		"session":       s.session(`{"board":"bakery"}`).Token,
		"edit-session":  s.session(`{"board":"bakery","access":"edit"}`).Token,
		"view":          tokenIn(bystander.ViewURL),
		"edit-view":     s.view(`{"board":"bakery","access":"edit"}`).Token,
		"admin":         admin,
	}
	shot := s.shoot(admin, "").Shot.ID
	note := s.note(admin, `{"text":"Cut","element":"title"}`).ID
	time.Sleep(time.Until(must(time.Parse(time.RFC3339, expired.ExpiresAt))))

	const readers, editors = "session edit-session view edit-view admin", "edit-session edit-view admin"
	routes := []struct{ method, pattern, body, allowed string }{
		{"GET", "/render/{board}", "", "render " + readers},
		{"GET", "/v1/boards/{board}", "", readers},
		{"POST", "/v1/boards/{board}/checks", "", readers},
		{"POST", "/v1/boards/{board}/shots", "{}", "session edit-session admin"},
		{"GET", "/v1/boards/{board}/shots/{id}", "", readers},
		{"GET", "/v1/boards/{board}/shots/{id}/image", "", readers},
		{"POST", "/v1/boards/{board}/shots/{id}/locate", `{"x":1,"y":1}`, readers},
		{"GET", "/v1/boards/{board}/verdict", "", readers},
		{"GET", "/view/{board}", "", readers},
		{"GET", "/v1/boards/{board}/stage", "", readers},
		{"POST", "/v1/boards/{board}/previews", `{"version":1,"ops":` + widen + `}`, readers},
		{"GET", "/v1/boards/{board}/events", "", readers},
		{"GET", "/v1/boards/{board}/shots", "", readers},
		{"GET", "/v1/boards/{board}/notes", "", readers},
		{"POST", "/v1/boards/{board}/notes", `{"text":"Seen"}`, readers},
		{"GET", "/v1/boards/{board}/notes/{id}", "", readers},
		{"PATCH", "/v1/boards/{board}/notes/{id}", `{"resolved":true}`, readers},
		{"POST", "/v1/boards/{board}/notes/{id}/replies", `{"text":"Yes"}`, readers},
		{"GET", "/v1/boards/{board}/notes/{id}/image", "", readers},
		{"POST", "/v1/boards/{board}/assets", drawing, editors},
		{"GET", "/v1/boards/{board}/assets/{id}", "", "render " + readers},
		{"PUT", "/v1/boards/{board}", clipped, editors},
		{"PATCH", "/v1/boards/{board}", `{"version":VERSION,"ops":` + widen + `}`, editors},
		{"POST", "/v1/sessions", `{"board":"bakery"}`, "admin"},
		{"POST", "/v1/views", `{"board":"bakery"}`, "admin"},
		{"DELETE", "/v1/sessions/{id}", "", "admin"},
		{"DELETE", "/v1/views/{id}", "", "admin"},
		{"POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, "session edit-session other-session"},
		{"GET", "/metrics", "", "admin"},
		{"GET", "/healthz", "", "anyone"},
		{"HEAD", "/healthz", "", "anyone"},
		{"GET", "/readyz", "", "anyone"},
		{"HEAD", "/readyz", "", "anyone"},
		{"GET", "/openapi.json", "", "anyone"},
		{"GET", "/static/{file}", "", "anyone"},
		{"DELETE", "/v1/boards/{board}", "", "admin"},
	}
	fill := strings.NewReplacer("{board}", "bakery", "shots/{id}", "shots/"+shot, "notes/{id}", "notes/"+note, "sessions/{id}", "sessions/"+bystander.ID,
		"assets/{id}", "assets/"+s.upload(drawing), "views/{id}", "views/"+s.view(`{"board":"bakery"}`).ID, "/static/{file}", s.stylesheet())
	untested := decode[struct{ Paths map[string]map[string]any }](s.call("GET", "/openapi.json", "", "")).Paths
	version := 1
	for _, route := range routes {
		delete(untested[route.pattern], strings.ToLower(route.method))
		for name, token := range tokens {
			got := s.call(route.method, fill.Replace(route.pattern), token, strings.Replace(route.body, "VERSION", fmt.Sprint(version), 1))
			allowed, want := route.allowed == "anyone" || slices.Contains(strings.Fields(route.allowed), name), 403
			switch {
			case allowed && route.method == "DELETE":
				want = 204
			case allowed && route.method == "POST" && (strings.HasSuffix(route.pattern, "/notes") || route.body == drawing):
				want = 201
			case allowed:
				want = 200
			case token == "":
				want = 401
			}
			if got.status != want {
				t.Errorf("%s with %s: %d, want %d: %.200s", got.what, name, got.status, want, got.body)
			}
			// Only the allowed writes count, so a refused one that got through makes a later PATCH stale.
			if allowed && route.allowed == editors && route.body != drawing {
				version++
			}
		}
	}
	for pattern, methods := range untested {
		for method := range methods {
			t.Errorf("%s %s is not in the table", method, pattern)
		}
	}

	for name, token := range tokens {
		if name != "none" && name != "admin" {
			s.call("GET", "/v1/boards/absent", token, "").want(403)
			s.call("GET", "/view/absent?token="+token, "", "").want(403)
			s.call("GET", "/render/absent?token="+token, "", "").want(403)
		}
		s.call("DELETE", "/v1/sessions/"+token, admin, "").want(404)
	}
	s.stop()
	for name, token := range tokens {
		if token != "" && strings.Contains(s.log.String(), token) {
			t.Errorf("the %s token is in the log", name)
		}
	}
	wantParts(t, s.log.String(), "route=/render/:board status=403")
}

func TestOnlyPagesAndPicturesTakeATokenInTheQuery(t *testing.T) {
	s := start(t)
	query := "?token=" + s.view(`{"board":"bakery"}`).Token
	s.call("GET", "/render/bakery"+query, "", "").want(200)
	s.call("GET", strings.TrimPrefix(s.shoot(admin, "").Shot.URL, s.url)+query, "", "").want(200)
	s.call("GET", bakery+query, "", "").want(401)
}

func TestTokensRevokeThemselvesAndTheViewOutlivesItsSession(t *testing.T) {
	s := startWithoutBrowser(t)
	session := s.session(`{"board":"bakery"}`)
	view := tokenIn(session.ViewURL)
	s.call("DELETE", "/v1/views/"+session.ViewID, session.Token, "").want(403, "only itself")
	s.call("DELETE", "/v1/views/"+session.ID, admin, "").want(404)
	s.call("DELETE", "/v1/sessions/"+session.ID, session.Token, "").want(204)
	s.restart()
	s.call("GET", bakery, session.Token, "").want(403, "revoked")
	s.call("DELETE", "/v1/sessions/"+session.ID, admin, "").want(204)
	s.call("GET", bakery, view, "").want(200)
	s.call("DELETE", "/v1/views/"+session.ViewID, view, "").want(204)
	s.call("GET", bakery, view, "").want(403, "revoked")
}

func TestWhoSeesThePast(t *testing.T) {
	s := start(t)
	oldShot := bakery + "/shots/" + s.shoot(admin, "").Shot.ID
	s.call("PUT", bakery, admin, clipped).want(200)
	session := s.session(`{"board":"bakery"}`)
	view := tokenIn(session.ViewURL)
	s.call("PUT", bakery, admin, clipped).want(200, `"version":3`)
	newShot := s.shoot(admin, "").Shot.ID

	for path, want := range map[string][2]int{
		bakery + "?version=1": {403, 200}, bakery + "?version=2": {200, 403}, bakery + "?version=3": {200, 200}, bakery + "?version=4": {404, 404},
		oldShot: {403, 200}, oldShot + "/image": {403, 200}, bakery + "/shots/" + newShot: {200, 200},
	} {
		s.call("GET", path, session.Token, "").want(want[0])
		s.call("GET", path, view, "").want(want[1])
	}
	s.call("GET", "/v1/boards/other/shots/"+newShot+"/image", s.session(`{"board":"other"}`).Token, "").want(404)

	s.call("DELETE", bakery, admin, "").want(204)
	s.call("PUT", bakery, admin, `{"title":"Second life","elements":[]}`).want(200, `"version":1`)
	s.call("PUT", bakery, admin, clipped).want(200)
	s.call("GET", oldShot, admin, "").want(404)
	s.call("GET", bakery+"?version=1", session.Token, "").want(200, "Second life")
}

func TestKeyRotation(t *testing.T) {
	const next = "the-next-secret-which-is-also-long-enough"
	s := startWithoutBrowser(t)
	old := []string{s.session(`{"board":"bakery"}`).Token, renderToken(secret, "bakery")}
	opens := func(status int, tokens []string) {
		t.Helper()
		for _, token := range tokens {
			s.call("GET", "/render/bakery", token, "").want(status)
		}
	}
	s.config.Secrets = []string{next, " " + secret}
	s.restart()
	fresh := []string{s.session(`{"board":"bakery"}`).Token, renderToken(next, "bakery")}
	opens(200, slices.Concat(old, fresh))

	s.config.Secrets = []string{next}
	s.restart()
	opens(403, old)
	opens(200, fresh)

	s.config.NoRenderTokens = true
	s.restart()
	opens(200, fresh[:1])
	opens(403, fresh[1:])
}

func TestFirstStartMakesSecretsOnce(t *testing.T) {
	s := startWithoutBrowser(t)
	s.config.DataDir, s.config.Secrets, s.config.AdminToken = filepath.Join(t.TempDir(), "new"), nil, ""
	wantParts(t, must(bridge.CheckStore(t.Context(), s.config)), "none yet")
	if _, err := os.Stat(s.config.DataDir); err == nil {
		t.Error("CheckStore made the data folder")
	}
	s.restart()
	read := func(name string) string {
		return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(s.config.DataDir, name)))))
	}
	madeAdmin, madeSecret := read("admin-token"), read("secret")
	s.call("PUT", bakery, madeAdmin, clipped).want(200)
	for _, file := range must(os.ReadDir(s.config.DataDir)) {
		if mode := must(file.Info()).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %o", file.Name(), mode)
		}
	}
	s.restart()
	s.call("GET", bakery, madeAdmin, "").want(200)
	s.call("GET", "/render/bakery", renderToken(madeSecret, "bakery"), "").want(200)
	wantParts(t, must(bridge.CheckStore(t.Context(), s.config)), "boards: 1")
	if log := s.log.String(); madeAdmin == madeSecret || strings.Contains(log, madeAdmin) || strings.Contains(log, madeSecret) {
		t.Error("the secrets are equal, or were logged")
	}
}

func TestMinting(t *testing.T) {
	s := startWithoutBrowser(t)
	for ttl, want := range map[string]time.Duration{`null`: time.Hour, `"90m"`: 90 * time.Minute, `"2d"`: 48 * time.Hour, `600`: 10 * time.Minute} {
		before := time.Now()
		expiry := must(time.Parse(time.RFC3339, s.session("\ufeff"+`{"Board":"bakery","shots":"2","access":"READ","x":1,"ttl":`+ttl+`}`).ExpiresAt))
		if expiry.Before(before.Add(want)) || expiry.After(time.Now().Add(want+time.Second)) {
			t.Errorf("ttl %s ends at %v", ttl, expiry)
		}
	}
	for body, cause := range map[string]string{
		``: "board is missing", `{"board":".hidden"}`: "dot", `{"board":"b","shots":-1}`: "shots", `{"board":"b","ttl":"soon"}`: "ttl",
		`{"board":"b","ttl":"nan"}`: "ttl", `{"board":"b","ttl":"9999d"}`: "366 days", `{"board":"b","access":"write"}`: "access", `board=b`: "line 1",
	} {
		s.call("POST", "/v1/sessions", admin, body).want(400, `"invalid"`, cause)
	}
	wantParts(t, s.session(`{"board":"bakery"}`).ViewURL, s.url+"/view/bakery?token=")
	s.config.PublicURL = "https://boards.example/eyes/"
	s.restart()
	wantParts(t, s.view(`{"board":"bakery"}`).URL, "https://boards.example/eyes/view/bakery?token=")
}
