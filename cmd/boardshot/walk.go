package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// listing is what the arguments of `check` stand for.
type listing struct {
	subjects []subject
	// skipped counts the .json files in folders that are no boards.
	skipped   int
	hasFolder bool
}

func listSubjects(ctx context.Context, arguments []string) listing {
	var list listing
	inputTaken := false
	for _, argument := range arguments {
		switch info, err := os.Stat(argument); {
		case argument == "-" && inputTaken:
			list.subjects = append(list.subjects, refused{argument, errors.New("standard input can be read only once")})
		case argument != "-" && err == nil && info.IsDir():
			list.addFolder(ctx, argument)
		default:
			inputTaken = inputTaken || argument == "-"
			list.subjects = append(list.subjects, subjectOf(argument))
		}
	}
	return list
}

// addFolder lists the boards in and below a folder, by name.
func (l *listing) addFolder(ctx context.Context, folder string) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		l.subjects = append(l.subjects, refused{folder, withoutPath(err)})
		return
	}
	defer root.Close()
	before := len(l.subjects)
	l.walk(ctx, root, ".")
	if len(l.subjects) == before {
		l.subjects = append(l.subjects, refused{folder, errors.New(
			"this folder holds no boards: no .canvas file, and no .json file with elements (dot-folders and node_modules are not searched)")})
	} else {
		l.hasFolder = true
	}
}

func (l *listing) walk(ctx context.Context, root *os.Root, within string) {
	entries, err := os.ReadDir(filepath.Join(root.Name(), within))
	if err != nil {
		l.subjects = append(l.subjects, refused{filepath.Join(root.Name(), within), withoutPath(err)})
	}
	for _, entry := range entries {
		name := filepath.Join(within, entry.Name())
		switch {
		case ctx.Err() != nil:
			return
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
		case entry.IsDir():
			l.walk(ctx, root, name)
		case hasExtension(name, ".canvas") || hasExtension(name, ".json"):
			l.addFile(root, name)
		}
	}
}

func (l *listing) addFile(root *os.Root, name string) {
	path := filepath.Join(root.Name(), name)
	var next subject = boardFile{path: path, foundIn: root.Name()}
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		if !hasExtension(name, ".canvas") {
			l.skipped++
			return
		}
		next = refused{path, errors.New("it is no regular file in this folder; to follow a link that leaves the folder, name it outright")}
	} else if hasExtension(name, ".json") {
		// One that cannot be read may be a board, so it stays, to be reported.
		if data, err := readBoardBytes(path); err == nil && !resemblesBoard(data) {
			l.skipped++
			return
		}
	}
	l.subjects = append(l.subjects, next)
}

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

func withoutPath(err error) error {
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return failure.Err
	}
	return err
}
