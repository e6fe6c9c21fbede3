package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

// sibling is a Chromium that a test may freeze, kill, and start again at the same address.
type sibling struct {
	t       *testing.T
	address string
	flags   []string
	*process
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func newSibling(t *testing.T, flags ...string) *sibling {
	return &sibling{t: t, address: freeAddress(), flags: flags}
}

func (b *sibling) start() *sibling {
	_, port, _ := net.SplitHostPort(b.address)
	cmd := exec.Command(shotstest.Chromium(b.t), append([]string{
		"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--remote-debugging-port=" + port,
	}, b.flags...)...)
	if !strings.Contains(cmd.Path, "headless") {
		cmd.Args = append(cmd.Args, "--user-data-dir="+b.t.TempDir())
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	started := start(b.t, cmd)
	b.t.Cleanup(func() {
		select {
		case <-started.ended:
		default:
			_ = syscall.Kill(-started.Process.Pid, syscall.SIGKILL)
		}
	})
	b.process = started
	b.await(b.t, "DevTools listening")
	return b
}

func (b *sibling) signal(signal syscall.Signal) { _ = syscall.Kill(-b.Process.Pid, signal) }

func (b *sibling) kill() {
	all := append(descendants(b.Process.Pid), b.Process.Pid)
	b.signal(syscall.SIGKILL)
	awaitEnd(b.t, all)
}

func (s sidecar) metric(t *testing.T, name string) float64 {
	t.Helper()
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (\S+)$`).FindStringSubmatch(s.admin(t, "GET", "/metrics", ""))
	if match == nil {
		return -1
	}
	return must(strconv.ParseFloat(match[1], 64))
}

func (s sidecar) awaitMetric(t *testing.T, name string, value float64) {
	t.Helper()
	eventually(t, fmt.Sprint(name, " is ", value), func() bool { return s.metric(t, name) == value })
}

func (s sidecar) session(t *testing.T, board string, budget int) string {
	var minted struct{ Token string }
	if err := json.Unmarshal([]byte(s.admin(t, "POST", "/v1/sessions", fmt.Sprintf(`{"board":%q,"shots":%d}`, board, budget))), &minted); err != nil {
		t.Fatal(err)
	}
	return minted.Token
}

type look struct {
	status int
	body   string
	shots.Report
}

func (s sidecar) look(token, board, route, options string) (l look) {
	l.status, l.body, _ = s.send(token, "POST", "/v1/boards/"+board+"/"+route, strings.NewReader(options))
	_ = json.Unmarshal([]byte(l.body), &l.Report) // the status tells of a failure
	return l
}
