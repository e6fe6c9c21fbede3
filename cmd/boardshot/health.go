package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"
)

type healthCommand struct {
	Listen string `env:"BOARDSHOT_LISTEN" default:"${address}" help:"The address that the sidecar listens on."`
	Ready  bool   `help:"Ask whether it can take a shot, not only whether it lives."`
}

func (c *healthCommand) Run() error {
	host, port, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return badInput(fmt.Errorf("--listen: %w", err))
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	path := "/healthz"
	if c.Ready {
		path = "/readyz"
	}
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	sidecar := sidecarClient{base: &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}}
	if err := sidecar.call(ctx, http.MethodGet, path, nil, nil); err != nil {
		return err
	}
	fmt.Println("ok")
	return nil
}
