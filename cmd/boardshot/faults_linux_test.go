package main

import (
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	"boardshot/shots/shotstest"
)

func (s sidecar) shoot(token string) look { return s.look(token, "bakery", "shots", `{"force":true}`) }

func (l look) want(t *testing.T, status, used int, phrases ...string) {
	t.Helper()
	if l.status != status || status == 200 && l.Budget.Used != used {
		t.Fatalf("want %d with %d shots used, got %d: %.400s", status, used, l.status, l.body)
	}
	mustSay(t, l.body, phrases...)
}

// midShot holds a warm shot up in its browser, and does something to it there.
func (s sidecar) midShot(t *testing.T, token string, hold, act func()) look {
	t.Helper()
	s.shoot(token).want(t, 200, 1)
	hold()
	answered := make(chan look)
	go func() { answered <- s.shoot(token) }()
	s.awaitMetric(t, "boardshot_tabs_busy", 1)
	act()
	return <-answered
}

func (b *sibling) freeze() { b.signal(syscall.SIGSTOP) }

func (s sidecar) awaitReadiness(t *testing.T, status int) {
	t.Helper()
	eventually(t, fmt.Sprint("/readyz answers ", status), func() bool { return s.status("", "GET", "/readyz") == status })
}

func TestAShotGoesElsewhereWhenItsBrowserIsKilledOrFrozen(t *testing.T) {
	for name, act := range map[string]func(*sibling){"killed": (*sibling).kill, "frozen": func(*sibling) {}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, second := newSibling(t).start(), newSibling(t).start()
			s := serveBakery(t, "--browser", first.address, "--browser", second.address, "--timeout", "1m")
			s.midShot(t, s.session(t, "bakery", 5), first.freeze, func() { act(first) }).want(t, 200, 2, "clipped:title")
			s.awaitReadiness(t, 200)
			s.awaitMetric(t, "boardshot_retries_total", 1)
		})
	}
}

func TestTheOnlyBrowserStartsLateFreezesAndDies(t *testing.T) {
	t.Parallel()
	browser := newSibling(t)
	s := serveBakery(t, "--browser", browser.address)
	token := s.session(t, "bakery", 5)
	s.awaitReadiness(t, 503)
	s.shoot(token).want(t, 503, 0, "browser_unavailable", "does not answer")
	browser.start()
	s.midShot(t, token, browser.freeze, func() { s.awaitReadiness(t, 503) }).want(t, 503, 0, "browser_unavailable")
	browser.signal(syscall.SIGCONT)
	s.awaitReadiness(t, 200)
	s.shoot(token).want(t, 200, 2)
	browser.kill()
	s.awaitReadiness(t, 503)
	browser.start()
	s.shoot(token).want(t, 200, 3)
	s.awaitMetric(t, "boardshot_browser_restarts_total", 2)
}

// forward passes connections on, and returns what cuts all that it has.
func forward(t *testing.T, to string) (address string, cut func()) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	var open sync.Map
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", to); err == nil {
				open.Store(near, far)
				go func() { _, _ = io.Copy(near, far) }()
				go func() { _, _ = io.Copy(far, near) }()
			}
		}
	}()
	return listener.Addr().String(), func() {
		for near, far := range maps.Collect(open.Range) { // a copy, or the next connection would be cut too
			_, _ = near.(net.Conn).Close(), far.(net.Conn).Close()
		}
	}
}

func TestAShotOutlastsACutConnection(t *testing.T) {
	t.Parallel()
	browser := newSibling(t).start()
	address, cut := forward(t, browser.address)
	s := serveBakery(t, "--browser", address)
	s.midShot(t, s.session(t, "bakery", 5), browser.freeze, func() {
		cut()
		browser.signal(syscall.SIGCONT)
	}).want(t, 200, 2)
}

func TestALocalChromiumIsStartedAgain(t *testing.T) {
	t.Parallel()
	s := serveBakery(t, "--chromium", shotstest.Chromium(t))
	var browser []int
	send := func(signal syscall.Signal) {
		for _, pid := range browser {
			_ = syscall.Kill(pid, signal)
		}
	}
	s.midShot(t, s.session(t, "bakery", 5), func() {
		browser = descendants(s.Process.Pid)
		send(syscall.SIGSTOP)
	}, func() { send(syscall.SIGKILL) }).want(t, 200, 2)
	awaitEnd(t, browser)
}

func TestAKilledSidecarHoldsNoShotAndADrainingOneDeliversIt(t *testing.T) {
	t.Parallel()
	browser := newSibling(t).start()
	flags := []string{"--browser", browser.address, "--data", t.TempDir()}
	s := serveBakery(t, flags...)
	token := s.session(t, "bakery", 2)
	s.midShot(t, token, browser.freeze, func() { s.stop(syscall.SIGKILL) })
	browser.signal(syscall.SIGCONT)
	s = serve(t, flags...)
	s.shoot(token).want(t, 200, 2)

	s.midShot(t, s.session(t, "bakery", 2), browser.freeze, func() {
		_ = s.Process.Signal(syscall.SIGTERM)
		s.await(t, "draining")
		browser.signal(syscall.SIGCONT)
	}).want(t, 200, 2)
	if code := s.wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	t.Parallel()
	// A limit on file size fails a write as a full disk does, and needs no mount.
	cmd := command(t, "sh", "-c", `ulimit -f 2000; exec "$0" serve --listen 127.0.0.1:0`, binary())
	cmd.Env = append(cmd.Env, "BOARDSHOT_ADMIN_TOKEN="+adminToken)
	s := startSidecar(t, cmd)
	s.admin(t, "PUT", "/v1/boards/b", cleanBoard)
	status, answer, _ := s.send(adminToken, "PUT", "/v1/boards/b", strings.NewReader(`{"elements":[],"x":"`+strings.Repeat("x", 3<<20)+`"}`))
	if mustSay(t, answer, "disk_full", "--keep-last"); status != http.StatusInsufficientStorage {
		t.Errorf("status %d", status)
	}
	mustSay(t, s.admin(t, "GET", "/v1/boards/b", ""), `"version":1`, "note")
	mustSay(t, s.admin(t, "PUT", "/v1/boards/b", cleanBoard), `"version":2`)
}

func TestAFloodIsTurnedAwayAndLeavesRoomForOthers(t *testing.T) {
	t.Parallel()
	browser := newSibling(t).start()
	s := serveBakery(t, "--browser", browser.address, "--tabs", "1", "--queue", "3", "--timeout", "1m")
	flooding, polite := s.session(t, "bakery", 5), s.session(t, "bakery", 5)
	answers := make(chan look, 10)
	s.midShot(t, s.session(t, "bakery", 5), browser.freeze, func() {
		for range 3 {
			go func() { answers <- s.look(flooding, "bakery", "checks", "") }()
		}
		s.awaitMetric(t, "boardshot_queue_length", 3)
		request := must(http.NewRequest(http.MethodPost, s.url+"/v1/boards/bakery/checks", nil))
		request.Header = http.Header{"Authorization": {"Bearer " + flooding}, "X-Request-Id": {"one-too-many"}}
		response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // on the next line
		if _ = response.Body.Close(); response.StatusCode != http.StatusServiceUnavailable || response.Header.Get("Retry-After") == "" {
			t.Errorf("got %s with %v", response.Status, response.Header)
		}
		go func() { answers <- s.shoot(polite) }()
		(<-answers).want(t, 503, 0, "overloaded")
		browser.signal(syscall.SIGCONT)
	}).want(t, 200, 2)
	used := 0
	for range 3 {
		answer := <-answers
		if answer.status != 200 {
			t.Fatal(answer.body)
		}
		used += answer.Budget.Used
	}
	if used != 1 {
		t.Error("the polite session did not get its shot")
	}
	s.awaitMetric(t, `boardshot_refusals_total{code="overloaded"}`, 2)
	s.await(t, `status=503 .*request_id=one-too-many`)
}

func TestAPictureIsTakenAheadForFreeAndNeverOfAnOldVersion(t *testing.T) {
	t.Parallel()
	browser := newSibling(t).start()
	s := serveBakery(t, "--browser", browser.address)
	token := s.session(t, "bakery", 5)
	s.shoot(token).want(t, 200, 1)
	widen := func(version, width int) {
		s.admin(t, "PATCH", "/v1/boards/bakery", fmt.Sprintf(`{"version":%d,"ops":[{"op":"update","id":"title","set":{"width":%d}}]}`, version, width))
	}
	widen(1, 500)
	s.awaitMetric(t, `boardshot_stage_seconds_count{stage="compare"}`, 1)
	widen(2, 760)
	s.shoot(token).want(t, 200, 2, `"version":3,"verdict":"pass"`)
	widen(3, 400)
	s.awaitMetric(t, `boardshot_stage_seconds_count{stage="compare"}`, 3)
	mustSay(t, s.admin(t, "GET", "/v1/boards/bakery/verdict", ""), "checking")
	browser.kill()
	s.shoot(token).want(t, 200, 3, `"version":4,"verdict":"fail"`, `"changed":true`)
	s.shoot(token).want(t, 503, 0)
}
