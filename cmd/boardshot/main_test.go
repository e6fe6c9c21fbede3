package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	binaryVariable = "TEST_BOARDSHOT_BINARY"
	adminToken     = "admin-token-of-the-whole-program-tests"
	signingSecret  = "signing-secret-of-the-whole-program-tests"
	patience       = 2 * time.Minute

	cleanBoard   = `{"elements":[{"id":"note","type":"sticky","x":0,"y":0,"width":200,"height":140,"text":"Order flour"}]}`
	clippedBoard = `{"elements":[{"id":"title","type":"text","x":0,"y":0,"width":260,"height":48,"fontSize":32,
		"wrap":false,"text":"Midnight Bakery — Spring Launch Plan"}]}`
)

func TestMain(m *testing.M) {
	code, err := withBinary(m.Run)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// withBinary builds the program once, as the image does, in a folder that other users may enter.
func withBinary(run func() int) (int, error) {
	folder, err := os.MkdirTemp("", "boardshot-test-")
	if err != nil {
		return 1, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "boardshot")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags", "-s -w -X main.version=v0-test", "-o", path, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return 1, fmt.Errorf("%w\n%s", err, output)
	}
	if err := errors.Join(os.Chmod(folder, 0o755), os.Setenv(binaryVariable, path)); err != nil {
		return 1, err
	}
	return run(), nil
}

func binary() string { return os.Getenv(binaryVariable) }

// command prepares a process in an empty folder, with no terminal and none of the developer's BOARDSHOT_* settings.
func command(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return isOurs(variable) && !strings.HasPrefix(variable, "BOARDSHOT_CHROMIUM=")
	})
	cmd.Env = append(cmd.Env, "BOARDSHOT_DATA="+filepath.Join(cmd.Dir, "data"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

func boardshot(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return command(t, binary(), args...)
}

type outcome struct {
	code           int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect checks the exit code, and that each phrase was printed.
func (o outcome) expect(t *testing.T, code int, phrases ...string) outcome {
	t.Helper()
	if o.code != code {
		t.Fatalf("exit code %d, want %d\nstdout: %s\nstderr: %s", o.code, code, o.stdout, o.stderr)
	}
	mustSay(t, o.stdout+o.stderr, phrases...)
	return o
}

func mustSay(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "board.json")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func repositoryFile(name string) string { return must(filepath.Abs(filepath.Join("..", "..", name))) }

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 2); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// lacks skips a test that this machine cannot run, except under CI.
func lacks(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal("CI lacks " + what)
	}
	t.Skip("needs " + what)
}

// process is a command in the background, with its output in a file.
type process struct {
	*exec.Cmd
	logPath string
	ended   chan struct{}
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	log := must(os.Create(filepath.Join(t.TempDir(), "output")))
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &process{cmd, log.Name(), make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.stop(syscall.SIGTERM)
		if t.Failed() {
			t.Logf("output of %s:\n%s", cmd, p.output())
		}
	})
	return p
}

func (p *process) output() string { return string(must(os.ReadFile(p.logPath))) }

// await returns the last group of the pattern once the process has printed it.
func (p *process) await(t *testing.T, pattern string) string {
	t.Helper()
	var match []string
	eventually(t, "it prints "+pattern, func() bool {
		select {
		case <-p.ended:
			if match = regexp.MustCompile(pattern).FindStringSubmatch(p.output()); match == nil {
				t.Fatalf("it ended without printing %s", pattern)
			}
		default:
			match = regexp.MustCompile(pattern).FindStringSubmatch(p.output())
		}
		return match != nil
	})
	return match[len(match)-1]
}

func (p *process) stop(signal os.Signal) int {
	_ = p.Process.Signal(signal)
	return p.wait()
}

func (p *process) wait() int {
	<-p.ended
	return p.ProcessState.ExitCode()
}

type sidecar struct {
	*process
	url string
}

func serve(t *testing.T, args ...string) sidecar {
	t.Helper()
	cmd := boardshot(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(cmd.Env, "BOARDSHOT_ADMIN_TOKEN="+adminToken, "BOARDSHOT_SECRET="+signingSecret)
	return startSidecar(t, cmd)
}

func startSidecar(t *testing.T, cmd *exec.Cmd) sidecar {
	t.Helper()
	p := start(t, cmd)
	return sidecar{p, p.await(t, `msg=listening url=(\S+) `)}
}

func (s sidecar) send(token, method, path string, body io.Reader) (int, string, error) {
	request := must(http.NewRequest(method, s.url+path, body))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

func (s sidecar) status(token, method, path string) int {
	status, _, _ := s.send(token, method, path, nil)
	return status
}

// admin makes a call that must succeed.
func (s sidecar) admin(t *testing.T, method, path, body string) string {
	t.Helper()
	status, answer, err := s.send(adminToken, method, path, strings.NewReader(body))
	if err != nil || status >= 300 {
		t.Fatalf("%s %s: %d %s %v", method, path, status, answer, err)
	}
	return answer
}

// run prepares `boardshot run --board bakery ARGS` as the host app would.
func (s sidecar) run(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := boardshot(t, append([]string{"run", "--board", "bakery"}, args...)...)
	cmd.Env = append(cmd.Env, "BOARDSHOT_URL="+s.url, "BOARDSHOT_ADMIN_TOKEN="+adminToken, "BOARDSHOT_SECRET="+signingSecret)
	return cmd
}

func serveBakery(t *testing.T, args ...string) sidecar {
	t.Helper()
	s := serve(t, args...)
	s.admin(t, "PUT", "/v1/boards/bakery", string(must(os.ReadFile(repositoryFile("examples/bakery.json")))))
	return s
}
