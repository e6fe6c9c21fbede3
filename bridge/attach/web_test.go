package attach

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"boardshot/boards"
)

// network leads every connection to one test server, whatever address was asked for, and has its own DNS and clock.
type network struct {
	*Resolver
	answers []string
	clock   atomic.Int64

	mu     sync.Mutex
	dialed []string
}

func newNetwork(t *testing.T, handler http.HandlerFunc, hosts ...string) *network {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	n := &network{Resolver: must(New(Config{Hosts: hosts})), answers: []string{"203.0.113.7"}}
	n.web.now = func() time.Time { return time.Unix(0, n.clock.Load()) }
	n.web.guard.lookUp = func(context.Context, string, string) (addresses []netip.Addr, _ error) {
		for _, answer := range n.answers {
			addresses = append(addresses, netip.MustParseAddr(answer))
		}
		return addresses, nil
	}
	n.web.guard.dial = func(_ context.Context, _, address string) (net.Conn, error) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.dialed = append(n.dialed, address)
		return net.Dial("tcp", server.Listener.Addr().String())
	}
	return n
}

func (n *network) get(t *testing.T, address string) *boards.Attachment {
	t.Helper()
	return follow(t, n.Resolver, Place{}, address)
}

func serveSquare(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(square(1)) }

func TestOnlyAllowedHostsAreAsked(t *testing.T) {
	n := newNetwork(t, serveSquare, "CDN.example", " app:3000 ", "https://safe.example/", "*.wild.example", "bücher.example", "")
	for address, phrase := range map[string]string{
		"http://other.example/a.png?key=hunter2":  "--picture-host http://other.example",
		"http://cdn.example:81/a.png":             "--picture-host http://cdn.example:81",
		"http://cdn.example.other.example/a.png":  "not an allowed host",
		"http://sub.cdn.example/a.png":            "not an allowed host",
		"http://app/a.png":                        "not an allowed host",
		"http://safe.example/a.png":               "not an allowed host",
		"http://wild.example/a.png":               "not an allowed host",
		"http://notwild.example/a.png":            "not an allowed host",
		"//other.example/a.png":                   "--picture-host https://other.example",
		"http://me:hunter2@cdn.example/a.png":     "user name or password",
		"http://cdn.example@other.example/a.png":  "user name or password",
		"http://me:hunter2@cdn.example:bad/a.png": "malformed",
		"ftp://me:hunter2@cdn.example/a.png":      "never fetched",
		"http:///a.png":                           "no valid host",
	} {
		t.Run(address, func(t *testing.T) { wantRefusal(t, n.get(t, address), phrase, "hunter2") })
	}
	if len(n.dialed) > 0 {
		t.Errorf("dialed %v", n.dialed)
	}
	for _, address := range []string{
		"http://cdn.example/a b.png?q=c d#e", "HTTP://Cdn.Example.:80/a.png", "http://app:3000/a.png", "http://a.b.wild.example/a.png",
		"http://xn--bcher-kva.example/a.png", "http://Bücher.example/a.png",
	} {
		t.Run(address, func(t *testing.T) { wantData(t, n.get(t, address), square(1)) })
	}
}

func TestAHostThatCannotBeReadIsRefusedAtStart(t *testing.T) {
	for _, host := range []string{"*", "*.", "a.*.example", "cdn.example/pictures", "ftp://cdn.example", "cdn.example:0", "a:99999", "a b", "http://me:hunter2@a"} {
		if _, err := New(Config{Hosts: []string{host}}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", host, err)
		}
	}
}

func TestAWildcardDialsOnlyAPublicAddressThatItChecked(t *testing.T) {
	n := newNetwork(t, serveSquare, "*.example", "named.example")
	private := []string{
		"127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1",
		"::1", "::", "::ffff:10.1.2.3", "fd00::1", "fe80::1%eth0", "64:ff9b::a01:203", "2002:a01:203::1",
	}
	for _, answer := range private {
		n.answers = []string{answer}
		wantRefusal(t, n.get(t, "http://a.example/a.png"), "private address", answer)
	}
	n.answers = append(private, "::ffff:203.0.113.7")
	wantData(t, n.get(t, "http://a.example/a.png"), square(1))
	wantData(t, n.get(t, "http://named.example/a.png"), square(1))
	if want := []string{"203.0.113.7:80", "named.example:80"}; !slices.Equal(n.dialed, want) {
		t.Errorf("dialed %v, want %v", n.dialed, want)
	}
}

func TestEachRedirectIsCheckedAndCarriesNothing(t *testing.T) {
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		if sent := r.Header.Get("Cookie") + r.Header.Get("Referer") + r.Header.Get("Authorization"); sent != "" {
			t.Errorf("%s was sent %q", r.Host, sent)
		}
		w.Header().Set("Set-Cookie", "a=b")
		switch to := r.URL.Query().Get("to"); {
		case r.URL.Path == "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case to != "":
			http.Redirect(w, r, to, http.StatusFound)
		default:
			serveSquare(w, r)
		}
	}, "a.test", "b.test", "*.example")
	n.answers = []string{"10.0.0.1"}
	wantData(t, n.get(t, "http://a.test/?to=http://b.test/a.png"), square(1))
	for target, phrase := range map[string]string{
		"http://c.test/hunter2": "redirects, and http://c.test is not an allowed host", "http://inner.example/": "private address",
		"file:///hunter2": "never fetched", "http://me:hunter2@b.test/": "password", "/loop": "more than 5 times",
	} {
		wantRefusal(t, n.get(t, "http://a.test/?to="+target), phrase, "hunter2")
	}
	if slices.ContainsFunc(n.dialed, func(address string) bool { return address != "a.test:80" && address != "b.test:80" }) {
		t.Errorf("dialed %v", n.dialed)
	}
}

func TestAPictureIsRetriedThenFreshThenRevalidated(t *testing.T) {
	var shade, requests, bodies atomic.Int32
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		etag := fmt.Sprintf(`"%d"`, shade.Load())
		switch w.Header().Set("ETag", etag); {
		case shade.Load() == 0:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.Header.Get("If-None-Match") == etag:
			w.WriteHeader(http.StatusNotModified)
		default:
			bodies.Add(1)
			_, _ = w.Write(square(uint8(shade.Load())))
		}
	}, "a.test")
	board, last := boardOf("http://a.test/a.png"), ""
	for i, step := range []struct {
		later                   time.Duration
		shade, requests, bodies int32
		changed                 bool
	}{{0, 0, 1, 0, true}, {0, 1, 2, 1, true}, {time.Second, 1, 2, 1, false}, {freshFor, 1, 3, 1, false}, {freshFor, 2, 4, 2, true}} {
		n.clock.Add(int64(step.later))
		shade.Store(step.shade)
		digest := n.Attach(t.Context(), board, Place{}).Digest()
		if requests.Load() != step.requests || bodies.Load() != step.bodies || (digest != last) != step.changed {
			t.Errorf("look %d: %d requests, %d bodies, changed %t; want %+v", i, requests.Load(), bodies.Load(), digest != last, step)
		}
		last = digest
	}
}

func TestBadAnswersAreNamed(t *testing.T) {
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/login":
			w.Header().Set("Content-Type", "image/png")
			fmt.Fprint(w, "<html><form>")
		case "/endless":
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		case "/cut":
			w.Header().Set("Content-Length", "1000")
			serveSquare(w, r)
		default:
			http.NotFound(w, r)
		}
	}, "a.test")
	for path, phrase := range map[string]string{"/login": "web page", "/endless": "10 MiB", "/cut": "connection", "/absent": "404"} {
		wantRefusal(t, n.get(t, "http://a.test"+path+"?key=hunter2"), phrase, "hunter2")
	}
}

func TestAHostThatHangsGetsFewRequestsAndHoldsUpNoFile(t *testing.T) {
	var requests atomic.Int32
	n := newNetwork(t, func(_ http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		<-r.Context().Done()
	}, "a.test")
	n.web.timeout = 50 * time.Millisecond
	var references []string
	for i := range 200 {
		references = append(references, fmt.Sprint("http://a.test/", i))
	}
	place := folderOf(t, map[string][]byte{"a.png": square(1)})
	elements := n.Attach(t.Context(), boardOf(append(references, "/a.png")...), place).Elements
	for _, element := range elements[:200] {
		wantRefusal(t, element.Attachment, "in time")
	}
	wantData(t, elements[200].Attachment, square(1))
	if requests.Load() > 2*loadsPerBoard {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestASlowFailureRestsBeforeItIsTriedAgain(t *testing.T) {
	var n *network
	var requests atomic.Int32
	n = newNetwork(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		n.clock.Add(int64(time.Second))
		w.WriteHeader(http.StatusGatewayTimeout)
	}, "a.test")
	for _, want := range []int32{1, 1, 2} {
		if wantRefusal(t, n.get(t, "http://a.test/a.png"), "504"); requests.Load() != want {
			t.Errorf("%d requests, want %d", requests.Load(), want)
		}
		n.clock.Add(int64(2 * time.Second))
	}
}
