package bridge_test

import (
	"image"
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func (s *sidecar) wantUsed(token string, want int) {
	s.t.Helper()
	if got := decode[shots.Report](s.call("POST", bakery+"/checks", token, "")).Budget.Used; got != want {
		s.t.Errorf("%d shots used, want %d", got, want)
	}
}

func TestFiftyForcedShotsOnABudgetOfFive(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery"}`).Token
	force := func(int) answer { return s.call("POST", bakery+"/shots", token, `{"force":true}`) }
	if got := together(50, force); !maps.Equal(got, map[int]int{200: 5, 429: 45}) {
		t.Errorf("got %v", got)
	}
	s.restart()
	force(0).want(429, "budget_spent")
	s.wantUsed(token, 5)
	if !s.shoot(token, "").Unchanged {
		t.Error("a repeat past the budget is not unchanged")
	}
}

func TestIdenticalCallsAtOnceAreChargedOnce(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery"}`).Token
	if got := together(12, func(int) answer { return s.call("POST", bakery+"/shots", token, "{}") }); got[200] != 12 {
		t.Errorf("got %v", got)
	}
	s.wantUsed(token, 1)
}

func TestARepeatIsFreeUntilTheBoardChanges(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery"}`).Token
	first := s.shoot(token, `{"focus":["title","todo"]}`)
	if first.Unchanged || first.Verdict != shots.Fail || len(first.Changes.New) != 1 || first.Budget.Used != 1 {
		t.Fatalf("first: %+v", first)
	}
	s.call("PUT", bakery, admin, clipped).want(200)
	again := s.shoot(token, `{"Focus":["todo","title"],"format":"jpeg","force":"false"}`)
	if !again.Unchanged || again.Shot.ID != first.Shot.ID || again.Version != 2 || again.Budget.Used != 1 {
		t.Errorf("again: %+v", again)
	}
	if s.shoot(token, "").Unchanged || s.shoot(s.session(`{"board":"bakery"}`).Token, "").Unchanged {
		t.Error("another request, or another session's, came free")
	}

	s.call("PATCH", bakery, admin, `{"version":2,"ops":`+widen+`}`).want(200)
	fixed := s.shoot(token, "")
	if diff := cmp.Diff(&shots.Changes{Fixed: []string{"clipped:title"}, New: []string{}, Remaining: []string{}}, fixed.Changes); diff != "" {
		t.Error(diff)
	}
	if fixed.Unchanged || fixed.Verdict != shots.Pass || fixed.Budget.Used != 3 {
		t.Errorf("fixed: %+v", fixed)
	}
	s.call("PUT", bakery, admin, clipped).want(200)
	if s.shoot(token, "").Unchanged {
		t.Error("a board that changed back since the last picture counts as unchanged")
	}
}

func TestPastShots(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery"}`).Token
	for _, format := range []string{"jpeg", "png"} {
		taken := s.shoot(token, `{"maxWidth":"400","format":"`+format+`"}`)
		if diff := cmp.Diff(taken, decode[shots.Report](s.call("GET", bakery+"/shots/"+taken.Shot.ID, token, "")), cmp.AllowUnexported(shots.Finding{})); diff != "" {
			t.Error(diff)
		}
		picture := s.call("GET", strings.TrimPrefix(taken.Shot.URL, s.url), token, "").want(200)
		size, kind, err := image.DecodeConfig(strings.NewReader(picture.body))
		if err != nil || kind != format || picture.header.Get("Content-Type") != "image/"+format || size.Width != taken.Shot.Width || size.Width > 400 {
			t.Errorf("%s: got %s of %d px, %v", format, kind, size.Width, err)
		}
	}
}

func TestWithoutABrowserNothingIsCharged(t *testing.T) {
	s := startWithoutBrowser(t)
	token := s.session(`{"board":"bakery","shots":1}`).Token
	for range 2 {
		s.call("POST", bakery+"/shots", token, "").want(503, "browser_unavailable", "--chromium")
	}
	s.call("POST", bakery+"/shots", token, `{"format":"gif"}`).want(400, "format")
	s.call("GET", "/readyz", "", "").want(503)
	s.call("GET", "/healthz", "", "").want(200)

	s.useChromium(shotstest.Chromium(t))
	s.restart()
	s.wantUsed(token, 0)
	s.shoot(token, "")
	s.wantUsed(token, 1)
}
