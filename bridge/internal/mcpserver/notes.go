package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/bridge/internal/options"
	"boardshot/bridge/internal/service"
)

const (
	maxListedNotes = 20
	excerptChars   = 80
	// maxThreadChars bounds what is shown of a note's newest replies.
	maxThreadChars = 6000
)

func (t toolCall) note(ctx context.Context) (*mcp.CallToolResult, error) {
	var request service.NoteRequest
	var thread struct {
		Note     string `json:"note"`
		Resolved *bool  `json:"resolved"`
	}
	if err := options.Decode(t.arguments, &request, &thread); err != nil {
		return nil, err
	}
	switch {
	case thread.Note != "":
		return t.continueThread(ctx, thread.Note, request.Text, thread.Resolved)
	case thread.Resolved != nil && *thread.Resolved:
		return nil, service.Errorf(service.Invalid, "resolved needs note, the id of the note to resolve.")
	case request == service.NoteRequest{}:
		notes, err := t.service.Notes(ctx, t.caller)
		return textResult(notesText(notes)), err
	}
	note, err := t.service.AddNote(ctx, t.caller, request)
	if err != nil {
		return nil, err
	}
	text := "Saved " + noteHead(note) + ". People see it in the viewer; answers come with your later results."
	if t.unwatched {
		text = "Saved " + noteHead(note) + ". No viewer runs here, so people see only a sticky: tell the user yourself."
	}
	if note.Sticky != "" {
		text += " It is also on the board as " + note.Sticky + ", so the board has a new version: check it before you edit."
	} else if note.StickyError != "" {
		text += " Its sticky was not placed: " + note.StickyError
	}
	return textResult(text), nil
}

func (t toolCall) continueThread(ctx context.Context, id, reply string, resolved *bool) (*mcp.CallToolResult, error) {
	note, err := t.service.Note(ctx, t.caller, id)
	if err == nil && reply != "" {
		note, err = t.service.Reply(ctx, t.caller, id, reply)
	}
	if err == nil && resolved != nil {
		note, err = t.service.Resolve(ctx, t.caller, id, *resolved)
	}
	if err != nil {
		return nil, err
	}
	if reply != "" || resolved != nil {
		return textResult("Updated " + noteHead(note) + "."), nil
	}
	var replies string
	for i, r := range slices.Backward(note.Replies) {
		if chars(replies) > maxThreadChars {
			replies = fmt.Sprintf("\n(%d earlier replies)", i+1) + replies
			break
		}
		replies = fmt.Sprintf("\n%s: %q", r.Author, r.Text) + replies
	}
	return textResult(fmt.Sprintf("%s\n%s: %q%s", noteHead(note), note.Author, note.Text, replies)), nil
}

func notesText(notes []service.Note) string {
	if len(notes) == 0 {
		return "This board has no notes. Give text to leave one."
	}
	shown := notes[max(0, len(notes)-maxListedNotes):]
	lines := []string{fmt.Sprintf("The newest %d of %d notes. Give note alone to read one in full.", len(shown), len(notes))}
	for _, note := range shown {
		lines = append(lines, fmt.Sprintf("%s. %s: %s", noteHead(note), note.Author, excerpt(note.Text)))
	}
	return strings.Join(lines, "\n")
}

func noteHead(note service.Note) string {
	head := "note " + note.ID + onElement(cmp.Or(note.Finding, note.Element)) + fmt.Sprintf(" at version %d", note.Version)
	switch {
	case note.Fault == nil:
	case note.Fault.State == "gone":
		head += fmt.Sprintf(", fault gone in version %d", note.Fault.Version)
	case note.Fault.State == "stands":
		head += ", fault stands"
	default:
		head += ", being checked"
	}
	if len(note.Replies) > 0 {
		head += fmt.Sprintf(", replies: %d", len(note.Replies))
	}
	if note.Resolved {
		head += ", resolved"
	}
	return head
}

// addAnswers ends a result's text with what people said. Their words are quoted, so they cannot pass for ours.
func addAnswers(result *mcp.CallToolResult, answers []service.Answer) *mcp.CallToolResult {
	text, _ := result.Content[0].(*mcp.TextContent)
	for _, a := range answers {
		who := map[string]string{"person": "A person", "app": "The app"}[a.Author]
		note := "note " + a.Note + onElement(a.Element)
		switch a.Did {
		case "wrote":
			text.Text += fmt.Sprintf("\n%s wrote %s: %q", who, note, a.Text)
		case "replied":
			text.Text += fmt.Sprintf("\n%s replied to %s (%s): %q", who, note, excerpt(a.About), a.Text)
		default:
			text.Text += fmt.Sprintf("\n%s %s %s (%s).", who, a.Did, note, excerpt(a.About))
		}
	}
	return result
}

func onElement(id string) string {
	if id == "" {
		return ""
	}
	return " on " + showID(id)
}

func excerpt(text string) string { return strconv.Quote(cut(oneLine(text), excerptChars)) }
