package source

import (
	"context"

	"boardshot/boards"
)

// Pages are an app's own. Only a look can read one, so here a board is the record of the last look.
type Pages struct{ Stored }

// ID implements Source.
func (Pages) ID(given string) (string, error) { return (*App).ID(nil, given) }

// Read implements Source.
func (Pages) Read(_ context.Context, id string, kept Kept) (*boards.Board, error) {
	board, err := kept()
	if board == nil && err == nil {
		return nil, errorf(Missing, "The page of the board %q has not been looked at yet. Check it, or take a shot.", id)
	}
	return board, err
}

// Check implements Source.
func (Pages) Check(context.Context) (string, error) {
	return "an app's pages; look at one with --board ID", nil
}

// Editor implements Source.
func (Pages) Editor() (Editor, error) {
	return nil, errorf(ReadOnly, "This board is an app's own page, and is read-only here. Change the app: a finding's fix.css holds a proven fix.")
}
