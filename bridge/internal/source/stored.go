package source

import (
	"context"

	"boardshot/boards"
	"boardshot/bridge/attach"
)

// Stored is the sidecar's own store: a board is its newest version, and keeping a version is all there is to a write.
type Stored struct{}

// ID implements Source.
func (Stored) ID(given string) (string, error) { return given, boards.CheckID(given) }

// Read implements Source.
func (Stored) Read(_ context.Context, id string, kept Kept) (*boards.Board, error) {
	board, err := kept()
	if board == nil && err == nil {
		return nil, errorf(Missing, "There is no board %q. Store it with PUT /v1/boards/%s.", id, id)
	}
	return board, err
}

// External implements Source.
func (Stored) External() bool { return false }

// Place implements Source.
func (Stored) Place(string) attach.Place { return attach.Place{} }

// Editor implements Source.
func (s Stored) Editor() (Editor, error) { return s, nil }

// Translate implements Source.
func (Stored) Translate(*boards.Board, []boards.Op) []boards.Op { return nil }

// Check implements Source.
func (Stored) Check(context.Context) (string, error) {
	return "the store; --dir and --source read boards where they live", nil
}

// Close implements Source.
func (Stored) Close() error { return nil }

// Apply implements Editor.
func (Stored) Apply(_ string, base *boards.Board, ops []boards.Op) (Draft, error) {
	board, err := base.Apply(ops)
	return Draft{board, func() error { return nil }}, err
}

// Replace implements Editor.
func (Stored) Replace(_ string, _ *boards.Board, document []byte) (Draft, error) {
	board, err := boards.Parse(document)
	return Draft{board, func() error { return nil }}, err
}
