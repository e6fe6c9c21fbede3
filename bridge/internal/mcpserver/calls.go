package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/bridge/internal/options"
	"boardshot/bridge/internal/service"
	"boardshot/shots"
)

const (
	// maxImageSide is where Claude starts refusing a long conversation's images, long after they were taken.
	maxImageSide = 2000
	// maxImageBytes keeps a result, in base64 and with its text, under Claude Desktop's 1 MiB.
	maxImageBytes = 750_000
)

type toolCall struct {
	service   *service.Service
	caller    service.Caller
	arguments []byte
	// unwatched says that no viewer shows this process's notes.
	unwatched bool
}

// guarded turns a failure into a result. The SDK runs a handler on a goroutine of its own, where a panic would end the process.
func guarded(ctx context.Context, svc *service.Service, call func() (*mcp.CallToolResult, error)) (result *mcp.CallToolResult) {
	failure := func(err error) *mcp.CallToolResult {
		explained := svc.Refuse(ctx, err)
		return errorResult(string(explained.Code) + ": " + explained.Message)
	}
	defer func() {
		if cause := recover(); cause != nil {
			result = failure(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	result, err := call()
	if err != nil {
		return failure(err)
	}
	return result
}

func (t toolCall) run(ctx context.Context, name string) (*mcp.CallToolResult, error) {
	switch name {
	case screenshotTool:
		return t.screenshot(ctx)
	case checkTool:
		return t.check(ctx)
	case locateTool:
		return t.locate(ctx)
	case readTool:
		return t.read(ctx)
	case noteTool:
		return t.note(ctx)
	case editTool:
		return t.edit(ctx)
	}
	return nil, fmt.Errorf("the tool %q is listed but has no handler", name)
}

func (t toolCall) screenshot(ctx context.Context) (*mcp.CallToolResult, error) {
	var request shots.Request
	var viewing shots.Viewing
	if err := options.Decode(t.arguments, &request, &viewing); err != nil {
		return nil, err
	}
	if max(request.MaxWidth, request.MaxHeight) > maxImageSide {
		return nil, service.Errorf(service.OverLimit, "maxWidth and maxHeight can be at most %d over MCP. To see detail, use focus or region.", maxImageSide)
	}
	shot, err := t.service.Shoot(ctx, t.caller, request, viewing, maxImageBytes)
	if err != nil {
		return nil, err
	}
	result := textResult(listing{framed: len(request.Focus) > 0 || request.Region != nil, canEdit: t.canEdit()}.text(shot.Report))
	if !shot.Report.Unchanged {
		for _, image := range append([][]byte{shot.Image}, shot.CloseUps...) {
			result.Content = append(result.Content, &mcp.ImageContent{Data: image, MIMEType: shot.MediaType})
		}
	}
	return result, nil
}

func (t toolCall) check(ctx context.Context) (*mcp.CallToolResult, error) {
	var request struct {
		Offset  int    `json:"offset"`
		Finding string `json:"finding"`
		Patch   bool   `json:"patch"`
	}
	var viewing shots.Viewing
	if err := options.Decode(t.arguments, &request, &viewing); err != nil {
		return nil, err
	}
	report, err := t.service.Check(ctx, t.caller, viewing)
	if err != nil {
		return nil, err
	}
	if request.Finding != "" {
		return textResult(findingText(report, request.Finding)), nil
	}
	if request.Patch {
		text, err := patchText(report, request.Offset)
		return textResult(text), err
	}
	if err := checkOffset(request.Offset, len(report.Findings), "findings"); err != nil {
		return nil, err
	}
	return textResult(listing{offset: request.Offset, canEdit: t.canEdit()}.text(report)), nil
}

func (t toolCall) canEdit() bool { return t.caller.May(service.EditBoard) == nil }

func (t toolCall) locate(ctx context.Context) (*mcp.CallToolResult, error) {
	var query shots.Query
	var request struct {
		Shot string `json:"shot"`
	}
	if err := options.Decode(t.arguments, &query, &request); err != nil {
		return nil, err
	}
	location, err := t.service.Locate(ctx, t.caller, request.Shot, query)
	if err != nil {
		return nil, err
	}
	return textResult(locationText(location)), nil
}

func (t toolCall) read(ctx context.Context) (*mcp.CallToolResult, error) {
	var request struct {
		IDs     []string `json:"ids"`
		Offset  int      `json:"offset"`
		Version int      `json:"version"`
	}
	if err := options.Decode(t.arguments, &request); err != nil {
		return nil, err
	}
	snapshot, err := t.service.Board(ctx, t.caller, request.Version)
	if err != nil {
		return nil, err
	}
	text, err := boardText(shots.Outline(snapshot.Board), request.IDs, request.Offset)
	return textResult(text), err
}

func (t toolCall) edit(ctx context.Context) (*mcp.CallToolResult, error) {
	revision, err := t.save(ctx)
	if err != nil {
		return nil, err
	}
	return textResult(fmt.Sprintf("Saved as version %d. Call %s to see whether it worked.", revision.Version, checkTool)), nil
}

func (t toolCall) save(ctx context.Context) (service.Revision, error) {
	var request struct {
		ApplyPatch bool `json:"applyPatch"`
		Version    int  `json:"version"`
	}
	var own struct {
		Ops []struct{} `json:"ops"`
	}
	if err := options.Decode(t.arguments, &request); err != nil {
		return service.Revision{}, err
	}
	if !request.ApplyPatch {
		return t.service.PatchBoard(ctx, t.caller, withPlainOps(t.arguments))
	}
	if options.Decode(t.arguments, &own) != nil || len(own.Ops) > 0 {
		return service.Revision{}, service.Errorf(service.Invalid, "Give either applyPatch or ops, not both. Apply the patch first.")
	}
	return t.service.ApplyLastPatch(ctx, t.caller, request.Version)
}

// withPlainOps undoes the second JSON encoding that some clients give a list. What else is wrong is left for the parser to name.
func withPlainOps(arguments []byte) []byte {
	var quoted struct {
		Version json.RawMessage
		Ops     string
	}
	if json.Unmarshal(arguments, &quoted) != nil || quoted.Version == nil || !json.Valid([]byte(quoted.Ops)) {
		return arguments
	}
	return fmt.Appendf(nil, `{"version":%s,"ops":%s}`, quoted.Version, quoted.Ops)
}

func checkOffset(offset, count int, things string) error {
	if offset < 0 || offset > 0 && offset >= count {
		return service.Errorf(service.Invalid, "offset %d is out of range: there are %d %s.", offset, count, things)
	}
	return nil
}
