package main

import (
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestRunGivesTheChildItsTokenAndNoOtherSecret(t *testing.T) {
	t.Parallel()
	s := serveBakery(t)
	run := s.run(t, "--", "env")
	run.Env = append(run.Env, "BOARDSHOT_TOKEN=stale", "boardshot_other=x", "COPY=Bearer "+adminToken, "KEY="+signingSecret, "MODEL_KEY=kept")
	result := finish(t, run).expect(t, 0, "MODEL_KEY=kept\n", "BOARDSHOT_URL="+s.url+"\n")

	ours := regexp.MustCompile(`(?im)^boardshot_\w+`).FindAllString(result.stdout, -1)
	if !slices.Equal(ours, []string{"BOARDSHOT_URL", "BOARDSHOT_TOKEN"}) {
		t.Errorf("the child got %v", ours)
	}
	for _, secret := range []string{adminToken, signingSecret, "BOARDSHOT_TOKEN=stale", "/view/"} {
		if strings.Contains(result.stdout, secret) {
			t.Errorf("the child got %q", secret)
		}
	}
	link := regexp.MustCompile(`/view/bakery\S+`).FindString(result.stderr)
	mustSay(t, result.stderr, s.url+link)
	if status := s.status("", "GET", link); status != 200 {
		t.Errorf("the viewer link answers %d once the agent has finished", status)
	}
}

func TestRunPassesSignalsOnAndRevokesAtExit(t *testing.T) {
	t.Parallel()
	s := serveBakery(t)
	for name, signal := range map[string]syscall.Signal{"TERM": syscall.SIGTERM, "INT": syscall.SIGINT, "USR1": syscall.SIGUSR1} {
		t.Run(name, func(t *testing.T) {
			run := start(t, s.run(t, "--", "sh", "-c", `trap "exit 7" `+name+`; echo "holds $BOARDSHOT_TOKEN"; while :; do sleep 0.05; done`))
			token := run.await(t, `holds (\S+)\n`)
			if status := s.status(token, "GET", "/v1/boards/bakery"); status != 200 {
				t.Errorf("status %d while the child runs", status)
			}
			if code := run.stop(signal); code != 7 {
				t.Errorf("exit code %d, want the child's 7", code)
			}
			if status := s.status(token, "GET", "/v1/boards/bakery"); status != 403 {
				t.Errorf("status %d after the child ended", status)
			}
		})
	}
}

func TestRunExitCodes(t *testing.T) {
	t.Parallel()
	s := serveBakery(t)
	finish(t, s.run(t, "--", "sh", "-c", "exit 42")).expect(t, 42)
	finish(t, s.run(t, "--", "sh", "-c", "kill -TERM $$")).expect(t, 143)
	finish(t, s.run(t, "--", "echo", "--help", "--", "--board")).expect(t, 0, "--help -- --board\n")
	finish(t, s.run(t, "echo", "--shots", "9")).expect(t, 0, "--shots 9\n")
	finish(t, s.run(t, "--", "no-such-agent")).expect(t, exitNotFound, "no-such-agent")
	finish(t, s.run(t, "--", writeFile(t, "not a program"))).expect(t, exitCannotRun)
	finish(t, s.run(t, "--")).expect(t, exitUsage, "command")
	finish(t, s.run(t, "--board", "../x", "--", "true")).expect(t, exitNoSession, "is no board id")
	finish(t, s.run(t, "--url", "localhost:7070", "--", "true")).expect(t, exitUsage, "BOARDSHOT_URL")
	finish(t, boardshot(t, "run", "--url", s.url, "--board", "bakery", "--", "true")).expect(t, exitUsage, "BOARDSHOT_ADMIN_TOKEN")

	stranger := s.run(t, "--", "echo", "started")
	stranger.Env = append(stranger.Env, "BOARDSHOT_ADMIN_TOKEN=not-the-admin-token")
	if result := finish(t, stranger).expect(t, exitNoSession, "403"); result.stdout != "" {
		t.Error("the child ran without a session")
	}
}

func TestRunLeavesTheBoardsIDToTheSidecar(t *testing.T) {
	t.Parallel()
	s := serve(t, "--dir", t.TempDir())
	finish(t, s.run(t, "--board", "Планы 2027/計画.canvas", "--", "echo", "started")).expect(t, 0, "started\n")
}

func TestAGeneratedAdminTokenIsOnlyForThisMachine(t *testing.T) {
	t.Parallel()
	_, err := (&runCommand{}).localAdminToken(must(sidecarFlag{URL: "https://sidecar.example"}.parse()))
	if err == nil || !strings.Contains(err.Error(), "sidecar.example") {
		t.Errorf("got %v", err)
	}
}
