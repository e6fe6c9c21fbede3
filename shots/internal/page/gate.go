package page

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// errNotAllowed is why a request did not leave the sidecar.
var errNotAllowed = errors.New("its origin is not allowed; add it with --page-allow")

// Gate carries a page's requests to the origins that the operator allows, and to no other. It follows no redirect.
type Gate struct {
	home    string
	header  http.Header
	allowed map[string]bool
	// files, if not nil, answers for home.
	files   http.RoundTripper
	network *http.Transport
}

// NewGate returns the gate for a page at home. header goes to that origin alone, and the browser never sees it.
func NewGate(home *url.URL, header http.Header, allow []string) (*Gate, error) {
	g := &Gate{home: originOf(home), header: header, allowed: map[string]bool{originOf(home): true}}
	for _, given := range allow {
		parsed, err := url.Parse(strings.TrimSpace(given))
		if err == nil {
			parsed.Scheme = strings.Replace(parsed.Scheme, "ws", "http", 1)
		}
		if err != nil || !isWeb(parsed) || strings.Trim(parsed.Path, "/") != "" || strings.Contains(parsed.Host, "*") {
			return nil, fmt.Errorf("--page-allow takes origins such as https://cdn.example, not %.80q", given)
		}
		g.allowed[originOf(parsed)] = true
	}
	// A proxy from the environment would be handed the credential.
	g.network = &http.Transport{
		DialContext: (&net.Dialer{Timeout: 5 * time.Second}).DialContext, TLSHandshakeTimeout: 5 * time.Second,
		MaxIdleConnsPerHost: 16, MaxConnsPerHost: 128, IdleConnTimeout: 30 * time.Second,
	}
	return g, nil
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

func originOf(u *url.URL) string {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

// RoundTrip implements http.RoundTripper.
func (g *Gate) RoundTrip(request *http.Request) (*http.Response, error) {
	origin := originOf(request.URL)
	switch {
	case !g.allowed[origin]:
		return nil, errNotAllowed
	case origin != g.home:
		return g.network.RoundTrip(request)
	case g.files != nil:
		return g.files.RoundTrip(request)
	}
	request = request.Clone(request.Context())
	for name, values := range g.header {
		if own := request.Header.Get(name); name == "Cookie" {
			values = []string{strings.TrimSuffix(strings.Join(append(values[:len(values):len(values)], own), "; "), "; ")}
		}
		request.Header[name] = values
	}
	return g.network.RoundTrip(request)
}

// Close hangs up on the app.
func (g *Gate) Close() { g.network.CloseIdleConnections() }
