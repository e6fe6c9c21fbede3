package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/shots/shotstest"
)

type agent struct{ *mcp.ClientSession }

type toolResult struct {
	text    string
	picture []byte
	refused bool
}

func connect(t *testing.T, server *exec.Cmd) agent {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "story", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return agent{session}
}

func (a agent) use(t *testing.T, tool, arguments string) toolResult {
	t.Helper()
	answer, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	result := toolResult{refused: answer.IsError}
	for _, content := range answer.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			result.text += content.Text
		case *mcp.ImageContent:
			result.picture = content.Data
		}
	}
	return result
}

// look takes a shot that must arrive as a picture that no client will resize.
func (a agent) look(t *testing.T, arguments string) toolResult {
	t.Helper()
	result := a.use(t, "screenshot_board", arguments)
	size, err := jpeg.DecodeConfig(bytes.NewReader(result.picture))
	if result.refused || err != nil || size.Width > 1568 || size.Height > 768 || size.Height < 100 {
		t.Fatalf("want a JPEG within 1568×768, got %d×%d (%v): %s", size.Width, size.Height, err, result.text)
	}
	return result
}

func TestAReadOnlyAgentSeesTheClippedTitleUntilItIsWidened(t *testing.T) {
	t.Parallel()
	s := serveBakery(t, "--browser", shotstest.Sibling(t))
	run := s.run(t, "--", binary(), "mcp")
	a := connect(t, run)

	tools := must(a.ListTools(t.Context(), nil)).Tools
	if slices.ContainsFunc(tools, func(tool *mcp.Tool) bool { return tool.Name == "edit_board" }) {
		t.Error("a read-only agent is offered edit_board")
	}

	before := a.look(t, `{}`)
	mustSay(t, before.text, "fail", "clipped", "title", "px")

	s.admin(t, "PATCH", "/v1/boards/bakery", `{"version":1,"ops":[{"op":"update","id":"title","set":{"width":760}}]}`)
	after := a.look(t, `{}`)
	mustSay(t, after.text, "pass")
	if bytes.Equal(before.picture, after.picture) {
		t.Error("the picture did not change with the board")
	}

	for range 3 {
		a.look(t, `{"force":true}`)
	}
	sixth := a.use(t, "screenshot_board", `{"force":true}`)
	if !sixth.refused || sixth.picture != nil {
		t.Errorf("the sixth shot was not refused: %s", sixth.text)
	}
	mustSay(t, sixth.text, "5")
	mustSay(t, a.use(t, "check_board", `{}`).text, "pass")

	if err := a.Close(); err != nil || run.ProcessState.ExitCode() != 0 {
		t.Errorf("closing stdin should end both commands cleanly: %v, %v", err, run.ProcessState)
	}
}

func TestTheDemoLeavesAConfigWithWhichAnAgentFixesTheTitle(t *testing.T) {
	t.Parallel()
	shotstest.Chromium(t)
	if _, err := exec.LookPath("curl"); err != nil {
		lacks(t, "curl")
	}
	out := filepath.Join(t.TempDir(), "the demo")
	demo := finish(t, command(t, "bash", repositoryFile("scripts/demo.sh"), binary(), out))
	demo.expect(t, 0, `"fail"`, "error clipped:title", filepath.Join(out, "bakery.jpg"), "mcpServers")
	if _, err := jpeg.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(out, "bakery.jpg"))))); err != nil {
		t.Errorf("the demo's picture: %v", err)
	}

	link := must(url.Parse(regexp.MustCompile(`http\S+/view/\S+`).FindString(demo.stdout)))
	viewer := sidecar{url: "http://" + link.Host}
	_, notes, _ := viewer.send(link.Query().Get("token"), "GET", "/v1/boards/bakery/notes", nil)
	mustSay(t, notes, `"link":"#`+link.Fragment+`"`, `"author":"agent"`, `"state":"stands"`)
	if status := viewer.status("", "GET", link.RequestURI()); status != 200 {
		t.Errorf("the demo's viewer link answers %d", status)
	}

	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(out, "mcp.json"))), &config); err != nil {
		t.Fatal(err)
	}
	entry := config.MCPServers["boardshot"]
	server := command(t, entry.Command, entry.Args...)
	for name, value := range entry.Env {
		server.Env = append(server.Env, fmt.Sprintf("%s=%s", name, value))
	}
	a := connect(t, server)
	mustSay(t, a.look(t, `{}`).text, "clipped")
	if edit := a.use(t, "edit_board", `{"version":1,"ops":[{"op":"update","id":"title","set":{"width":760}}]}`); edit.refused {
		t.Fatal(edit.text)
	}
	mustSay(t, a.look(t, `{}`).text, "pass")

	if err := os.RemoveAll(must(filepath.Glob(filepath.Join(out, "data.*")))[0]); err != nil {
		t.Fatal(err)
	}
	left := sidecar{url: entry.Env["BOARDSHOT_URL"]}
	eventually(t, "the demo's sidecar ends", func() bool {
		_, _, err := left.send("", "GET", "/healthz", strings.NewReader(""))
		return err != nil
	})
}
