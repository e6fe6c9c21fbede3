package bridge_test

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"
	"testing"

	"boardshot/boards"
	"boardshot/render"
)

// together makes n calls at once and counts their statuses.
func together(n int, call func(i int) answer) map[int]int {
	var mu sync.Mutex
	var calls sync.WaitGroup
	counts := map[int]int{}
	for i := range n {
		calls.Go(func() {
			status := call(i).status
			mu.Lock()
			defer mu.Unlock()
			counts[status]++
		})
	}
	calls.Wait()
	return counts
}

func (s *sidecar) stylesheet() string {
	page := s.call("GET", "/render/bakery", admin, "").want(200).body
	return regexp.MustCompile(`\.\.(/static/[^"]+\.css[^"]*)`).FindStringSubmatch(page)[1]
}

func TestVersions(t *testing.T) {
	s := startWithoutBrowser(t)
	first := s.call("GET", bakery, admin, "").want(200, `"version":1`, `"app":{"kept":true}`).header.Get("ETag")
	s.call("GET", bakery, admin, "", "If-None-Match", first).want(304)

	s.call("PATCH", bakery, admin, `{"version":"1","ops":`+widen+`}`).want(200, `{"version":2}`)
	s.call("PATCH", bakery, admin, `{"version":1,"ops":`+widen+`}`).want(409, "stale_version", "at version 2")
	s.call("PATCH", bakery, admin, `{"ops":`+widen+`}`).want(400, "version is missing")
	s.call("PATCH", bakery, admin, `{"version":2,"ops":[{"op":"remove","id":"todo"},{"op":"remove","id":"absent"}]}`).want(400, "absent")
	s.call("PUT", bakery, admin, clipped, "If-Match", first).want(412, "at version 2")
	s.call("PUT", "/v1/boards/absent", admin, clipped, "If-Match", "*").want(412)
	s.call("GET", "/v1/boards/absent", admin, "").want(404)

	s.restart()
	second := s.call("GET", bakery, admin, "", "If-None-Match", first).want(200, `"version":2`, `"width":620`, "Order flour", `"kept":true`)
	s.call("GET", bakery+"?version=1", admin, "").want(200, `"version":1`, `"width":260`)
	s.call("PUT", bakery, admin, second.body, "If-Match", second.header.Get("ETag")).want(200, `{"version":3}`)
	s.call("PUT", bakery, admin, "\ufeff"+clipped, "If-Match", `"3"`).want(200, `{"version":4}`)

	s.call("DELETE", bakery, admin, "").want(204)
	s.call("DELETE", bakery, admin, "").want(404)
	s.call("PUT", bakery, admin, `{"title":"Another","elements":[]}`).want(200, `{"version":1}`)
	s.call("GET", bakery, admin, "", "If-None-Match", first).want(200, "Another")
}

func TestOneOfManyPatchesOfAVersionWins(t *testing.T) {
	s := startWithoutBrowser(t)
	got := together(20, func(i int) answer {
		return s.call("PATCH", bakery, admin, fmt.Sprintf(`{"version":1,"ops":[{"op":"update","id":"todo","set":{"x":%d}}]}`, i))
	})
	if !maps.Equal(got, map[int]int{200: 1, 409: 19}) {
		t.Errorf("got %v", got)
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	s := startWithoutBrowser(t)
	s.call("PUT", bakery, admin, "{\n\"elements\": [,]}").want(400, "line 2")
	s.call("PUT", bakery, admin, "").want(400, "JSON")
	s.call("PUT", bakery, admin, clipped, "Content-Encoding", "gzip").want(400, "uncompressed")
	s.call("PUT", "/v1/boards/a%2Fb", admin, clipped).want(400, "a/b")
	s.call("GET", bakery+"?version=latest", admin, "").want(400, "version")
	s.call("GET", "/render/bakery?width=-4", admin, "").want(400, "width")
	s.call("POST", bakery+"/shots", admin, `{"focus":"absent"}`).want(400, "absent")
	s.call("POST", bakery, admin, "").want(405, "PATCH")
	s.call("GET", "/v2/boards", "", "").want(404, "openapi.json")
	s.call("POST", "/v1/boards//checks", admin, "").want(404, "no such route")

	s.call("PUT", bakery, admin, strings.Repeat(" ", boards.MaxBytes+1)).want(413, "32 MiB")
	s.call("PUT", bakery, admin, `{"elements":[{"id":"a","type":"text","text":"`+strings.Repeat("a", 100_001)+`"}]}`).want(413, "over_limit")
	s.call("GET", "/render/bakery?width=8001&height=10", admin, "").want(413, "8000")
	s.call("POST", bakery+"/shots", admin, `{"maxWidth":8001}`).want(413, "over_limit")
	s.call("GET", bakery, admin, "").want(200, `"version":1`)
}

func TestPatchesCannotGrowABoardPastTheLimit(t *testing.T) {
	s := startWithoutBrowser(t)
	half := strings.Repeat("x", boards.MaxBytes/2)
	s.call("PATCH", bakery, admin, `{"version":1,"ops":[{"op":"update","id":"todo","set":{"a":"`+half+`"}}]}`).want(200)
	s.call("PATCH", bakery, admin, `{"version":2,"ops":[{"op":"update","id":"todo","set":{"b":"`+half+`"}}]}`).want(413, "32 MiB")
}

func TestRenderRouteNeedsNoBrowser(t *testing.T) {
	s := startWithoutBrowser(t)
	s.call("PUT", bakery, admin, `{"elements":[{"id":"grows","type":"text","x":0,"y":0,"text":"<script>alert(1)</script>"}]}`).want(200)
	page := s.call("GET", "/render/bakery?token="+renderToken(secret, "bakery"), "", "").want(200, `data-element="grows"`)
	if page.header.Get("Content-Security-Policy") != render.ContentSecurityPolicy || page.header.Get("Referrer-Policy") != "no-referrer" {
		t.Errorf("headers: %v", page.header)
	}
	if strings.Contains(page.body, "<script") {
		t.Error("the page has a script")
	}
	s.call("GET", "/render/bakery?width=5000&height=333", admin, "").want(200, "height:333px")
	wantParts(t, s.call("GET", s.stylesheet(), "", "").want(200).header.Get("Content-Type"), "text/css")
}
