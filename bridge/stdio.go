package bridge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"boardshot/bridge/attach"
	"boardshot/bridge/internal/mcpserver"
	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/render"
	"boardshot/shots"
)

// Remote is a sidecar as its thin client sees it.
type Remote struct {
	URL string
	// Token is a session token.
	Token string
	// Version is what MCP clients are told.
	Version string
}

// ServeRemoteMCP serves MCP on in and out, until in or ctx ends, by passing each tool call on to the sidecar.
// It starts and lists its tools while the sidecar is down.
func ServeRemoteMCP(ctx context.Context, r Remote, in io.Reader, out io.Writer) error {
	sidecar, err := parseBaseURL("BOARDSHOT_URL", r.URL)
	if err != nil {
		return err
	}
	return mcpserver.ServeRemote(ctx, sidecar, strings.TrimSpace(r.Token), r.Version, in, out)
}

// Folder is a folder of boards for one agent, with no sidecar. Dir, Camera and Renderer are required.
type Folder struct {
	Dir string
	// Edit lets the agent change the files.
	Edit bool
	// Shots is each board's budget. It is refilled after 10 minutes without a shot.
	Shots        int
	PictureHosts []string
	// Version is what MCP clients are told.
	Version string
	// Camera stays the caller's to close.
	Camera   *shots.Camera
	Renderer *render.Renderer
	Logger   *slog.Logger
}

// ServeFolderMCP serves MCP on in and out, until in or ctx ends. Versions, shots and notes last only as long.
func ServeFolderMCP(ctx context.Context, f Folder, in io.Reader, out io.Writer) error {
	if f.Shots < 0 {
		return errors.New("--shots must be 0 or more")
	}
	resolver, err := attach.New(attach.Config{Hosts: f.PictureHosts})
	if err != nil {
		return err
	}
	folder, err := source.OpenFolder(f.Dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	scratch, err := os.MkdirTemp("", "boardshot-mcp-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	db, err := store.Open(ctx, filepath.Join(scratch, databaseFile))
	if err != nil {
		return err
	}
	defer db.Close()
	svc, err := service.New(service.Config{
		Store: db, Source: folder, Resolver: resolver, Camera: f.Camera, Renderer: f.Renderer,
		Logger: cmp.Or(f.Logger, slog.New(slog.DiscardHandler)),
	})
	if err != nil {
		return err
	}
	defer svc.Close()
	const keptPerBoard = 100
	svc.StartPruning(store.Retention{Last: keptPerBoard})
	access := tokens.Read
	if f.Edit {
		access = tokens.Edit
	}
	return mcpserver.Folder{Service: svc, Boards: folder, Access: access, Shots: f.Shots, Version: f.Version}.Serve(ctx, in, out)
}
