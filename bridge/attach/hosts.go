package attach

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// hostRule is one entry of the allow-list. Without a scheme it takes both; without a port, the scheme's own.
type hostRule struct {
	scheme, host, port string
	wildcard           bool
}

type hostRules []hostRule

func parseHosts(entries []string) (hostRules, error) {
	var rules hostRules
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		rule, ok := parseHost(entry)
		if !ok {
			return nil, fmt.Errorf("--picture-host %s must look like cdn.example, cdn.example:8080, https://cdn.example or *.example, "+
				"with no path or password", quote(entry[strings.LastIndex(entry, "@")+1:]))
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func parseHost(entry string) (hostRule, bool) {
	if !strings.Contains(entry, "://") {
		entry = "//" + entry
	}
	address, err := url.Parse(entry)
	if err != nil || address.User != nil || strings.Trim(address.Path, "/")+address.RawQuery+address.Fragment != "" {
		return hostRule{}, false
	}
	host, wildcard := strings.CutPrefix(address.Hostname(), "*.")
	rule := hostRule{scheme: address.Scheme, host: canonicalHost(host), port: address.Port(), wildcard: wildcard}
	port, err := strconv.ParseUint(cmp.Or(rule.port, "80"), 10, 16)
	return rule, err == nil && port > 0 && rule.host != "" && (rule.scheme == "" || defaultPort(rule.scheme) != "")
}

// canonicalHost spells a host as it is looked up, or returns "" if it is none.
func canonicalHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.String()
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r > 0x7f }) {
		var err error
		if host, err = idna.Lookup.ToASCII(host); err != nil {
			return ""
		}
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || strings.HasPrefix(host, ".") {
		return ""
	}
	return host
}

func defaultPort(scheme string) string {
	return map[string]string{"http": "80", "https": "443"}[scheme]
}

// match says whether an http or https address is allowed, and whether the operator named its very host.
func (rules hostRules) match(address *url.URL) (allowed, named bool) {
	host, usual := canonicalHost(address.Hostname()), defaultPort(address.Scheme)
	for _, rule := range rules {
		switch {
		case rule.scheme != "" && rule.scheme != address.Scheme, cmp.Or(rule.port, usual) != cmp.Or(address.Port(), usual):
		case rule.wildcard:
			allowed = allowed || strings.HasSuffix(host, "."+rule.host)
		case host == rule.host:
			return true, true
		}
	}
	return allowed, false
}
