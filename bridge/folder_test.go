package bridge_test

import (
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/bridge"
	"boardshot/shots"
)

const cramped = "{\n\t\"nodes\":[\n\t\t{\"id\":\"a\",\"type\":\"text\",\"text\":\"One\\n\\nTwo\\n\\nThree\",\"x\":0,\"y\":0,\"width\":250,\"height\":60,\"mine\":1.50}\n\t],\n\t\"edges\":[]\n}"

func contentOf(name string) string { return string(must(os.ReadFile(name))) }

func TestAFoldersBoardsAreReadAndWrittenInPlace(t *testing.T) {
	dir := t.TempDir()
	file := write(t, filepath.Join(dir, "計画", "cafe\u0301 100% #1.canvas"), cramped)
	s := startOn(t, bridge.Source{Dir: dir})
	const id = "計画/café 100% #1.canvas"
	board := "/v1/boards/" + url.PathEscape(id)
	session := s.session(`{"board":"計画/cafe\u0301 100% #1.canvas","access":"edit"}`)
	report := decode[shots.Report](s.call("POST", board+"/shots", session.Token, ""))
	s.call("GET", strings.TrimPrefix(report.Shot.URL, s.url), session.Token, "").want(200)
	s.call("GET", strings.TrimPrefix(session.ViewURL, s.url), "", "").want(200, "Three")
	s.call("GET", "/render/"+url.PathEscape(id)+"?token="+renderToken(secret, id), "", "").want(200, "Three")

	s.call("PATCH", board, session.Token, `{"version":1,"ops":`+string(must(json.Marshal(report.Patch)))+`}`).want(200, `"version":2`)
	height := string(must(json.Marshal(report.Patch[0].Set["height"])))
	if got := contentOf(file); got != strings.Replace(cramped, ":60", ":"+height, 1) {
		t.Errorf("more than the height changed: %s", got)
	}
	s.call("POST", board+"/checks", session.Token, "").want(200, `"version":2,"verdict":"pass"`)

	edited := strings.Replace(cramped, "Three", "Four", 1)
	write(t, file, edited)
	s.call("PATCH", board, session.Token, `{"version":2,"ops":[{"op":"remove","id":"a"}]}`).want(409)
	s.call("PUT", board, admin, " \n").want(400, "empty")
	s.call("DELETE", board, admin, "").want(405)
	if contentOf(file) != edited {
		t.Error("a refused write changed the file")
	}
	s.call("GET", board+"?format=jsoncanvas", admin, "").want(200, `"nodes"`, "Four")

	write(t, file, cramped[:40])
	s.call("POST", board+"/checks", admin, "").want(422, "unreadable", "line")
	s.call("PUT", "/v1/boards/new%2Fone.json", admin, clipped).want(200, `"version":1`)
	if contentOf(filepath.Join(dir, "new", "one.json")) != clipped || len(must(os.ReadDir(filepath.Join(dir, "new")))) != 1 {
		t.Error("a new board is not the one file that was sent")
	}
}

func TestNothingOutsideTheFolderIsReadOrWritten(t *testing.T) {
	top := t.TempDir()
	dir, outside := filepath.Join(top, "vault"), write(t, filepath.Join(top, "private", "plan.json"), clipped)
	write(t, filepath.Join(top, "private", "note.md"), "Midnight")
	write(t, filepath.Join(dir, ".hidden", "plan.json"), clipped)
	write(t, filepath.Join(dir, ".hidden", "note.md"), "Midnight")
	settings := write(t, filepath.Join(dir, "package.json"), `{"name":"Midnight"}`)
	for link, target := range map[string]string{"up.json": "../private/plan.json", "abs.json": outside, "out": "../private", "in": ".hidden"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	s := startOn(t, bridge.Source{Dir: dir})
	for _, id := range []string{"../private/plan.json", outside, "up.json", "abs.json", "out/plan.json", "out/new.json", ".hidden/plan.json", "in/plan.json", "package.json"} {
		for _, method := range []string{"GET", "PUT"} {
			if got := s.call(method, "/v1/boards/"+url.PathEscape(id), admin, `{"elements":[]}`); got.status/100 != 4 || strings.Contains(got.body, "Midnight") {
				t.Errorf("%s %s: %d %s", method, id, got.status, got.body)
			}
		}
	}
	if contentOf(outside) != clipped || !strings.Contains(contentOf(settings), "Midnight") || len(must(os.ReadDir(filepath.Dir(outside)))) != 2 {
		t.Error("a file that is no board of the folder was written")
	}
	for _, note := range []string{"../private/note.md", "out/note.md", ".hidden/note.md", "in/note.md"} {
		write(t, filepath.Join(dir, "b.canvas"), `{"nodes":[{"id":"n","type":"file","file":"`+note+`","x":0,"y":0,"width":300,"height":200}]}`)
		if strings.Contains(s.call("GET", "/render/b.canvas", admin, "").want(200).body, "Midnight") {
			t.Errorf("%s is shown", note)
		}
	}
}

func TestAChangedNoteIsAChangedBoard(t *testing.T) {
	dir := t.TempDir()
	note := write(t, filepath.Join(dir, "notes", "Rye.md"), "Short")
	write(t, filepath.Join(dir, "b.canvas"), `{"nodes":[{"id":"n","type":"file","file":"notes/Rye.md","x":0,"y":0,"width":300,"height":200}]}`)
	s := startOn(t, bridge.Source{Dir: dir})
	token := s.session(`{"board":"b.canvas"}`).Token
	first := decode[shots.Report](s.call("POST", "/v1/boards/b.canvas/shots", token, ""))
	write(t, note, "Rewritten")
	s.call("POST", "/v1/boards/b.canvas/shots", token, "").want(200, `"version":2`, `"used":2`)
	s.call("POST", "/v1/boards/b.canvas/shots/"+first.Shot.ID+"/locate", token, `{"text":"Short"}`).want(200, `"element":"n"`, `"stale":true`)
}

func overFolder(t *testing.T, folder bridge.Folder) agent {
	config := start(t).config
	folder.Camera, folder.Renderer = config.Camera, config.Renderer
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	done := make(chan error)
	go func() { done <- bridge.ServeFolderMCP(t.Context(), folder, in, out) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return connect(t, &mcp.IOTransport{Reader: fromServer, Writer: toServer})
}

func TestAnAgentOnAFolderNamesBoardsByPath(t *testing.T) {
	dir := t.TempDir()
	file := write(t, filepath.Join(dir, "my plan.canvas"), cramped)
	write(t, filepath.Join(dir, "b.json"), clipped)
	a := overFolder(t, bridge.Folder{Dir: dir, Edit: true, Shots: 1})
	if size := len(must(json.Marshal(must(a.ListTools(t.Context(), nil)).Tools))); size >= 7000 {
		t.Errorf("the tools take %d characters", size)
	}
	a.use("check_board", `{}`, "error", "board is missing", "my plan.canvas")
	a.use("check_board", `{"board":"plan.canvas"}`, "error", "not_found", "b.json")
	a.use("screenshot_board", `{"board":"my plan.canvas"}`, "picture", "clipped:a", "0 of 1")
	a.use("screenshot_board", `{"board":"`+file+`","force":true}`, "error", "budget_spent", "10 minutes")
	a.use("screenshot_board", `{"board":"./b.json"}`, "picture", "clipped:title")
	a.use("edit_board", `{"board":"my plan.canvas","applyPatch":true}`, "text", "version 2")
	a.use("check_board", `{"board":"my plan.canvas"}`, "text", "pass")
	if contentOf(file) == cramped {
		t.Error("the patch did not reach the file")
	}
	if tools := overFolder(t, bridge.Folder{Dir: dir}).toolNames(); len(tools) != 5 {
		t.Errorf("a reader has %v", tools)
	}
}
