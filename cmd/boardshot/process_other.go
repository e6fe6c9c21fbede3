//go:build !linux

package main

import "syscall"

func hideOwnMemory() error { return nil }

func endsWithUs() *syscall.SysProcAttr { return nil }
