package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"boardshot/bridge"
)

type serveCommand struct {
	Listen    string `env:"BOARDSHOT_LISTEN" default:"${address}" help:"Address to listen on. Port 0 picks a free one."`
	PublicURL string `name:"public-url" env:"BOARDSHOT_PUBLIC_URL" placeholder:"URL" help:"How others reach the sidecar, for the links that it hands out."`
	dataFlag
	databaseFlag
	browserFlags
	sourceFlags
	NoRenderTokens bool          `env:"BOARDSHOT_NO_RENDER_TOKENS" help:"Refuse render tokens, which never expire."`
	FrameAncestors []string      `env:"BOARDSHOT_FRAME_ANCESTORS" placeholder:"ORIGIN" help:"Origins that may show the viewer in an iframe. By default none may."`
	KeepFor        time.Duration `env:"BOARDSHOT_KEEP_FOR" default:"720h" help:"Prune shots and versions older than this, unless a note cites them. 0 is no bound."`
	KeepLast       int           `env:"BOARDSHOT_KEEP_LAST" default:"1000" help:"Prune all but this many shots and versions of a board, unless a note cites them. 0 is no bound."`
	Drain          time.Duration `env:"BOARDSHOT_DRAIN" default:"30s" help:"How long running requests get to finish after SIGTERM."`
	LogFormat      string        `env:"BOARDSHOT_LOG_FORMAT" enum:"text,json" default:"text" help:"One of ${enum}."`
	LogLevel       slog.Level    `env:"BOARDSHOT_LOG_LEVEL" default:"info" help:"One of debug,info,warn,error."`
}

func (*serveCommand) Help() string {
	return "BOARDSHOT_SECRET (32 bytes or more; a comma-separated list rotates keys) and BOARDSHOT_ADMIN_TOKEN come " +
		"from the environment. Where they are not set, the first start makes them and keeps them in the data folder."
}

func (c *serveCommand) Run() error {
	ctx, stop := untilStopped()
	defer stop()
	logger := c.newLogger()
	keys, err := takeCredentials()
	if err != nil {
		return err
	}
	source, err := c.newSource()
	if err != nil {
		return err
	}
	if source.App != nil {
		defer source.App.Close()
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	camera, renderer, err := c.newCamera(logger)
	if err != nil {
		return err
	}
	defer camera.Close()
	sidecar, err := bridge.New(ctx, bridge.Config{
		DataDir: c.Data, Database: c.Database, Source: source, PublicURL: c.PublicURL, Secrets: keys.secrets, AdminToken: keys.adminToken,
		FrameAncestors: c.FrameAncestors, KeepFor: c.KeepFor, KeepLast: c.KeepLast,
		NoRenderTokens: c.NoRenderTokens, Version: buildVersion(), Camera: camera, Renderer: renderer, Logger: logger,
	})
	if err != nil {
		return err
	}
	defer sidecar.Close()

	logger.Info("listening", "url", "http://"+listener.Addr().String(), "data", c.Data, "version", buildVersion())
	return c.serve(ctx, listener, sidecar, logger)
}

// serve answers until ctx ends, then lets running requests finish.
func (c *serveCommand) serve(ctx context.Context, listener net.Listener, sidecar *bridge.Bridge, logger *slog.Logger) error {
	server := &http.Server{
		Handler:           sidecar.Handler(),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	defer server.Close()
	server.RegisterOnShutdown(sidecar.EndStreams)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	logger.Info("draining", "for", c.Drain.String())
	drain, cancel := context.WithTimeout(context.Background(), c.Drain)
	defer cancel()
	if err := server.Shutdown(drain); err != nil {
		logger.Warn("cut off requests that outlasted --drain", "error", err)
	}
	return nil
}

func (c *serveCommand) newLogger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
