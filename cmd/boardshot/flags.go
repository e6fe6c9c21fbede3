package main

import (
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"boardshot/render"
	"boardshot/shots"
)

type browserFlags struct {
	Browser  []string      `env:"BOARDSHOT_BROWSER" placeholder:"URL" help:"Debugging URL of a sibling Chromium, such as http://browser:9222. Repeatable. Without one, a local Chromium is started."`
	Chromium string        `env:"BOARDSHOT_CHROMIUM" placeholder:"PATH" help:"The local Chromium to start, when it is not on PATH."`
	Timeout  time.Duration `env:"BOARDSHOT_TIMEOUT" default:"30s" help:"How long one shot or check may take."`
	Tabs     int           `env:"BOARDSHOT_TABS" default:"4" help:"How many boards each browser keeps warm, and works on at once."`
	Queue    int           `env:"BOARDSHOT_QUEUE" default:"100" help:"How many looks may wait for a tab. Past that they are refused."`

	Theme string `env:"BOARDSHOT_THEME" default:"light" placeholder:"DIR" help:"How boards look: light, dark, or a folder with an app's stylesheets, fonts and templates. Default: ${default}"`

	DisableCheck []string `env:"BOARDSHOT_DISABLE_CHECK" placeholder:"NAME" help:"Switch a check off, such as contrast. Repeatable."`
}

func (f browserFlags) newCamera(logger *slog.Logger) (*shots.Camera, *render.Renderer, error) {
	return f.newSearchingCamera(logger, 0)
}

// newSearchingCamera gives each look fixTime to search for fixes; 0 is the default.
func (f browserFlags) newSearchingCamera(logger *slog.Logger, fixTime time.Duration) (*shots.Camera, *render.Renderer, error) {
	if f.Timeout <= 0 {
		return nil, nil, badInput(fmt.Errorf("--timeout must be above zero, not %s", f.Timeout))
	}
	renderer, err := render.New(render.Config{Theme: f.Theme})
	if err != nil {
		return nil, nil, badInput(err)
	}
	camera, err := shots.NewCamera(shots.Config{
		Browsers: f.Browser, Chromium: f.Chromium, Timeout: f.Timeout, Tabs: f.Tabs, Queue: f.Queue,
		Renderer: renderer, Logger: logger, FixTime: fixTime,
		DisabledChecks: slices.DeleteFunc(slices.Clone(f.DisableCheck), func(name string) bool { return strings.TrimSpace(name) == "" }),
	})
	if err != nil {
		return nil, nil, badInput(err)
	}
	return camera, renderer, nil
}

func checkFolder(dir string) error {
	if info, err := os.Stat(dir); dir != "" && (err != nil || !info.IsDir()) {
		return badInput(fmt.Errorf("--dir must name a folder, which %q is not", dir))
	}
	return nil
}

// quietLogger is for commands that report failures themselves.
func quietLogger() *slog.Logger { return slog.New(slog.DiscardHandler) }

type dataFlag struct {
	Data string `env:"BOARDSHOT_DATA" type:"path" placeholder:"DIR" default:"~/.local/share/boardshot" help:"The sidecar's folder: its database and generated secrets. Default: ${default}"`
}

type databaseFlag struct {
	Database string `env:"BOARDSHOT_DATABASE" placeholder:"URL" help:"A PostgreSQL to use instead of SQLite, as postgres://user:password@host/name. Several sidecars can share it."`
}

type sidecarFlag struct {
	URL string `env:"BOARDSHOT_URL" default:"http://${address}" help:"Where the sidecar is."`
}

func (f sidecarFlag) parse() (*url.URL, error) {
	address, err := url.Parse(strings.TrimRight(strings.TrimSpace(f.URL), "/"))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, badInput(fmt.Errorf("BOARDSHOT_URL (--url) must look like http://%s, not %q", defaultAddress, f.URL))
	}
	return address, nil
}

// credentials come from the environment only, since anyone on the machine can read a command line.
type credentials struct {
	secrets    []string
	adminToken string
}

// takeCredentials reads the credentials and hides them from the processes that we start.
func takeCredentials() (credentials, error) {
	taken := credentials{adminToken: takeVariable("BOARDSHOT_ADMIN_TOKEN")}
	for secret := range strings.SplitSeq(takeVariable("BOARDSHOT_SECRET"), ",") {
		if secret = strings.TrimSpace(secret); secret != "" {
			taken.secrets = append(taken.secrets, secret)
		}
	}
	if err := hideOwnMemory(); err != nil {
		return credentials{}, fmt.Errorf("cannot hide the secrets in this process from others: %w", err)
	}
	return taken, nil
}

func takeVariable(name string) string {
	value := os.Getenv(name)
	_ = os.Unsetenv(name) // fails only on a malformed name
	return strings.TrimSpace(value)
}
