package source

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"syscall"

	"boardshot/boards"
)

// Apply implements Editor. It changes no byte of the file but what the ops set.
func (f *Folder) Apply(id string, base *boards.Board, ops []boards.Op) (Draft, error) {
	file, err := f.open(id)
	if err != nil {
		return Draft{}, err
	}
	if file.board.Digest() != base.Digest() {
		return Draft{}, changedMeanwhile(id)
	}
	content, err := boards.Rewrite(file.data, ops)
	if err != nil {
		return Draft{}, err
	}
	return f.draft(id, content, func() error { return f.overwrite(id, file, content) })
}

// Replace implements Editor. It makes a new file, or keeps the format of the board that is there.
func (f *Folder) Replace(id string, base *boards.Board, document []byte) (Draft, error) {
	file, unread := f.open(id)
	wanted, isNew := formatOf(decode(file.data)), false
	if unread != nil {
		if _, err := f.root.Lstat(file.name); !hasBoardExtension(file.name) || !isAbsent(err) {
			return Draft{}, unread
		}
		isNew = true
	} else if base == nil || file.board.Digest() != base.Digest() {
		return Draft{}, changedMeanwhile(id)
	}
	if wanted == notABoard && isCanvasName(id) {
		wanted = jsonCanvas
	}
	content, err := inFormat(document, wanted)
	if err != nil {
		return Draft{}, err
	}
	if isNew {
		return f.draft(id, content, func() error { return f.create(id, file.name, content) })
	}
	return f.draft(id, content, func() error { return f.overwrite(id, file, content) })
}

// inFormat leaves a document as it was sent if that will do. With notABoard, either format will.
func inFormat(document []byte, wanted format) ([]byte, error) {
	board, err := boards.Parse(document)
	switch sent := formatOf(decode(document)); {
	case err != nil:
		return nil, err
	case sent != notABoard && (sent == wanted || wanted == notABoard) && board.Version == 0:
		return document, nil
	case wanted == jsonCanvas:
		return board.WithVersion(0).JSONCanvas()
	}
	compact, err := board.WithVersion(0).MarshalJSON()
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, append(compact, '\n'), "", "  ")
	return indented.Bytes(), err
}

func (f *Folder) draft(id string, content []byte, commit func() error) (Draft, error) {
	board, err := parseFile(id, content)
	return Draft{board, commit}, err
}

// overwrite swaps a file's content in one step, unless it is no longer what was read.
func (f *Folder) overwrite(id string, file boardFile, content []byte) error {
	info, err := f.root.Stat(file.name)
	switch {
	case err != nil:
		return changedMeanwhile(id)
	case info.Mode()&0o222 == 0: // a rename would not ask
		return errorf(ReadOnly, "%q is read-only on the disk. Nothing was changed.", id)
	}
	return f.withDraftFile(id, file.name, content, info, func(draft string) error {
		if now, err := f.readFile(file.name, boards.MaxBytes+1); err != nil || !bytes.Equal(now, file.data) {
			return fs.ErrExist
		}
		return f.root.Rename(draft, file.name)
	})
}

// create links the file into place, which unlike a rename fails if another has come there.
func (f *Folder) create(id, name string, content []byte) error {
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return unwritable(id, err)
	}
	return f.withDraftFile(id, name, content, nil, func(draft string) error { return f.root.Link(draft, name) })
}

// withDraftFile writes content beside name, with the mode and owner of like if there is one, and has it put in place.
func (f *Folder) withDraftFile(id, name string, content []byte, like fs.FileInfo, place func(draft string) error) error {
	draft, mode := path.Join(path.Dir(name), ".boardshot-"+rand.Text()), fs.FileMode(0o666)
	if like != nil {
		mode = 0o600
	}
	file, err := f.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return unwritable(id, err)
	}
	defer func() { _ = f.root.Remove(draft) }()
	_, err = file.Write(content)
	if like != nil {
		if owner, ok := like.Sys().(*syscall.Stat_t); ok && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
			_ = file.Chown(-1, int(owner.Gid)) // only root may give a file away, but a member may keep its group
		}
		err = errors.Join(err, file.Chmod(like.Mode()))
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = place(draft)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return changedMeanwhile(id)
	case err != nil:
		return unwritable(id, err)
	}
	return nil
}

func changedMeanwhile(id string) error {
	return errorf(Conflict, "%q changed on the disk meanwhile. Nothing was written: read it again, then retry.", id)
}

func unwritable(id string, err error) error {
	cause, _ := errors.AsType[syscall.Errno](err)
	if errors.Is(err, fs.ErrPermission) || cause == syscall.EROFS {
		return errorf(ReadOnly, "%q cannot be written (%v). Give Boardshot's user permission to write in its folder.", id, cause)
	}
	return errorf(Failed, "%q cannot be written (%v). Nothing was changed.", id, cause)
}
