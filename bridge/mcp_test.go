package bridge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/bridge"
)

type agent struct {
	t *testing.T
	*mcp.ClientSession
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	r.Host = "behind-a-proxy.example"
	return http.DefaultTransport.RoundTrip(r)
}

func connect(t *testing.T, transport mcp.Transport) agent {
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	t.Cleanup(func() { _ = session.Close() })
	return agent{t, session}
}

func overHTTP(t *testing.T, url, token string) agent {
	return connect(t, &mcp.StreamableClientTransport{Endpoint: url + "/mcp", HTTPClient: &http.Client{Transport: bearer(token)}})
}

func overStdio(t *testing.T, url, token string) agent {
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	done := make(chan error)
	go func() { done <- bridge.ServeRemoteMCP(t.Context(), bridge.Remote{URL: url, Token: token}, in, out) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return connect(t, &mcp.IOTransport{Reader: fromServer, Writer: toServer})
}

// use calls a tool and checks the shape of its result: "text", "picture" or "error".
func (a agent) use(tool, arguments, shape string, parts ...string) string {
	a.t.Helper()
	result := must(a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}))
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != (shape == "error") || (len(result.Content) == 2) != (shape == "picture") || result.StructuredContent != nil {
		a.t.Fatalf("%s %s: want %s, got %d blocks: %s", tool, arguments, shape, len(result.Content), text)
	}
	if shape == "picture" {
		size, _, err := image.DecodeConfig(bytes.NewReader(result.Content[1].(*mcp.ImageContent).Data))
		if err != nil || max(size.Width, size.Height) > 2000 {
			a.t.Errorf("a picture of %dx%d, %v", size.Width, size.Height, err)
		}
	}
	wantParts(a.t, text, parts...)
	return text
}

func (a agent) toolNames() []string {
	var names []string
	for _, tool := range must(a.ListTools(a.t.Context(), nil)).Tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestAnAgentFixesAClippedTitle(t *testing.T) {
	for name, dial := range map[string]func(*testing.T, string, string) agent{"http": overHTTP, "stdio": overStdio} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			session := s.session(`{"board":"bakery","access":"edit","shots":3}`)
			a := dial(t, s.url, session.Token)
			text := a.use("screenshot_board", `{}`, "picture", "version 1: fail", "error clipped:title", "Shots left: 2 of 3")
			if t.Log(text); len(text) > 600 {
				t.Errorf("%d characters", len(text))
			}
			a.use("screenshot_board", `null`, "text", "Unchanged", "Shots left: 2 of 3", "clipped:title")
			a.use("read_board", `{"ids":"title"}`, "text", `"version":1`, `"width":260`)
			a.use("edit_board", `{"version":1,"ops":`+widen+`}`, "text", "version 2")
			a.use("edit_board", `{"version":1,"ops":`+widen+`}`, "error", "stale_version", "at version 2")
			a.use("check_board", `{}`, "text", "pass", "1 fixed")
			a.use("screenshot_board", `{"maxWidth":2001}`, "error", "2000")
			a.use("screenshot_board", `{"focus":["absent"]}`, "error", "absent")
			a.use("screenshot_board", `{"focus":"[\"title\"]"}`, "picture", "pass", "Shots left: 1 of 3")
			a.use("screenshot_board", `{"region":{"x":120,"y":0,"width":200,"height":9000},"maxWidth":2000}`, "picture", "Shots left: 0 of 3")
			a.use("screenshot_board", `{"force":true}`, "error", "budget_spent")
			a.use("check_board", `{}`, "text", "pass")
			a.use("edit_board", fmt.Sprintf(`{"version":"2","ops":%q}`, widen), "text", "version 3")
		})
	}
}

func TestToolDefinitions(t *testing.T) {
	s := startWithoutBrowser(t)
	editor := overHTTP(t, s.url, s.session(`{"board":"bakery","access":"edit"}`).Token)
	tools := must(editor.ListTools(t.Context(), nil)).Tools
	definitions := string(must(json.Marshal(tools)))
	if t.Logf("%d characters", len(definitions)); len(tools) != 6 || len(definitions) >= 6500 {
		t.Errorf("%d tools in %d characters", len(tools), len(definitions))
	}
	for _, refused := range []string{"outputSchema", `"null"`, "anyOf", "oneOf", "allOf"} {
		if strings.Contains(definitions, refused) {
			t.Errorf("some clients cannot take %s", refused)
		}
	}
	for _, tool := range tools {
		if tool.Annotations.ReadOnlyHint == (tool.Name == "edit_board" || tool.Name == "note_board") || *tool.Annotations.OpenWorldHint {
			t.Errorf("%s: %+v", tool.Name, tool.Annotations)
		}
	}
	wantParts(t, editor.InitializeResult().Instructions, "screenshot_board")

	token := s.session(`{"board":"bakery"}`).Token
	reader := overHTTP(t, s.url, token)
	_, err := reader.CallTool(t.Context(), &mcp.CallToolParams{Name: "edit_board", Arguments: json.RawMessage(`{"version":1,"ops":` + widen + `}`)})
	if err == nil || slices.Contains(reader.toolNames(), "edit_board") {
		t.Error("a read token has edit_board")
	}
	reader.use("read_board", `{}`, "text", `"version":1`)
	reader.use("screenshot_board", `{}`, "error", "browser_unavailable")

	s.call("POST", "/mcp", token, "{}", "Origin", "https://elsewhere.example").want(403, "origin")
	s.call("GET", "/mcp", token, "").want(405)
	wantParts(t, s.call("GET", "/.well-known/oauth-protected-resource/mcp", "", "").want(404).header.Get("Content-Type"), "text/plain")
}

func TestThinClientExplainsWhatIsWrong(t *testing.T) {
	s := startWithoutBrowser(t)
	session := s.session(`{"board":"bakery","access":"edit"}`)
	overStdio(t, s.url, "").use("read_board", `{}`, "error", "BOARDSHOT_TOKEN")
	overStdio(t, s.url, admin).use("read_board", `{}`, "error", "session token")
	overStdio(t, s.url+"/mcp", session.Token).use("read_board", `{}`, "error", "without /mcp")
	s.call("DELETE", "/v1/sessions/"+session.ID, admin, "").want(204)
	overStdio(t, s.url+"/", session.Token).use("read_board", `{}`, "error", "revoked")

	s.stop()
	a := overStdio(t, s.url, session.Token)
	if names := a.toolNames(); len(names) != 6 {
		t.Errorf("with the sidecar down: %v", names)
	}
	a.use("check_board", `{}`, "error", "does not answer", "boardshot serve")
}

func TestABigBoardIsReadInPages(t *testing.T) {
	s := startWithoutBrowser(t)
	elements := make([]string, 1000)
	for i := range elements {
		elements[i] = fmt.Sprintf(`{"id":"e%d","type":"sticky","x":%d,"y":0,"width":90,"height":90,"text":"카드 \"%d\""}`, i, i*100, i)
	}
	s.call("PUT", bakery, admin, `{"title":"Big","elements":[`+strings.Join(elements, ",")+`]}`).want(200)
	a := overHTTP(t, s.url, s.session(`{"board":"bakery"}`).Token)
	for read := 0; read < len(elements); {
		text := a.use("read_board", fmt.Sprintf(`{"offset":%d}`, read), "text", `"title":"Big"`)
		var page struct{ Elements []json.RawMessage }
		if err := json.NewDecoder(strings.NewReader(text)).Decode(&page); err != nil || len(text) > 24_000 || len(page.Elements) == 0 {
			t.Fatalf("a page of %d bytes, %v", len(text), err)
		}
		for _, element := range page.Elements {
			if string(element) != elements[read] {
				t.Fatalf("got %s, want %s", element, elements[read])
			}
			read++
		}
		if strings.Contains(text, fmt.Sprintf(`{"offset":%d}`, read)) != (read < len(elements)) {
			t.Errorf("after %d the page ends %q", read, text[len(text)-80:])
		}
	}
	a.use("read_board", `{"ids":["e7","gone"]}`, "text", `"id":"e7"`, `No element has the id ["gone"]`)
	a.use("read_board", `{"offset":1000}`, "error", "1000 elements")
}
