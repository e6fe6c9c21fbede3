package main

import "os"

func forwardedSignals() []os.Signal { return []os.Signal{os.Interrupt} }

// terminalSent is always so here: the console sends Ctrl-C to every process attached to it.
func terminalSent(os.Signal) bool { return true }
