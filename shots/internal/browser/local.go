package browser

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

const installAdvice = "install it (Debian: apt-get install chromium-headless-shell fonts-noto-core fonts-noto-cjk " +
	"fonts-noto-color-emoji), name it with --chromium, or point --browser at a running one"

// Find returns the path of the named Chromium or, with no name, of the quickest one that is installed.
func Find(name string) (string, error) {
	if name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("there is no Chromium at %q: %s", name, installAdvice)
		}
		return path, nil
	}
	for _, known := range []string{
		"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(known); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium was found on PATH: " + installAdvice)
}

// Flags returns what a Chromium needs to draw boards the same way everywhere, and to stay off the network.
func Flags() []string {
	flags := []string{
		"--headless", "--disable-gpu", "--disable-dev-shm-usage", "--hide-scrollbars", "--mute-audio",
		"--font-render-hinting=none", "--disable-lcd-text", "--force-color-profile=srgb",
		"--disable-partial-raster",   // or a patched tile differs from a fresh one in its antialiasing
		"--disable-frame-rate-limit", // or a capture waits two or three frames of a 60 Hz clock
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-extensions", "--disable-breakpad", "--password-store=basic", "--use-mock-keychain",
		"--host-resolver-rules=MAP * ~NOTFOUND",
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to start as root with it
	}
	return flags
}

// process is a Chromium of our own, spoken to over two pipes. It has no port that others could reach,
// and it exits when the pipes close, so it cannot outlive us.
type process struct {
	cmd      *exec.Cmd
	commands *os.File
	answers  *os.File
	reader   *bufio.Reader
	writing  sync.Mutex
	stderr   *tail
	profile  string
}

func launch(name string) (*process, error) {
	path, err := Find(name)
	if err != nil {
		return nil, err
	}
	p := &process{stderr: &tail{}}
	args := append(Flags(), "--remote-debugging-pipe")
	// The headless shell keeps its profile in memory, so a kill leaves nothing behind.
	if !strings.Contains(path, "headless") {
		if p.profile, err = os.MkdirTemp("", "boardshot-profile-"); err != nil {
			return nil, fmt.Errorf("make a profile folder for Chromium: %w", err)
		}
		args = append(args, "--user-data-dir="+p.profile)
	}
	p.cmd = exec.Command(path, args...) // the operator's own browser, which outlives any one call
	if err := p.start(); err != nil {
		_ = os.RemoveAll(p.profile)
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	return p, nil
}

func (p *process) start() error {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = theirCommands.Close() }()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return errors.Join(err, commands.Close())
	}
	defer func() { _ = theirAnswers.Close() }()
	p.commands, p.answers, p.reader = commands, answers, bufio.NewReaderSize(answers, 1<<16)
	p.cmd.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "BOARDSHOT_") })
	p.cmd.Stderr, p.cmd.WaitDelay = p.stderr, time.Second
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // a Ctrl-C is ours to drain, and Close reaches every child
	if err := p.cmd.Start(); err != nil {
		return errors.Join(err, commands.Close(), answers.Close())
	}
	return nil
}

func (p *process) Send(message []byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	_ = p.commands.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := p.commands.Write(append(message, 0))
	return err
}

func (p *process) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, fmt.Errorf("our Chromium ended%s", p.stderr.lastWords())
	}
	return message[:len(message)-1], nil
}

func (p *process) Close() {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	_, _ = p.commands.Close(), p.answers.Close()
	_ = p.cmd.Wait()
	_ = os.RemoveAll(p.profile)
}

// tail keeps the end of Chromium's log, which says why it could not start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(more []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, more...)
	t.text = t.text[max(0, len(t.text)-4096):]
	return len(more), nil
}

func (t *tail) lastWords() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range bytes.Lines(t.text) {
		if bytes.Contains(line, []byte("FATAL")) || bytes.Contains(line, []byte("sandbox")) || bytes.Contains(line, []byte("error while loading")) {
			return fmt.Sprintf(", saying %.400q", bytes.TrimSpace(line))
		}
	}
	return ""
}
