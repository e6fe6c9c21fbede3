package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"boardshot/bridge/attach"
	"boardshot/bridge/internal/source"
	"boardshot/shots"
)

// Source says where boards live. Of Dir, URL and App at most one may be set; with none, boards live in the store.
type Source struct {
	// Dir is a folder of board files.
	Dir string
	// URL is an app's API, with {board} in its path or query.
	URL string
	// Header holds lines of "Name: value" for requests to URL.
	Header string
	// MapFile holds the app's own names for keys and types.
	MapFile string
	// Timeout bounds one request to URL; by default to 10 seconds.
	Timeout time.Duration
	// App has its own pages looked at. It stays the caller's to close.
	App *shots.App
	// PictureHosts may be asked for the pictures that boards show.
	PictureHosts []string
}

func (s Source) open() (source.Source, *attach.Resolver, error) {
	resolver, err := attach.New(attach.Config{Hosts: s.PictureHosts})
	var opened source.Source = source.Stored{}
	switch {
	case err != nil:
	case s.Dir != "" && s.URL != "", s.App != nil && s.Dir+s.URL != "":
		err = errors.New("give only one of --dir, --source and --page: a sidecar reads its boards from one place")
	case s.MapFile != "" && s.URL == "":
		err = errors.New("--source-map needs --source")
	case s.Dir != "":
		opened, err = source.OpenFolder(s.Dir)
	case s.URL != "":
		opened, err = source.NewApp(source.AppConfig{URL: s.URL, Header: s.Header, MapFile: s.MapFile, Timeout: s.Timeout})
	case s.App != nil:
		opened = source.Pages{}
	}
	return opened, resolver, err
}

// CheckSource says in a few words that a folder or an app's API works, or what to do about it. It also reads board, if given.
func CheckSource(ctx context.Context, s Source, board string) (string, error) {
	opened, _, err := s.open()
	if err != nil {
		return "", err
	}
	defer opened.Close()
	if board == "" || !opened.External() {
		return opened.Check(ctx)
	}
	if board, err = opened.ID(board); err != nil {
		return "", err
	}
	read, err := opened.Read(ctx, board, nil)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("the board %q was read, elements: %d", board, len(read.Elements)), nil
}
