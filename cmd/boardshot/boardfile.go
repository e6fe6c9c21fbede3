package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"boardshot/boards"
	"boardshot/shots"
)

// readSubject loads a board file, or standard input for "-". Its errors leave the path for the caller to add.
func readSubject(ctx context.Context, path string) (shots.Subject, error) {
	data, err := readBoardFile(ctx, path)
	if err != nil {
		return shots.Subject{}, err
	}
	return parseSubject(path, data)
}

func parseSubject(path string, data []byte) (shots.Subject, error) {
	board, err := boards.Parse(data)
	return shots.Subject{Name: path, Board: board}, err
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
		var failure *fs.PathError
		if errors.As(err, &failure) {
			err = failure.Err
		}
		return nil, badInput(err)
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
