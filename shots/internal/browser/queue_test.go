package browser

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestClientsTakeTurnsAndBackgroundWorkComesLast(t *testing.T) {
	p, _ := NewPool(Config{Tabs: 1, Queue: 5})
	held, _ := p.take(t.Context(), Ticket{Board: "first"}, nil)
	var waiters []*waiter
	for _, name := range strings.Fields("-1 a1 a2 a3 a4 b1 c1 b2") {
		w := &waiter{Ticket: Ticket{Board: name, Client: name[:1], Background: name[0] == '-'}, granted: make(chan *slot, 1)}
		p.enqueue(w)
		waiters = append(waiters, w)
	}
	var order []string
	for len(order) < len(waiters) {
		if held != nil && len(order) >= 2 {
			p.release(held)
		}
		w := waiters[slices.IndexFunc(waiters, func(w *waiter) bool { return len(w.granted) > 0 })]
		if granted := <-w.granted; granted == nil {
			order = append(order, "no "+w.Board)
		} else {
			held, order = granted, append(order, w.Board)
		}
	}
	if got := strings.Join(order, ", "); got != "no a3, no a4, a1, b1, c1, a2, b2, -1" {
		t.Error(got)
	}
}

func TestTheImageStartsChromiumAsWeDo(t *testing.T) {
	script, err := os.ReadFile("../../../deploy/browser-entry.sh")
	for _, flag := range Flags() {
		name, _, _ := strings.Cut(flag, "=")
		// These are for a full Chromium, for root, or for a small /dev/shm.
		const localOnly = "--headless --no-sandbox --disable-dev-shm-usage --mute-audio --disable-extensions --disable-breakpad --password-store --use-mock-keychain"
		if !slices.Contains(strings.Fields(localOnly), name) && !strings.Contains(strings.ReplaceAll(string(script), "'", ""), flag) {
			t.Error(errors.Join(errors.New("the entry script lacks "+flag), err))
		}
	}
}
