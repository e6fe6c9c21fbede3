package attach

import (
	"io/fs"
	"syscall"
	"time"
)

// changedAt is the time of a file's last change, which `cp -p` and `touch` cannot set back.
func changedAt(info fs.FileInfo) time.Time {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Ctim.Unix())
	}
	return info.ModTime()
}
