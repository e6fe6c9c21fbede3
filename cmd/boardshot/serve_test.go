package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"boardshot/shots/shotstest"
)

func TestAnAcknowledgedWriteSurvivesAKill(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first := serve(t, "--data", data)
	first.admin(t, "PUT", "/v1/boards/b", cleanBoard)

	var acknowledged atomic.Int64
	writing := make(chan struct{})
	go func() {
		defer close(writing)
		for version := int64(1); ; version++ {
			patch := fmt.Sprintf(`{"version":%d,"ops":[{"op":"update","id":"note","set":{"x":%d}}]}`, version, version+1)
			if status, _, err := first.send(adminToken, "PATCH", "/v1/boards/b", strings.NewReader(patch)); err != nil || status != 200 {
				return
			}
			acknowledged.Store(version + 1)
		}
	}()
	eventually(t, "twenty writes are acknowledged", func() bool { return acknowledged.Load() > 20 })
	first.stop(syscall.SIGKILL)
	<-writing

	var board struct {
		Version  int64
		Elements []struct{ X int64 }
	}
	if err := json.Unmarshal([]byte(serve(t, "--data", data).admin(t, "GET", "/v1/boards/b", "")), &board); err != nil {
		t.Fatal(err)
	}
	if board.Version < acknowledged.Load() || board.Elements[0].X != board.Version {
		t.Errorf("version %d was acknowledged, but the restart found %+v", acknowledged.Load(), board)
	}
}

func TestSIGTERMLetsARunningRequestFinish(t *testing.T) {
	t.Parallel()
	s := serve(t)
	connection := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	defer connection.Close()
	fmt.Fprintf(connection, "PUT /v1/boards/b HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n"+
		"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", connection.RemoteAddr(), adminToken, len(cleanBoard))
	replies := bufio.NewReader(connection)
	nextStatus := func() int {
		response, err := http.ReadResponse(replies, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return response.StatusCode
	}
	if status := nextStatus(); status != http.StatusContinue {
		t.Fatalf("status %d before the body", status)
	}

	_ = s.Process.Signal(syscall.SIGTERM)
	s.await(t, "draining")
	fmt.Fprint(connection, cleanBoard)
	if status := nextStatus(); status >= 300 {
		t.Errorf("status %d while draining", status)
	}
	if code := s.wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestServeAndRunNeedNoSecretsToBeSet(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	cmd := boardshot(t, "serve")
	cmd.Env = append(cmd.Env, "BOARDSHOT_LISTEN=127.0.0.1:0", "BOARDSHOT_DATA="+data,
		"BOARDSHOT_SECRET=", "BOARDSHOT_ADMIN_TOKEN=", "BOARDSHOT_BROWSER=", "BOARDSHOT_TIMEOUT=")
	s := startSidecar(t, cmd)

	token := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(data, "admin-token")))))
	if status, answer, err := s.send(token, "PUT", "/v1/boards/b", strings.NewReader(cleanBoard)); err != nil || status >= 300 {
		t.Fatal(status, answer, err)
	}
	finish(t, boardshot(t, "run", "--url", s.url, "--data", data, "--board", "b", "--", "true")).expect(t, 0)
	if strings.Contains(s.output(), token) {
		t.Error("the admin token reached the log")
	}
}

func TestServeTakesTheViewersAndPruningsFlags(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first := serve(t, "--data", data)
	first.admin(t, "PUT", "/v1/boards/b", cleanBoard)
	first.admin(t, "PUT", "/v1/boards/b", cleanBoard)
	first.stop(syscall.SIGTERM)

	s := serve(t, "--data", data, "--keep-last", "1", "--keep-for", "0", "--frame-ancestors", "https://a.example,https://b.example")
	s.await(t, "msg=pruned shots=0 versions=1")
	page, err := http.Get(s.url + "/view/b")
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	mustSay(t, page.Header.Get("Content-Security-Policy"), "frame-ancestors https://a.example https://b.example")
}

func TestServeRefusesWhatItCannotUse(t *testing.T) {
	t.Parallel()
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	finish(t, boardshot(t, "serve", "--listen", taken.Addr().String())).expect(t, exitFail, "in use", "--listen")

	weak := boardshot(t, "serve", "--listen", "127.0.0.1:0")
	weak.Env = append(weak.Env, "BOARDSHOT_SECRET=short")
	finish(t, weak).expect(t, exitFail, "32")
}

func TestHealthTellsAliveFromReady(t *testing.T) {
	t.Parallel()
	s := serve(t, "--chromium", "/no/such/chromium")
	address := strings.TrimPrefix(s.url, "http://")
	everywhere := strings.Replace(address, "127.0.0.1", "0.0.0.0", 1)
	finish(t, boardshot(t, "health", "--listen", everywhere)).expect(t, 0, "ok")
	finish(t, boardshot(t, "health", "--listen", address, "--ready")).expect(t, 1, "503")
	s.stop(syscall.SIGTERM)
	finish(t, boardshot(t, "health", "--listen", address)).expect(t, 1, "no sidecar answers")
}

func TestDoctorSaysWhatWorks(t *testing.T) {
	t.Parallel()
	chromium := shotstest.Chromium(t)
	finish(t, boardshot(t, "doctor", "--chromium", chromium)).expect(t, 0, "ok    browser", "Chrome/", "fonts", "ok    store")
	finish(t, boardshot(t, "doctor", "--chromium", "/no/such/chromium")).expect(t, exitBrowser, "FAIL  browser", "ok    store")
	finish(t, boardshot(t, "doctor", "--chromium", chromium, "--data", writeFile(t, "a file"))).expect(t, exitFail, "FAIL  store")
}
