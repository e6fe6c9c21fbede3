package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"boardshot/shots/shotstest"
)

const nobody = 65534

// procStat returns the fields of /proc/PID/stat from the state on, or nil once the process has ended.
func procStat(pid int) []string {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return nil
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) == 0 || fields[0] == "Z" {
		return nil
	}
	return fields
}

func descendants(parent int) []int {
	var found []int
	for _, entry := range must(os.ReadDir("/proc")) {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if stat := procStat(pid); stat != nil && stat[1] == strconv.Itoa(parent) {
				found = append(append(found, pid), descendants(pid)...)
			}
		}
	}
	return found
}

func awaitEnd(t *testing.T, pids []int) {
	t.Helper()
	if len(pids) == 0 {
		t.Fatal("there were no processes to watch")
	}
	for _, pid := range pids {
		eventually(t, fmt.Sprintf("process %d ends", pid), func() bool { return procStat(pid) == nil })
	}
}

func TestALocalChromiumHoldsNoSecretAndDiesWithUs(t *testing.T) {
	t.Parallel()
	s := serveBakery(t, "--chromium", shotstest.Chromium(t))
	s.admin(t, "POST", "/v1/boards/bakery/shots", "{}")
	browser := descendants(s.Process.Pid)
	for _, pid := range browser {
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		if strings.Contains(string(environment), adminToken) || strings.Contains(string(environment), signingSecret) {
			t.Errorf("process %d holds a secret", pid)
		}
	}
	s.stop(syscall.SIGKILL)
	awaitEnd(t, browser)
}

func TestTheChildOfRunDiesWithIt(t *testing.T) {
	t.Parallel()
	run := start(t, serveBakery(t).run(t, "--", "sh", "-c", "echo started; exec sleep 100"))
	run.await(t, "started")
	child := descendants(run.Process.Pid)
	run.stop(syscall.SIGKILL)
	awaitEnd(t, child)
}

func TestTheChildCannotReadTheEnvironmentOfRun(t *testing.T) {
	t.Parallel()
	run := serveBakery(t).run(t, "--", "sh", "-c", `cat /proc/$$/environ >/dev/null && echo "own is readable"; cat /proc/$PPID/environ`)
	run.Env = append(run.Env, "LC_ALL=C")
	if os.Geteuid() == 0 { // root may read any process
		run.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		run.Dir = filepath.Dir(binary())
		run.Env = append(run.Env, "BOARDSHOT_DATA="+run.Dir, "PATH=/usr/bin:/bin")
	}
	finish(t, run).expect(t, 1, "own is readable", "Permission denied")
}

func TestCtrlCReachesTheChildOnce(t *testing.T) {
	t.Parallel()
	keyboard := must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	defer keyboard.Close()
	if err := unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprintf("/dev/pts/%d", must(unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)))
	terminal := must(os.OpenFile(name, os.O_RDWR|unix.O_NOCTTY, 0))
	defer terminal.Close()

	cmd := serveBakery(t).run(t, "--", "sh", "-c", `trap "echo interrupted" INT; trap "exit 7" TERM; echo started; while :; do sleep 0.02; done`)
	cmd.Stdin, cmd.SysProcAttr.Setctty = terminal, true
	run := start(t, cmd)
	run.await(t, "started")
	// Held still, `run` could pass its copy on only after the child has counted the terminal's.
	_ = run.Process.Signal(syscall.SIGSTOP)
	eventually(t, "run stops", func() bool { return procStat(run.Process.Pid)[0] == "T" })
	must(keyboard.WriteString("\x03"))
	run.await(t, "interrupted")
	_ = run.Process.Signal(syscall.SIGCONT)
	if code := run.stop(syscall.SIGTERM); code != 7 || strings.Count(run.output(), "interrupted") != 1 {
		t.Errorf("exit code %d, want 7 after one interrupt", code)
	}
}
