package service

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"boardshot/boards"
	"boardshot/bridge/attach"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
)

// Asset is an uploaded picture.
type Asset struct {
	// Src is what an element of the same board shows it by.
	Src       string `json:"src"`
	MediaType string `json:"mediaType"`
}

// Upload keeps a picture for the caller's board, which need not exist yet.
func (s *Service) Upload(ctx context.Context, c Caller, data []byte) (Asset, error) {
	if err := c.May(UploadPicture); err != nil {
		return Asset{}, err
	}
	mediaType, err := attach.Sniff(data)
	if err != nil {
		return Asset{}, err
	}
	file := boards.NewAttachment(mediaType, data)
	return Asset{"asset:" + file.Name, mediaType}, s.store.AddUpload(ctx, c.board, file, time.Now())
}

// Picture returns an upload of the caller's board, or a picture that one of its versions shows.
func (s *Service) Picture(ctx context.Context, c Caller, name string) (*boards.Attachment, error) {
	if err := c.May(SeePicture); err != nil {
		return nil, err
	}
	if c.onlyPicture != "" && c.onlyPicture != name {
		return nil, Errorf(Forbidden, "This token is for one other picture alone.")
	}
	file, err := s.store.File(ctx, c.board, strings.TrimPrefix(name, "asset:"))
	if errors.Is(err, store.ErrNotFound) || err == nil && !file.IsPicture() {
		return nil, Errorf(NotFound, "This board has no such picture. Upload it again.")
	}
	return file, err
}

// attach follows a board's references. Our own failure is an error: as a refusal it would make a false version.
func (s *Service) attach(ctx context.Context, id string, board *boards.Board) (*boards.Board, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	place := s.source.Place(id)
	place.Upload = func(ctx context.Context, name string) (*boards.Attachment, error) {
		file, err := s.uploaded(ctx, id, name)
		if err != nil {
			fail(err)
		}
		return file, err
	}
	return s.resolver.Attach(ctx, board, place), context.Cause(ctx)
}

func (s *Service) uploaded(ctx context.Context, board, name string) (*boards.Attachment, error) {
	if found, err := s.store.HasUpload(ctx, board, name); !found {
		return nil, err
	}
	if file, ok := s.uploads.Get(name); ok {
		return file, nil
	}
	file, err := s.store.File(ctx, board, name)
	if err != nil {
		return nil, err
	}
	s.uploads.Put(name, file, len(file.Data))
	return file, nil
}

// attachToDraft lets a preview show what only the draft refers to. That takes edit access, or a reader of one board
// could look at any file in its folder.
func (s *Service) attachToDraft(ctx context.Context, c Caller, base, draft *boards.Board) (*boards.Board, error) {
	if c.May(EditBoard) != nil {
		return draft, nil //nolint:nilerr // it keeps the attachments of its base
	}
	draft, err := s.attach(ctx, c.board, draft)
	shown := base.Attachments()
	for reference, file := range draft.Attachments() {
		if was := shown[reference]; err == nil && file.IsPicture() && (was == nil || was.Name != file.Name) {
			err = s.store.AddFile(ctx, c.board, file)
		}
	}
	return draft, err
}

// pictureAddress says where a page at /render/{board} or /view/{board} finds a picture.
// The admin token never goes into a page; each picture gets a token of its own instead.
func (s *Service) pictureAddress(c Caller) func(*boards.Attachment) string {
	return func(file *boards.Attachment) string {
		token := c.token
		if c.kind == tokens.Admin {
			token = s.keys.SignPicture(c.board, file.Name)
		}
		return "../v1/boards/" + url.PathEscape(c.board) + "/assets/" + file.Name + "?token=" + url.QueryEscape(token)
	}
}
