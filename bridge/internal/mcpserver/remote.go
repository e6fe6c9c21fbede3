package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/tokens"
)

const (
	remoteTimeout = 3 * time.Minute
	// remoteProtocol lets a stateless server take a call with no handshake before it.
	remoteProtocol = "2025-06-18"
	maxAnswerBytes = 4 << 20
)

// ServeRemote serves the tools on in and out until in ends, and passes each call on to the sidecar's /mcp.
// It lists them by itself, so a client that starts before the sidecar does not lose them for good.
func ServeRemote(ctx context.Context, sidecar *url.URL, token, version string, in io.Reader, out io.Writer) error {
	r := remote{sidecar: sidecar, token: token, client: &http.Client{
		Timeout: remoteTimeout,
		// A redirect would turn the POST into a GET, or take the token elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	defer r.client.CloseIdleConnections()
	return serveStdio(ctx, newServer(version, offer{edit: tokens.ClaimedAccess(token) == tokens.Edit, pages: true}, r.forward), in, out)
}

func serveStdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	reader, ok := in.(io.ReadCloser)
	if !ok {
		reader = io.NopCloser(in)
	}
	err := server.Run(ctx, &mcp.IOTransport{Reader: reader, Writer: keepOpen{out}, MaxLineLength: boards.MaxBytes})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil //nolint:nilerr // either is how a session on stdio ends
	}
	return err
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }

type remote struct {
	sidecar *url.URL
	token   string
	client  *http.Client
}

func (r remote) forward(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	response, err := r.post(ctx, call.Params)
	if err != nil {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		return errorResult(fmt.Sprintf("The Boardshot sidecar at %s does not answer (%v). Start it with `boardshot serve`, "+
			"or correct BOARDSHOT_URL, then call again.", r.sidecar.Redacted(), err)), nil
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct {
		Result *mcp.CallToolResult `json:"result"`
		// Error is the sidecar's refusal or JSON-RPC's; they differ in the type of their code.
		Error struct {
			Code    any    `json:"code"`
			Message string `json:"message"`
		} `json:"error"`
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&answer)
	code, _ := answer.Error.Code.(string)
	switch {
	case err == nil && answer.Result != nil:
		return &mcp.CallToolResult{Content: answer.Result.Content, IsError: answer.Result.IsError}, nil
	case service.Code(code) == service.Unauthorized:
		return errorResult("BOARDSHOT_TOKEN is not set. It needs a session token, from `boardshot run` or POST /v1/sessions."), nil
	case answer.Error.Message != "" && service.Code(code) != service.NotFound:
		return errorResult(fmt.Sprintf("%v: %s", answer.Error.Code, answer.Error.Message)), nil
	}
	return errorResult(fmt.Sprintf("%s answered %q, not a tool result. BOARDSHOT_URL must be the address of a running sidecar, without /mcp.",
		r.sidecar.Redacted(), response.Status)), nil
}

func (r remote) post(ctx context.Context, params *mcp.CallToolParamsRaw) (*http.Response, error) {
	body, err := json.Marshal(map[string]any{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call",
		"params": mcp.CallToolParamsRaw{Name: params.Name, Arguments: params.Arguments},
	})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.sidecar.JoinPath("mcp").String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Mcp-Protocol-Version", remoteProtocol)
	return r.client.Do(request)
}
