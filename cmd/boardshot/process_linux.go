package main

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// hideOwnMemory keeps other processes of this user out of our /proc/PID/environ and memory.
func hideOwnMemory() error {
	return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}

// endsWithUs passes on SIGKILL, the one signal that we cannot catch.
func endsWithUs() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
