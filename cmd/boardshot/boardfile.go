package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"boardshot/boards"
	"boardshot/shots"
)

// boardFile is a board on disk, or on standard input for "-".
type boardFile struct {
	path string
	// foundIn is the folder argument that led to it, if one did.
	foundIn string
}

func (f boardFile) name() string { return f.path }

func (f boardFile) check(ctx context.Context, s *studio) (*shots.Report, error) {
	board, err := f.load(ctx, s)
	if err != nil {
		return nil, err
	}
	return s.camera.Check(ctx, board)
}

func (f boardFile) shoot(ctx context.Context, s *studio, request shots.Request) (*shots.Result, error) {
	board, err := f.load(ctx, s)
	if err != nil {
		return nil, err
	}
	return s.camera.Shoot(ctx, board, request)
}

func (f boardFile) load(ctx context.Context, s *studio) (shots.Subject, error) {
	data, err := readBoardFile(ctx, f.path)
	if err != nil {
		return shots.Subject{}, err
	}
	return f.parse(ctx, s, data)
}

// parse reads data as the file's content, and attaches the pictures and notes that it refers to.
func (f boardFile) parse(ctx context.Context, s *studio, data []byte) (shots.Subject, error) {
	board, err := boards.Parse(data)
	if err != nil {
		return shots.Subject{}, err
	}
	if len(board.Elements) == 0 && !hasExtension(f.path, ".canvas") && isUnrelated(data) {
		return shots.Subject{}, badInput(errors.New(`this is no board: it has neither "elements" nor "nodes"`))
	}
	if len(board.References()) > 0 {
		place, err := f.openPlace(s.dir)
		if err != nil {
			return shots.Subject{}, badInput(fmt.Errorf("cannot open the folder of its pictures; name one with --dir: %w", err))
		}
		defer place.Folder.Close()
		board = s.resolver.Attach(ctx, board, place)
	}
	return shots.Subject{Name: f.path, Board: board}, nil
}

func readBoardFile(ctx context.Context, path string) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() { // a terminal or a pipe may never end, and Ctrl-C must still work
		var err error
		data, err = readBoardBytes(path)
		done <- err
	}()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, badInput(withoutPath(err))
	}
	return data, nil
}

// readBoardBytes stops one byte past the limit, which is enough for Parse to refuse it.
func readBoardBytes(path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, boards.MaxBytes+1))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, boards.MaxBytes+1))
}
