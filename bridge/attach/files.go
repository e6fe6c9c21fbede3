package attach

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"boardshot/boards"
)

const (
	maxNoteBytes = 1 << 20
	// settling outlasts the coarsest file clock. Within it, a second write could leave the same time on a file.
	settling = 2 * time.Second
)

// files reads pictures and notes from folders.
type files struct {
	cache *cache
	now   func() time.Time
}

func (f *files) load(place Place, reference string, fromVaultRoot bool) *boards.Attachment {
	if place.Folder == nil {
		return refuse("%s is a file, and this board is in no folder; upload it, or serve the board with --dir", quote(path.Base(reference)))
	}
	name, info, err := locate(place, reference, fromVaultRoot)
	if err != nil {
		return whyUnreadable(reference, err)
	}
	if place.Hidden != nil && place.Hidden(name) {
		return refuse("%s is hidden or behind a link that leaves the folder; put the file among the folder's visible ones", quote(reference))
	}
	key := place.Folder.Name() + "\x00" + name
	kept, found := f.cache.get(key)
	if found && unchanged(kept.file, info) {
		return kept.attachment
	}
	started := f.now()
	attachment, err := read(place.Folder, name, info)
	if err != nil {
		return whyUnreadable(reference, err)
	}
	if started.Sub(changedAt(info)) > settling {
		f.cache.put(key, entry{attachment: attachment, file: info})
	}
	return attachment
}

func unchanged(was, is fs.FileInfo) bool {
	return os.SameFile(was, is) && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime()) && changedAt(was).Equal(changedAt(is))
}

var (
	errOutside   = errors.New("outside the folder")
	errIrregular = errors.New("not a regular file")
)

// whyUnreadable never repeats the system's error, which may hold a path of the machine.
func whyUnreadable(reference string, err error) *boards.Attachment {
	switch {
	case errors.Is(err, errOutside):
		return refuse("its path leads outside the folder; move the file in and give a relative path, or name a wider folder with --dir")
	case errors.Is(err, errIrregular):
		return refuse("%s is a folder, a pipe or a device; name a file", quote(reference))
	case isMissing(err):
		return refuse("%s is not in the folder; correct the path, or add the file", quote(reference))
	case errors.Is(err, fs.ErrPermission):
		return refuse("%s may not be read; give Boardshot's user permission to read it", quote(reference))
	case errors.Is(err, syscall.ELOOP), !errors.As(err, new(syscall.Errno)): // os.Root has no error value for an escape
		return refuse("%s is behind a link that is absolute, circular or leads outside the folder; put the file itself there", quote(reference))
	}
	return refuse("%s cannot be read from the disk; look again", quote(reference))
}

// read opens nothing but a regular file, and does not wait on a pipe that has just taken its place.
func read(folder *os.Root, name string, info fs.FileInfo) (*boards.Attachment, error) {
	if !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	file, err := folder.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if opened, err := file.Stat(); err != nil || !opened.Mode().IsRegular() {
		return nil, errIrregular
	}
	extension := strings.ToLower(path.Ext(name))
	if extension == ".md" || extension == ".markdown" {
		return readNote(name, file, info.Size())
	}
	if !slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg"}, extension) {
		head := make([]byte, headBytes)
		count, err := file.ReadAt(head, 0)
		if err != nil && err != io.EOF {
			return nil, err
		}
		if head = head[:count]; rasterType(head) == "" && (extension != "" || !isSVG(head)) {
			return boards.NewAttachment("text/x-other", nil), nil
		}
	}
	if info.Size() > boards.MaxPictureBytes {
		return refuse("%s %s", quote(name), tooHeavy), nil
	}
	data, err := readUpTo(file, info.Size(), boards.MaxPictureBytes)
	if err != nil {
		return nil, err
	}
	return picture(name, data), nil
}

func readNote(name string, file io.Reader, size int64) (*boards.Attachment, error) {
	data, err := readUpTo(file, size, maxNoteBytes)
	if err != nil {
		return nil, err
	}
	if len(data) > maxNoteBytes {
		return refuse("%s is past the limit of 1 MiB for a note; split it", quote(name)), nil
	}
	text, err := io.ReadAll(asUTF8(data))
	return boards.NewAttachment("text/markdown", bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))), err
}

// readUpTo stops one byte past the limit. The expected size only spares copying.
func readUpTo(source io.Reader, expected, limit int64) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), limit)+bytes.MinRead+1))
	_, err := content.ReadFrom(io.LimitReader(source, limit+1))
	return content.Bytes(), err
}

// asUTF8 follows and drops a byte order mark.
func asUTF8(data []byte) io.Reader {
	return transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}
