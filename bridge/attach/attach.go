// Package attach fetches what a board refers to: uploads, files in its folder, and pictures on allowed hosts.
// The browser is handed the bytes, so it needs neither a disk nor a network.
package attach

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"boardshot/boards"
)

const (
	maxBoardBytes = 128 << 20
	// The cache holds a full board with room to spare: one that held less would miss on every look.
	cacheBytes    = 2 * maxBoardBytes
	loadsPerBoard = 8
	uploadPrefix  = "asset:"
)

// Config sets up a Resolver.
type Config struct {
	// Hosts may be asked for pictures. Each is "host", "host:port", an origin, or "*.example". With none, no URL is fetched.
	Hosts []string
}

// Place is where a board lives. Every field is optional.
type Place struct {
	// Folder holds the files that the board may show.
	Folder *os.Root
	// Path is the board's own file within Folder, with forward slashes.
	Path string
	// Hidden reports whether a name within Folder is off limits all the same. It may be nil.
	Hidden func(name string) bool
	// Upload returns the upload that "asset:name" stands for, or nil if there is none. Calls to it overlap.
	Upload func(ctx context.Context, name string) (*boards.Attachment, error)
}

// Resolver follows references, and remembers what they led to. It is safe for concurrent use.
type Resolver struct {
	files      *files
	web        *web
	boardBytes int64
}

// New returns a Resolver. Its error names the host that it cannot read.
func New(config Config) (*Resolver, error) {
	allowed, err := parseHosts(config.Hosts)
	if err != nil {
		return nil, err
	}
	kept := newCache(cacheBytes)
	return &Resolver{
		files:      &files{cache: kept, now: time.Now},
		web:        newWeb(newGuard(allowed), kept),
		boardBytes: maxBoardBytes,
	}, nil
}

// Attach returns the board with what each of its references leads to now: content, or a refusal that says why not.
func (r *Resolver) Attach(ctx context.Context, board *boards.Board, place Place) *boards.Board {
	references := inFileOrder(board)
	if len(references) == 0 {
		return board
	}
	patience, cancel := context.WithTimeout(ctx, r.web.timeout)
	defer cancel()
	load := func(reference string) *boards.Attachment {
		switch {
		case strings.HasPrefix(reference, uploadPrefix):
			return upload(ctx, place, reference)
		case isURL(reference):
			return r.web.load(patience, reference)
		default:
			return r.files.load(place, reference, board.Style == "jsoncanvas")
		}
	}

	loaded := make([]*boards.Attachment, len(references))
	var soFar tally
	var loads errgroup.Group
	loads.SetLimit(loadsPerBoard)
	for i := 0; i < len(references) && ctx.Err() == nil && soFar.bytes.Load() <= r.boardBytes; i++ {
		loads.Go(func() error {
			loaded[i] = soFar.add(load(references[i]))
			return nil
		})
	}
	_ = loads.Wait() // a failure is a refusal

	// Counted again in order, so that the cut does not depend on which load ended first.
	found := make(map[string]*boards.Attachment, len(references))
	var total tally
	for i, reference := range references {
		if found[reference] = total.add(loaded[i]); total.bytes.Load() > r.boardBytes {
			found[reference] = refuse("the board is past the limit of %d MiB for its pictures and notes together; "+
				"make them smaller, or split the board", r.boardBytes>>20)
		}
	}
	return board.Attach(found)
}

func inFileOrder(board *boards.Board) []string {
	var references []string
	seen := map[string]bool{"": true}
	for _, element := range board.Elements {
		if reference := element.Reference(); !seen[reference] {
			seen[reference] = true
			references = append(references, reference)
		}
	}
	return references
}

// tally adds up bytes. Content that many references lead to is held and counted once.
type tally struct {
	first sync.Map
	bytes atomic.Int64
}

func (t *tally) add(attachment *boards.Attachment) *boards.Attachment {
	if attachment == nil || attachment.Name == "" {
		return attachment
	}
	first, known := t.first.LoadOrStore(attachment.Name, attachment)
	if !known {
		t.bytes.Add(int64(len(attachment.Data)))
	}
	attachment, _ = first.(*boards.Attachment)
	return attachment
}

func upload(ctx context.Context, place Place, reference string) *boards.Attachment {
	if place.Upload == nil {
		return refuse("%s is an upload, which only the sidecar that took it has; use a file or a data URI", quote(reference))
	}
	attachment, err := place.Upload(ctx, strings.TrimPrefix(reference, uploadPrefix))
	switch {
	case err != nil:
		return refuse("the upload %s cannot be read; look again, or upload it again", quote(reference))
	case attachment == nil:
		return refuse("this board has no upload %s; upload the picture to it first", quote(reference))
	}
	return attachment
}

func refuse(format string, args ...any) *boards.Attachment {
	return &boards.Attachment{Refusal: fmt.Sprintf(format, args...)}
}

// quote keeps the end of a long name, which is the part that tells files apart.
func quote(name string) string {
	const shown = 120
	if letters := []rune(name); len(letters) > shown {
		name = "…" + string(letters[len(letters)-shown:])
	}
	return `"` + name + `"`
}
