package main

import (
	"context"
	"time"

	"boardshot/bridge/attach"
	"boardshot/shots"
)

// subject is what an argument of `check` or `shot` names. Its errors leave the name for the caller to add.
type subject interface {
	name() string
	check(context.Context, *studio) (*shots.Report, error)
	shoot(context.Context, *studio, shots.Request) (*shots.Result, error)
}

// subjectOf is the one place that tells the kinds of subject apart.
func subjectOf(argument string) subject {
	if page, isPage := pageOf(argument); isPage {
		return page
	}
	return boardFile{path: argument}
}

// refused stands in a list for what cannot be looked at, so that it is reported in its turn.
type refused struct {
	path  string
	cause error
}

func (r refused) name() string { return r.path }

func (r refused) check(context.Context, *studio) (*shots.Report, error) {
	return nil, badInput(r.cause)
}

func (r refused) shoot(context.Context, *studio, shots.Request) (*shots.Result, error) {
	return nil, badInput(r.cause)
}

// studioFlags are shared by the commands that look with no server.
type studioFlags struct {
	Dir string `placeholder:"DIR" help:"The folder that pictures and notes may come from. Default: the Obsidian vault around the board, else the folder that was named, else the board's own."`
	pictureFlags
	browserFlags
}

// studio is what all the subjects of one command share.
type studio struct {
	camera   *shots.Camera
	resolver *attach.Resolver
	dir      string
	pages    pageFlags
}

// newStudio gives each look fixTime to search for fixes; 0 is the default.
func (f studioFlags) newStudio(fixTime time.Duration) (*studio, error) {
	if err := checkFolder(f.Dir); err != nil {
		return nil, err
	}
	resolver, err := f.newResolver()
	if err != nil {
		return nil, err
	}
	camera, _, err := f.newSearchingCamera(quietLogger(), fixTime)
	if err != nil {
		return nil, err
	}
	return &studio{camera: camera, resolver: resolver, dir: f.Dir}, nil
}

func (s *studio) close() { _ = s.camera.Close() }
