package browser

import (
	"context"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const discoveryInterval = 2 * time.Second

// startDiscovery follows the siblings' addresses until the pool closes, and takes back those that answer again.
func (p *Pool) startDiscovery() {
	if len(p.addresses) == 0 {
		return
	}
	p.discover(p.life)
	p.chores.Go(func() {
		for {
			select {
			case <-time.After(discoveryInterval):
			case <-p.life.Done():
				return
			}
			p.discover(p.life)
			var reviving sync.WaitGroup
			for _, e := range p.browsers() {
				if e.down.Load() {
					reviving.Go(func() { _, _ = e.connection(p.life) })
				}
			}
			reviving.Wait()
		}
	})
}

// discover makes each address of each name a browser. One that is no longer listed stays while it is connected.
func (p *Pool) discover(ctx context.Context) {
	if len(p.addresses) == 0 {
		return
	}
	var listed []*endpoint
	for _, address := range p.addresses {
		for _, ip := range p.resolve(ctx, address) {
			listed = append(listed, p.newEndpoint(address, ip))
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endpoints = slices.DeleteFunc(p.endpoints, func(e *endpoint) bool {
		gone := !slices.ContainsFunc(listed, e.is) && !e.connected.Load() && p.count(func(s *slot) bool { return s.home == e && s.busy }) == 0
		if gone {
			p.slots = slices.DeleteFunc(p.slots, func(s *slot) bool { return s.home == e })
			p.chores.Go(e.close)
		}
		return gone
	})
	for _, e := range listed {
		if !slices.ContainsFunc(p.endpoints, e.is) {
			p.endpoints = append(p.endpoints, e)
		}
	}
	p.dispatch()
}

// resolve returns "" for a name that must be dialled as it is: under TLS, or while it is unknown.
func (p *Pool) resolve(ctx context.Context, address *url.URL) []string {
	if address.Scheme == "https" || address.Scheme == "wss" {
		return []string{""}
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	found, err := p.config.lookUp(ctx, address.Hostname())
	if err != nil {
		return []string{""}
	}
	isV6 := func(ip net.IPAddr) bool { return ip.IP.To4() == nil }
	// A name with both kinds names each browser twice.
	if v4 := slices.DeleteFunc(slices.Clone(found), isV6); len(v4) > 0 {
		found = v4
	}
	ips := make([]string, len(found))
	for i, ip := range found {
		ips[i] = ip.String()
	}
	slices.SortFunc(ips, strings.Compare)
	return ips
}
