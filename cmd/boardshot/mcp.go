package main

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"boardshot/bridge"
)

type mcpCommand struct {
	sidecarFlag
	Dir    string `placeholder:"DIR" help:"Look at the boards of this folder, with no sidecar. The flags below go with it."`
	Access string `enum:"read,edit" default:"read" help:"Whether the agent may change the files: one of ${enum}."`
	Shots  int    `default:"5" help:"Each board's budget. It is refilled after 10 minutes without a shot."`
	pictureFlags
	browserFlags
}

func (*mcpCommand) Help() string {
	return "Without --dir it is a client of a running sidecar: BOARDSHOT_TOKEN holds a session token, which names the board. " +
		"`boardshot run` sets it and BOARDSHOT_URL."
}

func (c *mcpCommand) Run() error {
	ctx, stop := untilStopped()
	defer stop()
	serve := c.serveRemote
	if c.Dir != "" {
		serve = c.serveFolder
	}
	if err := serve(ctx); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

func (c *mcpCommand) serveRemote(ctx context.Context) error {
	address, err := c.parse()
	if err != nil {
		return err
	}
	token := takeVariable("BOARDSHOT_TOKEN")
	if token == "" {
		return badInput(errors.New("BOARDSHOT_TOKEN is not set. Set it to a session token from POST /v1/sessions, " +
			"or start the agent with `boardshot run --board ID -- COMMAND`, or give --dir"))
	}
	return bridge.ServeRemoteMCP(ctx, bridge.Remote{URL: address.String(), Token: token, Version: buildVersion()}, os.Stdin, os.Stdout)
}

func (c *mcpCommand) serveFolder(ctx context.Context) error {
	if err := checkFolder(c.Dir); err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	camera, renderer, err := c.newCamera(logger)
	if err != nil {
		return err
	}
	defer camera.Close()
	return bridge.ServeFolderMCP(ctx, bridge.Folder{
		Dir: c.Dir, Edit: c.Access == "edit", Shots: c.Shots, PictureHosts: c.PictureHost,
		Version: buildVersion(), Camera: camera, Renderer: renderer, Logger: logger,
	}, os.Stdin, os.Stdout)
}
