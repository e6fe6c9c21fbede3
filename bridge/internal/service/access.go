package service

import (
	"context"
	"errors"
	"time"

	"boardshot/boards"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

// Caller is an accepted token together with the one board that its call is about. No use case takes a board's id
// beside it, so none can reach another board. The zero Caller may do nothing.
type Caller struct {
	kind   tokens.Kind
	access tokens.Access
	board  string
	grant  store.Grant
	token  string
	// onlyPicture is all that a picture token opens.
	onlyPicture string
	// readOnly says why no token can change this sidecar's boards, if so.
	readOnly error
}

// Board returns the id of the board that the call is about, if any.
func (c Caller) Board() string { return c.board }

// Kind returns the kind of the caller's token.
func (c Caller) Kind() tokens.Kind { return c.kind }

func (c Caller) subject(board *boards.Board) shots.Subject {
	return shots.Subject{Name: c.board, Board: board, Client: c.grant.ID}
}

// Action is something that not every token may do.
type Action string

// The actions, worded to follow "cannot".
const (
	RenderBoard   Action = "open the render route"
	SeePicture    Action = "see a board's pictures"
	UploadPicture Action = "upload a picture"
	ReadBoard     Action = "read, check or note a board"
	TakeShot      Action = "take a shot"
	EditBoard     Action = "change a board"
	DeleteBoard   Action = "delete a board"
	MintToken     Action = "mint a token"
	ReadMetrics   Action = "read the metrics"
	RevokeToken   Action = "revoke a token"
	UseTools      Action = "use the MCP tools"
)

// May returns nil if the caller may do this. Every use case asks for itself; an adapter may ask earlier, to spare
// reading a body.
func (c Caller) May(action Action) error {
	admin, session, view := c.kind == tokens.Admin, c.kind == tokens.Session, c.kind == tokens.View
	var allowed bool
	var needs string
	switch action {
	case RenderBoard:
		allowed, needs = admin || session || view || c.kind == tokens.Render, "a token for this board"
	case SeePicture:
		allowed, needs = c.kind != "", "a token for this board"
	case ReadBoard, RevokeToken:
		allowed, needs = admin || session || view, "a session, view or admin token"
	case TakeShot:
		allowed, needs = admin || session, "a session or admin token"
	case EditBoard, UploadPicture:
		allowed, needs = admin || c.access == tokens.Edit, `a token minted with "access":"edit"`
	case DeleteBoard, MintToken, ReadMetrics:
		allowed, needs = admin, "the admin token"
	case UseTools:
		allowed, needs = session, "a session token, from `boardshot run` or POST /v1/sessions"
	}
	if !allowed {
		return Errorf(Forbidden, "This %s token cannot %s: that needs %s.", c.kind, action, needs)
	}
	if action == EditBoard {
		return c.readOnly
	}
	return nil
}

// Authenticate accepts a token for a call about board. With an empty board the call is about the token's own.
func (s *Service) Authenticate(ctx context.Context, token, board string) (Caller, error) {
	caller, err := s.identify(ctx, token, board)
	if err != nil {
		return Caller{}, err
	}
	caller.token = token
	_, caller.readOnly = s.source.Editor()
	return caller, nil
}

func (s *Service) identify(ctx context.Context, token, board string) (Caller, error) {
	id, malformed := s.source.ID(board)
	if malformed == nil {
		board = id
	}
	switch {
	case token == "":
		return Caller{}, Errorf(Unauthorized, "No token. Send one as \"Authorization: Bearer TOKEN\".")
	case s.keys.IsAdmin(token):
		if board == "" {
			return Caller{kind: tokens.Admin}, nil
		}
		return Caller{kind: tokens.Admin, board: board}, malformed
	case board != "" && !s.noRenderTokens && s.keys.IsRender(token, board):
		return Caller{kind: tokens.Render, board: board}, malformed
	}
	if name := s.keys.PictureOf(token, board); name != "" {
		return Caller{kind: tokens.Picture, board: board, onlyPicture: name}, nil
	}

	claims, err := s.keys.Verify(token, time.Now())
	switch {
	case errors.Is(err, tokens.ErrExpired):
		return Caller{}, &Error{Code: Forbidden, Ending: Expired, Message: "This token has expired. Ask for a new one."}
	case err != nil:
		return Caller{}, Errorf(Forbidden, "This token is not valid here. Check that it is whole and meant for this sidecar and board.")
	case board != "" && board != claims.Board:
		return Caller{}, Errorf(Forbidden, "This token is for the board %q alone.", claims.Board)
	}
	grant, err := s.liveGrant(ctx, claims.ID)
	if err != nil {
		return Caller{}, err
	}
	return Caller{kind: claims.Kind, access: claims.Access, board: claims.Board, grant: grant}, nil
}

// liveGrant asks the store every time, so a revocation holds at once and in every process.
func (s *Service) liveGrant(ctx context.Context, id string) (store.Grant, error) {
	grant, err := s.store.Grant(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return grant, Errorf(Forbidden, "This sidecar has no record of this token. Ask for a new one.")
	case err == nil && grant.Revoked:
		return grant, &Error{Code: Forbidden, Ending: Revoked, Message: "This token was revoked. Ask for a new one."}
	}
	return grant, err
}

// maySeeEarlier guards a version that is no longer current: what was taken off a board before an agent came stays off.
func (s *Service) maySeeEarlier(ctx context.Context, c Caller, version int) error {
	if c.kind == tokens.Session && version < c.grant.FirstVersion {
		return Errorf(Forbidden, "This session sees the board from version %d on.", c.grant.FirstVersion)
	}
	if c.kind == tokens.View {
		shown, err := s.store.HasShot(ctx, c.board, version)
		if err == nil && !shown {
			return Errorf(Forbidden, "A view token sees an earlier version only if a kept shot shows it.")
		}
		return err
	}
	return nil
}

func (c Caller) maySeeShot(shot store.Shot) error {
	if c.kind == tokens.Session && shot.Session != c.grant.ID &&
		(shot.CreatedAt.Before(c.grant.CreatedAt) || shot.Revision.Version < c.grant.FirstVersion) {
		return Errorf(Forbidden, "This shot is older than this session.")
	}
	return nil
}

// maySeeCloseUp keeps a note's picture from showing a session what was taken off the board before it came.
func (c Caller) maySeeCloseUp(note store.Note) error {
	if c.kind == tokens.Session && note.Version < c.grant.FirstVersion {
		return Errorf(Forbidden, "This note's picture is older than this session.")
	}
	return nil
}

func (c Caller) mayRevoke(kind tokens.Kind, id string) error {
	if err := c.May(RevokeToken); err != nil {
		return err
	}
	if c.kind != tokens.Admin && (c.kind != kind || c.grant.ID != id) {
		return Errorf(Forbidden, "A %s token can revoke only itself.", c.kind)
	}
	return nil
}
