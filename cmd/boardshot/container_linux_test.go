package main

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// linkedNamespaces stands in for the internal network of docker-compose.yml: two hosts, one link, no route out.
func linkedNamespaces(t *testing.T, browserAddress, sidecarAddress string) (browser, sidecar string) {
	t.Helper()
	browser, sidecar = fmt.Sprintf("boardshot-browser-%d", os.Getpid()), fmt.Sprintf("boardshot-sidecar-%d", os.Getpid())
	for _, name := range []string{browser, sidecar} {
		if output, err := exec.Command("ip", "netns", "add", name).CombinedOutput(); err != nil {
			lacks(t, fmt.Sprintf("network namespaces: %v %s", err, output))
		}
		t.Cleanup(func() { _ = exec.Command("ip", "netns", "delete", name).Run() })
	}
	ip := func(args ...string) { finish(t, command(t, "ip", args...)).expect(t, 0) }
	ip("-n", browser, "link", "add", "eth0", "type", "veth", "peer", "name", "eth0", "netns", sidecar)
	for name, address := range map[string]string{browser: browserAddress, sidecar: sidecarAddress} {
		ip("-n", name, "address", "add", address+"/30", "dev", "eth0")
		ip("-n", name, "link", "set", "eth0", "up")
		ip("-n", name, "link", "set", "lo", "up")
	}
	return browser, sidecar
}

func TestTheBrowserImagesEntryScriptTakesAShot(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can make network namespaces and change user")
	}
	for _, program := range []string{"ip", "setpriv", "socat", "tini", "/usr/lib/chromium/chromium-headless-shell"} {
		if _, err := exec.LookPath(program); err != nil {
			lacks(t, program)
		}
	}
	const browserAddress = "192.0.2.2"
	browserHost, sidecarHost := linkedNamespaces(t, browserAddress, "192.0.2.1")

	// The checkout may be closed to other users; the binary's folder is not.
	entry := filepath.Join(filepath.Dir(binary()), "browser-entry")
	if err := os.WriteFile(entry, must(os.ReadFile(repositoryFile("deploy/browser-entry.sh"))), 0o755); err != nil {
		t.Fatal(err)
	}
	startBrowser := func() *process {
		cmd := command(t, "ip", "netns", "exec", browserHost, "setpriv", "--reuid=10002", "--regid=10002", "--clear-groups",
			"--no-new-privs", "--bounding-set=-all", "tini", "-s", "--", entry)
		cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin"}
		browser := start(t, cmd)
		browser.await(t, "DevTools listening")
		return browser
	}

	browser := startBrowser()
	// `ip netns exec` has a mount namespace of its own, so this /etc/hosts is seen by that command alone.
	shot := command(t, "ip", "netns", "exec", sidecarHost, "sh", "-c", `mount --bind "$0" /etc/hosts && exec "$@"`,
		writeFile(t, browserAddress+" browser\n"),
		binary(), "shot", "--browser", "http://browser:9222", repositoryFile("examples/bakery.json"), "-o", "out.jpg")
	finish(t, shot).expect(t, exitFail, "1 finding", "clipped:title")
	if _, err := jpeg.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(shot.Dir, "out.jpg"))))); err != nil {
		t.Error(err)
	}
	all := descendants(browser.Process.Pid)
	if code := browser.stop(syscall.SIGTERM); code != 0 {
		t.Errorf("exit code %d after SIGTERM", code)
	}
	awaitEnd(t, all)

	crashing := startBrowser()
	for _, pid := range descendants(crashing.Process.Pid) {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		if strings.Contains(string(line), "--remote-debugging-port") && !strings.Contains(string(line), "--type=") {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	if code := crashing.wait(); code != 1 {
		t.Errorf("exit code %d after Chromium died, want 1 so that the container restarts", code)
	}
}
