package main

import (
	"fmt"
	"io"
	"os"

	"github.com/mattn/go-isatty"
)

// progress keeps one line on a terminal, below the reports. Logs and pipes get none.
type progress struct {
	terminal io.Writer
	total    int
}

func newProgress(total int) progress {
	if total < 2 || !isatty.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return progress{terminal: io.Discard}
	}
	return progress{terminal: os.Stderr, total: total}
}

func (p progress) show(index int, name string) {
	const wrapOff, wrapOn = "\x1b[?7l", "\x1b[?7h" // a line that wrapped could not be cleared
	fmt.Fprintf(p.terminal, "%sChecking %d of %d: %s%s", wrapOff, index+1, p.total, printable(name), wrapOn)
}

func (p progress) clear() { fmt.Fprint(p.terminal, "\r\x1b[K") }
