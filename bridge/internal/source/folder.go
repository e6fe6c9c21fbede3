package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tidwall/gjson"

	"boardshot/boards"
	"boardshot/bridge/attach"
	"boardshot/bridge/internal/memo"
)

// Folder holds boards as files. Every access goes through an os.Root, so none can leave it.
type Folder struct {
	root     *os.Root
	readings *memo.Cache[reading]
}

// OpenFolder opens a folder that exists.
func OpenFolder(dir string) (*Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(absolute)
	if err != nil {
		return nil, fmt.Errorf("--dir must name a folder that can be read: %w", err)
	}
	return &Folder{root, newReadings()}, nil
}

// Read implements Source.
func (f *Folder) Read(_ context.Context, id string, _ Kept) (*boards.Board, error) {
	file, err := f.open(id)
	return file.board, err
}

// External implements Source.
func (*Folder) External() bool { return true }

// Place implements Source.
func (f *Folder) Place(id string) attach.Place {
	return attach.Place{Folder: f.root, Path: id, Hidden: func(name string) bool {
		_, err := f.resolve(name)
		return err != nil
	}}
}

// Editor implements Source.
func (f *Folder) Editor() (Editor, error) { return f, nil }

// Translate implements Source.
func (*Folder) Translate(*boards.Board, []boards.Op) []boards.Op { return nil }

// Check implements Source.
func (f *Folder) Check(ctx context.Context) (string, error) {
	if _, err := fs.ReadDir(f.root.FS(), "."); err != nil {
		return "", fmt.Errorf("the folder %s cannot be listed: %w", f.root.Name(), err)
	}
	ids, whole := f.List(ctx)
	if !whole {
		return fmt.Sprintf("the folder %s, boards: %d or more", f.root.Name(), len(ids)), nil
	}
	return fmt.Sprintf("the folder %s, boards: %d", f.root.Name(), len(ids)), nil
}

// Close implements Source.
func (f *Folder) Close() error { return f.root.Close() }

// boardFile is a board as it lies on the disk.
type boardFile struct {
	// name is spelt as on the disk, and passes through no link.
	name  string
	data  []byte
	board *boards.Board
}

// open returns the file's name even if it cannot be read.
func (f *Folder) open(id string) (file boardFile, err error) {
	if _, err := f.ID(id); err != nil {
		return file, errorf(Missing, "%v.", err)
	}
	if file.name, err = f.resolve(id); err != nil {
		return file, explainFile(id, err)
	}
	if !hasBoardExtension(file.name) {
		return file, noBoardFile(id)
	}
	if file.data, err = f.readFile(file.name, boards.MaxBytes+1); err != nil {
		return file, explainFile(id, err)
	}
	sum := sha256.Sum256(file.data)
	if known, ok := f.readings.Get(id); ok && known.sum == sum {
		file.board = known.board
	} else if file.board, err = parseFile(id, file.data); err == nil {
		f.readings.Put(id, reading{sum: sum, board: file.board}, len(file.data))
	}
	return file, err
}

func parseFile(id string, data []byte) (*boards.Board, error) {
	board, err := boards.Parse(data)
	text := strings.TrimSpace(decode(data))
	// Obsidian leaves a new canvas blank, or as {}.
	fresh := isCanvasName(id) && board != nil && len(gjson.Parse(text).Map()) == 0
	bad, failed := errors.AsType[*boards.Error](err)
	switch {
	case failed && bad.Limit:
		return nil, errorf(TooLarge, "%q: %v.", id, bad)
	case failed && (strings.HasPrefix(text, "{") || !gjson.Valid(text)):
		return nil, errorf(Unreadable, "%q: %v.", id, bad)
	case err != nil, formatOf(text) == notABoard && !fresh:
		return nil, noBoardFile(id)
	}
	return board, nil
}

// readFile opens nothing but a regular file, and does not wait on a pipe.
func (f *Folder) readFile(name string, limit int64) ([]byte, error) {
	file, err := f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	return io.ReadAll(io.LimitReader(file, limit))
}

var errIrregular = errors.New("not a regular file")

// explainFile never repeats the system's error, which may hold a path of the machine.
func explainFile(id string, err error) error {
	switch {
	case isAbsent(err):
		return errorf(Missing, "The folder has no file %q.", id)
	case errors.Is(err, errOffLimits):
		return errorf(Missing, "%q is behind a link that is absolute or circular, or leads out of the folder or to a hidden name. Put the file itself there.", id)
	case errors.Is(err, errIrregular):
		return errorf(Missing, "%q is a folder, a pipe or a device, not a board file.", id)
	case errors.Is(err, fs.ErrPermission):
		return errorf(Unreadable, "%q may not be read. Give Boardshot's user permission to read it.", id)
	}
	return errorf(Failed, "%q cannot be read from the disk. Try again.", id)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG)
}

func noBoardFile(id string) error {
	return errorf(Missing, `%q is no board: it has no "elements" list, and no "nodes" as JSON Canvas has.`, id)
}

func isCanvasName(name string) bool { return strings.EqualFold(path.Ext(name), ".canvas") }

func hasBoardExtension(name string) bool {
	return isCanvasName(name) || strings.EqualFold(path.Ext(name), ".json")
}
