package main

import (
	"os"
	"os/signal"
	"slices"

	"golang.org/x/sys/unix"
)

// forwardedSignals leaves out what we were started ignoring, so that the child of `nohup boardshot run` ignores it too.
func forwardedSignals() []os.Signal {
	all := []os.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2}
	return slices.DeleteFunc(all, signal.Ignored)
}

// terminalSent reports whether this is a key pressed while we are the shell's foreground job. The child then has
// the signal already, and many agents take a second Ctrl-C as "quit now".
func terminalSent(received os.Signal) bool {
	if received != unix.SIGINT && received != unix.SIGQUIT {
		return false
	}
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground == os.Getpid()
}
