package service

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"boardshot/boards/geom"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
)

const (
	maxNoteChars      = 2000
	maxNotesPerToken  = 100
	maxRepliesPerNote = 100
	agentAuthor       = "agent"
)

// NoteRequest asks for a note.
type NoteRequest struct {
	Text    string `json:"text"`
	Shot    string `json:"shot"`
	Element string `json:"element"`
	Finding string `json:"finding"`
	// Sticky also leaves the words on the board.
	Sticky bool `json:"sticky"`
}

// Note is words tied to a version of a board, as one caller may see them.
type Note struct {
	ID        string    `json:"id"`
	Author    string    `json:"author"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"createdAt"`
	Element   string    `json:"element,omitempty"`
	Finding   string    `json:"finding,omitempty"`
	Shot      string    `json:"shot,omitempty"`
	Version   int       `json:"version"`
	Box       geom.Rect `json:"box,omitzero"`
	// HasCloseUp tells an adapter to fill in CloseUpURL.
	HasCloseUp bool   `json:"-"`
	CloseUpURL string `json:"closeUpUrl,omitempty"`
	// Link goes after any viewer link.
	Link     string  `json:"link"`
	Fault    *Fault  `json:"fault,omitempty"`
	Resolved bool    `json:"resolved"`
	Replies  []Reply `json:"replies"`
	Sticky   string  `json:"sticky,omitempty"`
	// StickyError says why a sticky that was asked for is missing.
	StickyError string `json:"stickyError,omitempty"`
}

// Reply is an answer to a note.
type Reply struct {
	Author    string    `json:"author"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"createdAt"`
}

// AddNote stores a note at once. Only a sticky waits for the browser, and the note stands without it.
func (s *Service) AddNote(ctx context.Context, c Caller, r NoteRequest) (Note, error) {
	current, err := s.evidence(ctx, c)
	if err != nil {
		return Note{}, err
	}
	if r.Sticky && c.readOnly != nil {
		return Note{}, Errorf(ReadOnly, `A sticky changes the board, which is read-only here. Leave the note without "sticky".`)
	}
	if r.Sticky && c.May(EditBoard) != nil {
		return Note{}, Errorf(Forbidden, `A sticky changes the board, which needs a token minted with "access":"edit". Leave the note without "sticky".`)
	}
	if err := checkWords(r.Text); err != nil {
		return Note{}, err
	}
	note, revision, err := s.cite(ctx, c, r, current)
	if err != nil {
		return Note{}, err
	}
	note.ID, note.Board, note.Version = newID(), c.board, revision.Version
	note.Grant, note.Author, note.Text, note.CreatedAt = c.grant.ID, c.author(), r.Text, time.Now()
	switch err := s.store.AddNote(ctx, note, revision.Digest, maxNotesPerToken); {
	case errors.Is(err, store.ErrFull):
		return Note{}, Errorf(OverLimit, "A %s has a limit of %d notes. Reply to one of them instead.", c.kind, maxNotesPerToken)
	case errors.Is(err, store.ErrNotFound):
		return Note{}, Errorf(NotFound, "What this note cites is no longer kept. Look at the board again.")
	case err != nil:
		return Note{}, err
	}
	s.watchers.wake(c.board)
	var stickyError string
	if r.Sticky {
		if err := s.addSticky(ctx, c, note); err != nil {
			stickyError = s.Explain(ctx, err).Message
		}
	}
	added, err := s.Note(ctx, c, note.ID)
	added.StickyError = stickyError
	return added, err
}

// Notes lists the board's notes, the oldest first. It never waits for the browser.
func (s *Service) Notes(ctx context.Context, c Caller) ([]Note, error) {
	return s.listNotes(ctx, c, "")
}

// Note returns one note.
func (s *Service) Note(ctx context.Context, c Caller, id string) (Note, error) {
	notes, err := s.listNotes(ctx, c, id)
	if err != nil {
		return Note{}, err
	}
	if id == "" || len(notes) == 0 {
		return Note{}, noNote()
	}
	return notes[0], nil
}

// Reply answers a note.
func (s *Service) Reply(ctx context.Context, c Caller, id, text string) (Note, error) {
	if err := c.May(ReadBoard); err != nil {
		return Note{}, err
	}
	if err := checkWords(text); err != nil {
		return Note{}, err
	}
	reply := store.Remark{Note: id, Author: c.author(), Text: text, CreatedAt: time.Now()}
	return s.afterRemark(ctx, c, id, s.store.AddReply(ctx, c.board, reply, maxRepliesPerNote))
}

// Resolve marks a note as dealt with, or as open again.
func (s *Service) Resolve(ctx context.Context, c Caller, id string, resolved bool) (Note, error) {
	if err := c.May(ReadBoard); err != nil {
		return Note{}, err
	}
	remark := store.Remark{Note: id, Author: c.author(), CreatedAt: time.Now()}
	return s.afterRemark(ctx, c, id, s.store.Resolve(ctx, c.board, remark, resolved))
}

func (s *Service) afterRemark(ctx context.Context, c Caller, id string, stored error) (Note, error) {
	switch {
	case errors.Is(stored, store.ErrFull):
		return Note{}, Errorf(OverLimit, "A note has a limit of %d replies. Start a new note.", maxRepliesPerNote)
	case errors.Is(stored, store.ErrNotFound):
		return Note{}, noNote()
	case stored != nil:
		return Note{}, stored
	}
	s.watchers.wake(c.board)
	return s.Note(ctx, c, id)
}

func (s *Service) listNotes(ctx context.Context, c Caller, id string) ([]Note, error) {
	current, err := s.evidence(ctx, c)
	if err != nil {
		return nil, err
	}
	kept, err := s.store.Notes(ctx, c.board, id)
	if err != nil {
		return nil, err
	}
	remarks, err := s.store.Replies(ctx, c.board, id)
	if err != nil {
		return nil, err
	}
	replies := map[string][]Reply{}
	for _, r := range remarks {
		replies[r.Note] = append(replies[r.Note], Reply{r.Author, r.Text, r.CreatedAt.UTC()})
	}
	notes := make([]Note, len(kept))
	for i, n := range kept {
		notes[i] = Note{
			ID: n.ID, Author: n.Author, Text: n.Text, CreatedAt: n.CreatedAt.UTC(), Shot: n.Shot, Version: n.Version,
			Element: n.Target.Element, Finding: n.Target.Finding, Box: n.Target.Box, Link: "#note=" + n.ID,
			HasCloseUp: (n.Target.Element != "" || n.Shot != "") && c.maySeeCloseUp(n) == nil,
			Fault:      faultOf(n, current.Revision.Version), Resolved: n.Resolved, Sticky: n.Sticky,
			Replies: append([]Reply{}, replies[n.ID]...),
		}
		if lags(n, current.Revision.Version) {
			s.followSoon(c.board)
		}
	}
	return notes, nil
}

func (c Caller) author() string {
	return map[tokens.Kind]string{tokens.Session: agentAuthor, tokens.View: "person", tokens.Admin: "app"}[c.kind]
}

func checkWords(text string) error {
	if strings.TrimSpace(text) == "" {
		return Errorf(Invalid, `text is missing. Say what you saw: {"text":"…"}.`)
	}
	if count := utf8.RuneCountInString(text); count > maxNoteChars {
		return Errorf(OverLimit, "text has %d characters, over the limit of 2,000. Shorten it.", count)
	}
	return nil
}

func noNote() error {
	return Errorf(NotFound, "This board has no note with this id. List its notes for their ids.")
}
