// Package shotstest gives tests a real Chromium.
package shotstest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"boardshot/shots/internal/browser"
)

// Chromium returns the path of a Chromium. Without one the test is skipped, or fails if CI is set.
func Chromium(t testing.TB) string {
	t.Helper()
	path, err := browser.Find(os.Getenv("BOARDSHOT_CHROMIUM"))
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// Sibling starts a Chromium with a debugging port, until the test ends, and returns its URL.
func Sibling(t testing.TB) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Chromium(t), // the tester's own browser
		append(browser.Flags(), "--remote-debugging-port=0", "--user-data-dir="+profile(t))...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	giveUp := time.AfterFunc(time.Minute, func() { _ = cmd.Cancel() })
	defer giveUp.Stop()
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "DevTools listening on ws://"); found {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			host, _, _ := strings.Cut(address, "/")
			return "http://" + host
		}
	}
	t.Fatal("Chromium ended without opening its debugging port")
	return ""
}

// profile is not t.TempDir, which fails a test when a dying browser still writes there.
func profile(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "boardshot-sibling-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
