package browser_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"boardshot/shots/internal/browser"
	"boardshot/shots/shotstest"
)

func TestANameWithSeveralAddressesIsAPoolThatKeepsBoardsWarm(t *testing.T) {
	var ips []net.IPAddr
	port := "0"
	for _, ip := range []string{"127.0.0.1", "127.0.0.2"} {
		sibling := strings.TrimPrefix(shotstest.Sibling(t), "http://")
		listener, err := net.Listen("tcp", ip+":"+port)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		go forward(listener, sibling)
		_, port, _ = net.SplitHostPort(listener.Addr().String())
		ips = append(ips, net.IPAddr{IP: net.ParseIP(ip)})
	}
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><div class="stage"><div class="plane"></div></div>`)
	})
	pool, err := browser.NewPool(browser.Config{Addresses: []string{"browser:" + port}, Tabs: 2, Site: site, Logger: slog.New(slog.DiscardHandler)}.
		WithLookUp(func(context.Context, string) ([]net.IPAddr, error) { return ips, nil }))
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	uses := map[any]int{}
	for turn := range 12 {
		board := fmt.Sprint(turn % 4)
		if err := pool.Use(t.Context(), browser.Ticket{Board: board}, func(_ context.Context, tab *browser.Tab) error {
			if turn >= 4 && tab.Memory != board {
				t.Errorf("board %s got the tab of %v", board, tab.Memory)
			}
			tab.Memory = board
			uses[tab.Connection()]++
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	for _, count := range uses {
		if count != 6 {
			t.Errorf("of %d browsers, one was used %d times", len(uses), count)
		}
	}
}

func forward(listener net.Listener, to string) {
	pass := func(from, into net.Conn) {
		_, _ = io.Copy(into, from)
		_ = into.Close()
	}
	for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
		if far, err := net.Dial("tcp", to); err == nil {
			go pass(near, far)
			go pass(far, near)
		}
	}
}
