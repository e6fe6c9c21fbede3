package mcpserver

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/bridge/internal/options"
	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/tokens"
)

// Folder serves the tools for the boards of a folder, with no sidecar. Each tool takes a path as "board".
type Folder struct {
	Service *service.Service
	Boards  *source.Folder
	Access  tokens.Access
	// Shots is each board's budget.
	Shots   int
	Version string
}

// Serve answers on in and out until in or ctx ends.
func (f Folder) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	sessions := f.Service.NewLocal(f.Access, f.Shots)
	handle := func(callCtx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		callCtx, cancel := context.WithCancel(callCtx)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		return guarded(callCtx, f.Service, func() (*mcp.CallToolResult, error) { return f.call(callCtx, sessions, request.Params) }), nil
	}
	return serveStdio(ctx, newServer(f.Version, offer{edit: f.Access == tokens.Edit, folder: true}, handle), in, out)
}

func (f Folder) call(ctx context.Context, sessions *service.Local, params *mcp.CallToolParamsRaw) (*mcp.CallToolResult, error) {
	var named struct {
		Board string `json:"board"`
	}
	if err := options.Decode(params.Arguments, &named); err != nil {
		return nil, err
	}
	if strings.TrimSpace(named.Board) == "" {
		return nil, f.withBoards(ctx, service.Errorf(service.Invalid, "board is missing. Give the path of a board file."))
	}
	caller, err := sessions.Caller(ctx, f.Boards.Relative(named.Board), time.Now())
	if err != nil {
		return nil, f.withBoards(ctx, err)
	}
	result, err := toolCall{service: f.Service, caller: caller, arguments: params.Arguments, unwatched: true}.run(ctx, params.Name)
	if source.IsMissing(err) {
		return nil, f.withBoards(ctx, err)
	}
	return result, err
}

// withBoards adds the boards that exist to an error about one that does not.
func (f Folder) withBoards(ctx context.Context, err error) error {
	explained := f.Service.Explain(ctx, err)
	message := strings.TrimSuffix(explained.Message, ".") + "."
	ids, _ := f.Boards.List(ctx)
	if len(ids) == 0 {
		return service.Errorf(explained.Code, `%s No board is in the folder yet: write a .canvas file, or a .json file with "elements".`, message)
	}
	const countChars = 50
	message += " Boards here: " + quote(ids[0])
	for i, id := range ids[1:] {
		longer := message + ", " + quote(id)
		if chars(longer) > maxSingleChars-countChars {
			message += fmt.Sprintf(" and %d more", len(ids)-1-i)
			break
		}
		message = longer
	}
	return service.Errorf(explained.Code, "%s.", message)
}
