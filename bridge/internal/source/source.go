// Package source is where boards come from: the store, a folder, an app's API, or looks at an app's pages.
// A source only reads and writes documents. Versions, attachments and permissions are the service's.
package source

import (
	"context"
	"errors"
	"fmt"

	"boardshot/boards"
	"boardshot/bridge/attach"
)

// Source is the home of a sidecar's boards. It is safe for concurrent use.
type Source interface {
	// ID returns the one spelling of a board's id, without asking whether the board exists.
	ID(given string) (string, error)
	// Read returns the board as it is now, with nothing attached.
	Read(ctx context.Context, id string, kept Kept) (*boards.Board, error)
	// External reports whether boards change without the sidecar hearing of it.
	External() bool
	// Place says where the files that a board names are.
	Place(id string) attach.Place
	// Editor returns the means to change boards, or a ReadOnly error that says where to change them.
	Editor() (Editor, error)
	// Translate returns ops in the names under which the board's owner takes them, or nil if they go through Editor.
	Translate(board *boards.Board, ops []boards.Op) []boards.Op
	// Check says in a few words that the source works, or what to do about it.
	Check(ctx context.Context) (string, error)
	Close() error
}

// Kept returns the newest version that the sidecar keeps of a board, or nil.
type Kept func() (*boards.Board, error)

// Editor prepares changes to a board that was just read as base, which is nil if there was none.
type Editor interface {
	Apply(id string, base *boards.Board, ops []boards.Op) (Draft, error)
	Replace(id string, base *boards.Board, document []byte) (Draft, error)
}

// Draft is a change that has not been made yet.
type Draft struct {
	Board *boards.Board
	// Commit makes it, whole or not at all. It runs while the store holds other writers of the board off.
	Commit func() error
}

// Kind is what went wrong.
type Kind int

// The kinds.
const (
	// Missing says that there is no such board.
	Missing Kind = iota + 1
	// Unreadable says that what stands under this id cannot be read as a board, and TooLarge that it is past a limit.
	Unreadable
	TooLarge
	// Failed says that the source is down, or did not answer with a board.
	Failed
	ReadOnly
	// Conflict says that the board changed between reading and writing.
	Conflict
)

// Error is a source's failure, in words that are fit for any caller: no credential, address or path of the machine.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// IsMissing reports whether err says that there is no such board.
func IsMissing(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Kind == Missing
}

func errorf(kind Kind, format string, args ...any) error {
	return &Error{kind, fmt.Sprintf(format, args...)}
}
