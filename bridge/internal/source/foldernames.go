package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"boardshot/boards"
)

const (
	maxIDBytes = 1024
	maxLinks   = 16
	// A listing only helps to find a name, so it gives up on a huge tree, and reads only the start of a file.
	maxListedEntries = 20_000
	listedHeadBytes  = 16 << 10
)

var errOffLimits = errors.New("outside the folder, or hidden")

// ID implements Source. An id is a relative path in NFC.
func (*Folder) ID(given string) (string, error) {
	id := norm.NFC.String(given)
	var fault string
	switch extension := strings.ToLower(path.Ext(id)); {
	case !fs.ValidPath(id) || len(id) > maxIDBytes || strings.ContainsFunc(id, unicode.IsControl):
		fault = `give a path within the folder, such as plans/launch.canvas, with no ".." and no "/" in front`
	case slices.ContainsFunc(strings.Split(id, "/"), isHidden):
		fault = "files and folders whose names start with a dot are not read"
	case extension == ".excalidraw":
		fault = "it is an Excalidraw file, which Boardshot does not read"
	case extension == ".tldr":
		fault = "it is a tldraw file, which Boardshot does not read"
	case !hasBoardExtension(id):
		fault = "a board's file ends in .canvas or .json"
	default:
		return id, nil
	}
	return "", &boards.Error{Message: fmt.Sprintf("%.140q names no board: %s", given, fault)}
}

// Relative turns a path as an agent writes it, with "./" in front or from the machine's root, into one for ID.
func (f *Folder) Relative(given string) string {
	name := path.Clean(given)
	resolved, _ := filepath.EvalSymlinks(f.root.Name())
	for _, top := range []string{f.root.Name(), resolved} {
		if inside, ok := strings.CutPrefix(norm.NFC.String(name), norm.NFC.String(top)+"/"); ok && top != "" {
			return inside
		}
	}
	return name
}

func isHidden(part string) bool { return strings.HasPrefix(part, ".") }

// resolve spells a path as the disk does, and follows its links itself, so that none leads to a hidden name and a
// write replaces a link's target. Parts that do not exist stay as they are.
func (f *Folder) resolve(name string) (string, error) {
	found, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		part := rest[0]
		rest = rest[1:]
		switch {
		case part == "" || part == "." || part == ".." && found != ".":
			found = path.Join(found, part)
			continue
		case isHidden(part):
			return "", errOffLimits
		}
		next, info, err := f.lookUp(found, part)
		if err != nil && !isAbsent(err) {
			return "", err
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			found = next
			continue
		}
		target, err := f.root.Readlink(next)
		if links++; err != nil || path.IsAbs(target) || links > maxLinks {
			return "", errOffLimits
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return found, nil
}

// lookUp finds a name however its accents are composed: a Mac writes them apart.
func (f *Folder) lookUp(parent, part string) (string, fs.FileInfo, error) {
	name := path.Join(parent, part)
	info, err := f.root.Lstat(name)
	if !isAbsent(err) {
		return name, info, err
	}
	entries, _ := fs.ReadDir(f.root.FS(), parent) // what cannot be listed has no other spelling to offer
	for _, entry := range entries {
		if norm.NFC.String(entry.Name()) == norm.NFC.String(part) {
			name = path.Join(parent, entry.Name())
			info, err = f.root.Lstat(name)
			break
		}
	}
	return name, info, err
}

// List returns the ids of the folder's boards, those nearest the top first, and whether it saw all of the folder.
func (f *Folder) List(ctx context.Context) (ids []string, whole bool) {
	boardList := regexp.MustCompile(`(?i)"(elements|nodes)"\s*:\s*\[`)
	seen := 0
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		entries, _ := fs.ReadDir(f.root.FS(), queue[0]) // a folder that cannot be listed has no boards to offer
		for _, entry := range entries {
			if seen++; seen > maxListedEntries || ctx.Err() != nil {
				return ids, false
			}
			name := path.Join(queue[0], entry.Name())
			if entry.IsDir() {
				if !isHidden(entry.Name()) && entry.Name() != "node_modules" {
					queue = append(queue, name)
				}
				continue
			}
			id, err := f.ID(name)
			if err != nil {
				continue
			}
			if name, err = f.resolve(name); err != nil {
				continue
			}
			head, err := f.readFile(name, listedHeadBytes)
			if text := decode(head); err == nil && (isCanvasName(id) || boardList.MatchString(text) && formatOf(text) != notABoard) {
				ids = append(ids, id)
			}
		}
	}
	return ids, true
}
