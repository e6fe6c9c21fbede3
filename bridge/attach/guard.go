package attach

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"
)

const dialTimeout = 3 * time.Second

// denial is the guard's reason for making no request, as a refusal words it.
type denial string

func (d denial) Error() string { return string(d) }

// guard is the only way out to the network. As a RoundTripper it sees each redirect as it sees the first request.
type guard struct {
	rules  hostRules
	lookUp func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
	// Two pools, so that a connection to a named host is never reused for a wildcard.
	named, public *http.Transport
}

func newGuard(rules hostRules) *guard {
	g := &guard{rules: rules, lookUp: net.DefaultResolver.LookupNetIP, dial: (&net.Dialer{Timeout: dialTimeout}).DialContext}
	g.named = newTransport(func(ctx context.Context, network, address string) (net.Conn, error) {
		return g.dial(ctx, network, address)
	})
	g.public = newTransport(g.dialPublic)
	return g
}

// newTransport takes no proxy from the environment: a proxy would look the name up again, unchecked.
func newTransport(dial func(context.Context, string, string) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		DialContext: dial, ForceAttemptHTTP2: true, TLSHandshakeTimeout: fetchTimeout, MaxResponseHeaderBytes: 64 << 10,
		MaxIdleConns: fetchesAtOnce, MaxIdleConnsPerHost: loadsPerBoard, IdleConnTimeout: 30 * time.Second,
	}
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	transport, err := g.admit(request.URL)
	switch {
	case err == nil:
		return transport.RoundTrip(request)
	case request.Response != nil:
		return nil, denial("its address redirects, and " + err.Error())
	}
	return nil, err
}

func (g *guard) admit(address *url.URL) (*http.Transport, error) {
	switch allowed, named := g.rules.match(address); {
	case defaultPort(address.Scheme) == "":
		return nil, denial(fmt.Sprintf("a %.20s: URL is never fetched; use http, https, an upload or a path in the board's folder", address.Scheme))
	case canonicalHost(address.Hostname()) == "" || len(address.Host) > 300:
		return nil, denial("the URL names no valid host; correct it")
	case address.User != nil:
		return nil, denial("a URL with a user name or password is never fetched; take them out, or upload the picture")
	case named:
		return g.named, nil
	case allowed:
		return g.public, nil
	}
	origin := address.Scheme + "://" + address.Host
	return nil, denial(fmt.Sprintf("%s is not an allowed host; the operator can allow it with --picture-host %[1]s", origin))
}

// dialPublic dials the very address that it has checked, so a second answer from DNS changes nothing.
func (g *guard) dialPublic(ctx context.Context, network, hostAndPort string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		return nil, err
	}
	addresses, err := g.lookUp(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	err = denial(fmt.Sprintf("%s has a private address, which a wildcard never reaches; the operator can name it with --picture-host %s",
		host, hostAndPort))
	for _, address := range addresses {
		if isPublic(address) {
			var connection net.Conn
			if connection, err = g.dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port)); err == nil {
				return connection, nil
			}
		}
	}
	return nil, err
}

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	within := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
	}
	switch {
	case within("64:ff9b::/96"): // NAT64 passes it on to the IPv4 address at its end
		return isPublic(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	case address.Is6(): // Teredo and 6to4 are tunnels to any IPv4 address
		return within("2000::/3") && !within("2001::/32", "2002::/16")
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!within("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4")
}
