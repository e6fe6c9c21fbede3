package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// replaceFile swaps a file's content in one step, unless it is no longer what was read. A link stays a link.
func replaceFile(path string, read, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode()&0o222 == 0: // a rename would not ask
		return errors.New("it is read-only")
	}
	next, err := os.CreateTemp(filepath.Dir(target), ".boardshot-*")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	if owner, ok := info.Sys().(*syscall.Stat_t); ok && next.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = next.Chown(-1, int(owner.Gid)) // only root may give a file away, but a member may keep its group
	}
	_, err = next.Write(content)
	if err := errors.Join(err, next.Chmod(info.Mode()), next.Sync(), next.Close()); err != nil {
		return err
	}
	now, err := readBoardBytes(target)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, read) {
		return errors.New("it changed while it was being fixed; run the command again")
	}
	return os.Rename(next.Name(), target)
}
