package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contentOf(path string) string { return string(must(os.ReadFile(path))) }

func TestReplacingKeepsModeAndLinkAndNeverShowsHalfAFile(t *testing.T) {
	t.Parallel()
	path, link := writeFile(t, "old"), filepath.Join(t.TempDir(), "link.json")
	if err := errors.Join(os.Chmod(path, 0o660), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	reader := must(os.Open(path))
	defer reader.Close()
	if err := replaceFile(link, []byte("old"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	if mode := must(os.Stat(path)).Mode(); contentOf(path) != "new" || mode != 0o660 || must(os.Readlink(link)) != path {
		t.Errorf("the file holds %q with mode %v", contentOf(path), mode)
	}
	seen := make([]byte, 3)
	if must(reader.Read(seen)); string(seen) != "old" {
		t.Errorf("it was written in place: an earlier reader got %q", seen)
	}
}

func TestARefusedReplacementLeavesAllAsItWas(t *testing.T) {
	t.Parallel()
	changed, readOnly := writeFile(t, "theirs"), writeFile(t, "old")
	if err := os.Chmod(readOnly, 0o444); err != nil {
		t.Fatal(err)
	}
	for phrase, path := range map[string]string{"changed while": changed, "read-only": readOnly} {
		was := contentOf(path)
		if err := replaceFile(path, []byte("old"), []byte("new")); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %q", err, phrase)
		}
		if files := must(os.ReadDir(filepath.Dir(path))); contentOf(path) != was || len(files) != 1 {
			t.Errorf("%s: the file holds %q, and its folder %v", phrase, contentOf(path), files)
		}
	}
}
