package main

import (
	"errors"
	"fmt"
	"os"

	"boardshot/boards"
	"boardshot/shots"
)

const (
	exitOK      = 0
	exitFail    = 1
	exitUsage   = 2
	exitBrowser = 3

	exitInterrupted = 130

	// `run` passes its child's code on, so its own follow the shell's and env(1)'s.
	exitNoSession  = 125
	exitCannotRun  = 126
	exitNotFound   = 127
	exitSignalBase = 128
)

// exitError ends the program with a code. Without a cause, all has been said already.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string {
	if e.cause == nil {
		return fmt.Sprintf("exit status %d", e.code)
	}
	return e.cause.Error()
}

func (e exitError) Unwrap() error { return e.cause }

func exitWith(code int) error {
	if code == exitOK {
		return nil
	}
	return exitError{code: code}
}

func badInput(cause error) error { return exitError{code: exitUsage, cause: cause} }

func exitCode(err error) int {
	var exit exitError
	var board *boards.Error
	switch {
	case err == nil:
		return exitOK
	case errors.As(err, &exit):
		return exit.code
	case errors.As(err, &board), errors.Is(err, shots.ErrPage):
		return exitUsage
	case errors.Is(err, shots.ErrBrowser), errors.Is(err, shots.ErrBusy):
		return exitBrowser
	default:
		return exitFail
	}
}

func complain(err error) {
	fmt.Fprintln(os.Stderr, "boardshot:", err)
}
