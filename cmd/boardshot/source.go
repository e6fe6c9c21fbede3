package main

import (
	"errors"
	"strings"
	"time"

	"boardshot/bridge"
)

// sourceFlags say where a sidecar's boards live.
type sourceFlags struct {
	Dir           string        `group:"source" env:"BOARDSHOT_DIR" placeholder:"DIR" help:"Serve the .canvas and .json boards of this folder or Obsidian vault."`
	Source        string        `group:"source" env:"BOARDSHOT_SOURCE" placeholder:"URL" help:"Fetch boards from an app, as http://app:3000/api/boards/{board}. BOARDSHOT_SOURCE_HEADER holds its credential."`
	SourceMap     string        `group:"source" env:"BOARDSHOT_SOURCE_MAP" placeholder:"FILE" help:"The app's own names for keys and types."`
	SourceTimeout time.Duration `group:"source" env:"BOARDSHOT_SOURCE_TIMEOUT" default:"10s" help:"How long the app may take to answer."`
	Page          string        `group:"page" env:"BOARDSHOT_PAGE" placeholder:"URL" help:"Look at an app's own page, as http://app:3000/b/{board}."`
	pictureFlags
	pageFlags
}

// newSource returns a Source whose App, if it has one, is the caller's to close.
func (f sourceFlags) newSource() (bridge.Source, error) {
	source := bridge.Source{
		Dir: f.Dir, URL: f.Source, Header: takeVariable("BOARDSHOT_SOURCE_HEADER"), MapFile: f.SourceMap, Timeout: f.SourceTimeout,
		PictureHosts: f.PictureHost,
	}
	if f.Page == "" {
		return source, nil
	}
	if address := strings.ToLower(f.Page); !strings.HasPrefix(address, "http") {
		return source, badInput(errors.New("--page must be an http or https URL, such as 'http://app:3000/b/{board}'"))
	}
	var err error
	source.App, err = f.newApp(f.Page, "")
	return source, err
}
