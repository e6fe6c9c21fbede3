package mcpserver

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
)

// HTTP serves the tools over stateless streamable HTTP.
type HTTP struct {
	service *service.Service
	handler http.Handler
}

// exchange travels in the context, from an HTTP request to the tool call that it carries.
type exchange struct {
	caller service.Caller
	out    *splicer
	// onHangUp runs a function when the HTTP request ends. The SDK cancels a call only for the newest protocol.
	onHangUp func(func()) (stop func() bool)
}

type exchangeKey struct{}

// NewHTTP wires the tools to the service.
func NewHTTP(svc *service.Service, version string) *HTTP {
	h := &HTTP{service: svc}
	reader, editor := newServer(version, offer{pages: svc.LooksAtPages()}, h.handle), newServer(version, offer{edit: true}, h.handle)
	h.handler = mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		if ex, _ := r.Context().Value(exchangeKey{}).(exchange); ex.caller.May(service.EditBoard) == nil {
			return editor
		}
		return reader
	}, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: boards.MaxBytes,
		// That guard refuses a reverse proxy on the same host. A rebinding page has no token, so it is not needed.
		DisableLocalhostProtection: true,
	})
	return h
}

// Serve answers one request of a caller that was let in.
func (h *HTTP) Serve(w http.ResponseWriter, r *http.Request, caller service.Caller) {
	out := &splicer{ResponseWriter: w, pictures: map[string][]byte{}}
	ex := exchange{caller: caller, out: out, onHangUp: func(f func()) func() bool { return context.AfterFunc(r.Context(), f) }}
	h.handler.ServeHTTP(out, r.WithContext(context.WithValue(r.Context(), exchangeKey{}, ex)))
}

func (h *HTTP) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	ex, _ := ctx.Value(exchangeKey{}).(exchange)
	callCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer ex.onHangUp(cancel)()
	result := guarded(callCtx, h.service, func() (*mcp.CallToolResult, error) {
		return toolCall{service: h.service, caller: ex.caller, arguments: request.Params.Arguments}.run(callCtx, request.Params.Name)
	})
	return addAnswers(ex.out.withhold(result), h.service.Answers(callCtx, ex.caller)), nil
}
