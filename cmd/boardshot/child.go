package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// newChild prepares a command that shares our terminal.
func newChild(argv []string) (*exec.Cmd, error) {
	if _, err := exec.LookPath(argv[0]); err != nil {
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return nil, exitError{code: exitNotFound, cause: err}
		}
		return nil, exitError{code: exitCannotRun, cause: err}
	}
	child := exec.Command(argv[0], argv[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	child.SysProcAttr = endsWithUs()
	return child, nil
}

// supervise runs the child, passes signals to it, and returns its exit code as a shell would.
func supervise(child *exec.Cmd, signals <-chan os.Signal) error {
	// Linux sends the parent-death signal when the starting thread ends, so keep that thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := child.Start(); err != nil {
		return exitError{code: exitCannotRun, cause: err}
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for {
		select {
		case received := <-signals:
			if !terminalSent(received) {
				_ = child.Process.Signal(received) // fails only once the child has ended
			}
		case err := <-ended:
			if child.ProcessState == nil {
				return err
			}
			if status, ok := child.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				return exitWith(exitSignalBase + int(status.Signal()))
			}
			return exitWith(child.ProcessState.ExitCode())
		}
	}
}
