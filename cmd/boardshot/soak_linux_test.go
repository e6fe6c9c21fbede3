//go:build soak

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"boardshot/shots/shotstest"
)

const soakBoards, soakClients, soakStretch = 200, 16, 500

// soakBoard's background says which board it is, and its first element's fill which version.
func soakBoard(number int) string {
	elements := []string{`{"id":"version","type":"text","x":0,"y":320,"width":80,"height":80,"fill":"` + shade(1) + `"}`}
	for i := range 20 {
		elements = append(elements, fmt.Sprintf(`{"id":"e%d","type":"sticky","x":%d,"y":%d,"width":100,"height":50,"text":"%d %s"}`,
			i, 60+i%5*115, 30+i/5*70, number, strings.Repeat("rye ", 1+i/19*3)))
	}
	return fmt.Sprintf(`{"width":640,"height":400,"background":%q,"elements":[%s]}`, shade(number), strings.Join(elements, ","))
}

func shade(number int) string {
	return fmt.Sprintf("rgb(%d %d %d)", number%6*50, number/6%6*50, number/36%6*50)
}

func shadesIn(picture string) (board, version string, err error) {
	decoded, err := jpeg.Decode(strings.NewReader(picture))
	if err != nil {
		return "", "", err
	}
	at := func(x, y int) string {
		r, g, b, _ := decoded.At(x, y).RGBA()
		return shade(int((r>>8+25)/50 + (g>>8+25)/50*6 + (b>>8+25)/50*36))
	}
	return at(8, 8), at(24, 376), nil
}

func TestSoakWithKills(t *testing.T) {
	var flags []string
	for _, flag := range regexp.MustCompile(`(?m)^  (--[\w=-]+) \\$`).FindAllStringSubmatch(contentOf(repositoryFile("deploy/browser-entry.sh")), -1) {
		if !strings.Contains(flag[1], "port") {
			flags = append(flags, flag[1])
		}
	}
	browser := newSibling(t, flags...).start()
	soak(t, "--browser="+browser.address, func(sidecar) int { return browser.Process.Pid }, func() {
		browser.kill()
		browser.start()
	}, func() {
		if pages, contexts := census(t, browser.address); pages > 4 || contexts != 1 {
			t.Errorf("%d tabs and %d contexts are left", pages, contexts)
		}
	})
}

// With no kills, only the recycling of tabs keeps the browser's memory flat.
func TestSoakOnOneBrowser(t *testing.T) {
	soak(t, "--chromium="+shotstest.Chromium(t), func(s sidecar) int { return s.Process.Pid }, func() {}, func() {})
}

func soak(t *testing.T, flag string, parentOfBrowser func(sidecar) int, disturb, countLeaks func()) {
	total, temporary := must(strconv.Atoi(cmp.Or(os.Getenv("SOAK_SHOTS"), "5000"))), t.TempDir()
	cmd := exec.Command(binary(), "serve", "--listen=127.0.0.1:0", "--log-level=info", "--data="+t.TempDir(), flag)
	cmd.Env = append(os.Environ(), "BOARDSHOT_ADMIN_TOKEN="+adminToken, "TMPDIR="+temporary)
	s := startSidecar(t, cmd)
	tokens, delivered := make([]string, soakBoards), make([]int, soakBoards)
	for i := range tokens {
		s.admin(t, "PUT", fmt.Sprint("/v1/boards/b", i), soakBoard(i))
		tokens[i] = s.session(t, fmt.Sprint("b", i), total)
	}
	s.awaitReadiness(t, 200)
	goroutines, began := s.metric(t, "go_goroutines"), time.Now()

	var done, refused atomic.Int64
	var clients sync.WaitGroup
	for client := range soakClients {
		clients.Go(func() {
			for turn := client; done.Load() < int64(total) && !t.Failed(); turn += soakClients {
				number := turn % (soakBoards + soakClients - soakBoards%soakClients)
				if number < soakBoards {
					delivered[number]++
					refused.Add(editAndLook(t, s, number, tokens[number], delivered[number]))
					done.Add(1)
				}
			}
		})
	}
	var browserMemory []float64
	for next := int64(soakStretch); next <= int64(total) && !t.Failed(); next += soakStretch {
		eventually(t, "another stretch is done", func() bool { return done.Load() >= next || t.Failed() })
		browserMemory = append(browserMemory, memoryOf(descendants(parentOfBrowser(s))...))
		if next < int64(total) {
			disturb()
		}
	}
	clients.Wait()
	took := time.Since(began)

	for i, token := range tokens {
		if l := s.look(token, fmt.Sprint("b", i), "checks", ""); l.status != 200 || l.Budget.Used != delivered[i] {
			t.Errorf("b%d got %d pictures, and now: %.300s", i, delivered[i], l.body)
		}
	}
	http.DefaultClient.CloseIdleConnections()
	eventually(t, "the goroutines end", func() bool { return s.metric(t, "go_goroutines") <= goroutines+2 })
	countLeaks()
	peak := must(strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindStringSubmatch(contentOf(fmt.Sprintf("/proc/%d/status", s.Process.Pid)))[1], 64)) / 1024
	processes, half := descendants(parentOfBrowser(s)), len(browserMemory)/2
	t.Logf("%d shots at %.1f a second, %d refusals; the sidecar's peak is %.0f MB; the browser has %d processes, and by stretch %.0f MB",
		done.Load(), float64(done.Load())/took.Seconds(), refused.Load(), peak, len(processes), browserMemory)
	if peak > 150 || len(processes) > 12 || slices.Max(browserMemory[half:]) > 1.15*slices.Max(browserMemory[:half]) {
		t.Error("memory or processes have grown")
	}
	own := descendants(s.Process.Pid)
	if s.stop(os.Interrupt); slices.ContainsFunc(own, func(pid int) bool { time.Sleep(50 * time.Millisecond); return procStat(pid) != nil }) {
		t.Error("a process outlives the sidecar")
	}
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

// editAndLook takes a board's next picture, and returns how often it was refused first.
func editAndLook(t *testing.T, s sidecar, number int, token string, shot int) (refusals int64) {
	board := fmt.Sprint("b", number)
	patch := fmt.Sprintf(`{"version":%d,"ops":[{"op":"update","id":"version","set":{"fill":%q}}]}`, shot, shade(shot+1))
	if status, answer, err := s.send(adminToken, "PATCH", "/v1/boards/"+board, strings.NewReader(patch)); status != 200 {
		t.Error(status, answer, err)
	}
	l := s.look(token, board, "shots", `{"maxWidth":640}`)
	for ; l.status == 503 && refusals < 100; refusals++ {
		time.Sleep(500 * time.Millisecond)
		l = s.look(token, board, "shots", `{"maxWidth":640}`)
	}
	if l.status != 200 || l.Version != shot+1 || l.Budget.Used != shot {
		t.Errorf("%s, shot %d: %.300s", board, shot, l.body)
		return refusals
	}
	_, picture, _ := s.send(token, "GET", strings.TrimPrefix(l.Shot.URL, s.url), nil)
	if which, version, err := shadesIn(picture); which != shade(number) || version != shade(shot+1) {
		t.Errorf("%s at version %d shows %s and %s (%v)", board, shot+1, which, version, err)
	}
	return refusals
}

func census(t *testing.T, address string) (pages, contexts int) {
	var version struct{ WebSocketDebuggerURL string }
	_, answer, _ := sidecar{url: "http://" + address}.send("", "GET", "/json/version", nil)
	_ = json.Unmarshal([]byte(answer), &version)                                   // or the dial fails
	conn, _, err := websocket.Dial(t.Context(), version.WebSocketDebuggerURL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	var reply struct {
		Result struct {
			TargetInfos       []struct{ URL string }
			BrowserContextIDs []string
		}
	}
	for id, method := range []string{"Target.getTargets", "Target.getBrowserContexts"} {
		if err := cmp.Or(wsjson.Write(t.Context(), conn, map[string]any{"id": id, "method": method}), wsjson.Read(t.Context(), conn, &reply)); err != nil {
			t.Fatal(err)
		}
	}
	return len(reply.Result.TargetInfos), len(reply.Result.BrowserContextIDs)
}

// memoryOf sums the processes' proportional shares, in MB.
func memoryOf(pids ...int) (total float64) {
	for _, pid := range pids {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		if match := regexp.MustCompile(`Pss:\s+(\d+)`).FindSubmatch(rollup); match != nil {
			total += must(strconv.ParseFloat(string(match[1]), 64)) / 1024
		}
	}
	return total
}
