// Package storetest gives tests a real PostgreSQL.
package storetest

import (
	"crypto/rand"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is a PostgreSQL of a test's own. It listens on a socket in its folder alone.
type Server struct {
	t        testing.TB
	bin, dir string
	owner    *syscall.Credential
	running  *exec.Cmd
}

// Start runs a server until the test ends. Without PostgreSQL the test is skipped, or fails if CI is set.
func Start(t testing.TB) *Server {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if missing := "PostgreSQL is not installed (Debian: apt-get install postgresql)"; len(found) == 0 && os.Getenv("CI") != "" {
		t.Fatal(missing)
	} else if len(found) == 0 {
		t.Skip(missing)
	}
	s := &Server{t: t, bin: filepath.Dir(found[len(found)-1])}
	var err error
	s.dir, err = os.MkdirTemp("", "boardshot-pg-") // a socket's path must be short
	s.check(err)
	t.Cleanup(func() {
		s.Stop()
		_ = os.RemoveAll(s.dir)
	})
	if os.Geteuid() == 0 { // it refuses to run as root
		nobody, err := user.Lookup("nobody")
		s.check(err)
		id, _ := strconv.Atoi(nobody.Uid)
		s.owner = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
		s.check(os.Chown(s.dir, id, id))
	}
	if output, err := s.command("initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	s.Resume()
	return s
}

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, name), append(args, "-D", filepath.Join(s.dir, "data"))...)
	cmd.Dir, cmd.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	return cmd
}

// URL is that of the server's first database.
func (s *Server) URL() string { return "postgres://test@/postgres?host=" + s.dir }

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() {
	s.running = s.command("postgres", "-F", "-k", s.dir, "-c", "listen_addresses=")
	s.check(s.running.Start())
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := pgx.Connect(s.t.Context(), s.URL())
		if err == nil {
			s.check(conn.Close(s.t.Context()))
			return
		} else if time.Now().After(giveUp) {
			s.t.Fatal(err)
		}
	}
}

// Stop ends the server and its connections.
func (s *Server) Stop() {
	if s.running != nil {
		_ = s.running.Process.Signal(syscall.SIGINT)
		_ = s.running.Wait()
		s.running = nil
	}
}

// NewDatabase makes an empty database on the server at a Server's URL, and returns its own.
func NewDatabase(t testing.TB, server string) string {
	t.Helper()
	name := "t" + strings.ToLower(rand.Text())
	conn, err := pgx.Connect(t.Context(), server)
	if err == nil {
		defer func() { _ = conn.Close(t.Context()) }()
		_, err = conn.Exec(t.Context(), "CREATE DATABASE "+name)
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.Replace(server, "/postgres?", "/"+name+"?", 1)
}
