package store

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func document(version int) string { return strings.Repeat(fmt.Sprintln(version), 5000) }

func TestAcknowledgedWritesSurviveAKill(t *testing.T) {
	if path := os.Getenv("WRITE_UNTIL_KILLED"); path != "" {
		s := open(t, path)
		for version := 1; ; version++ {
			if _, err := s.AddVersion(t.Context(), NewVersion{Board: "b", Document: []byte(document(version))}, func(Revision) error { return nil }); err != nil {
				t.Fatal(err)
			}
			fmt.Println("stored")
		}
	}
	path := filepath.Join(t.TempDir(), "db")
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), "WRITE_UNTIL_KILLED="+path)
	out, err := writer.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := writer.Start(); err != nil {
		t.Fatal(err)
	}
	acknowledged := 0
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() == "stored"; {
		if acknowledged++; acknowledged == 30 {
			_ = writer.Process.Kill()
		}
	}
	if err := writer.Wait(); acknowledged < 30 {
		t.Fatalf("the writer ended early: %v", err)
	}
	s := open(t, path)
	for version := 1; version <= acknowledged; version++ {
		if _, got, err := s.Document(t.Context(), "b", version); err != nil || string(got) != document(version) {
			t.Errorf("version %d: %d bytes, %v", version, len(got), err)
		}
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	if _, err := open(t, path).writer.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}
