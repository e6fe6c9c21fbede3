package httpapi

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
)

func (a *api) listNotes(c echo.Context, caller service.Caller) error {
	notes, err := a.Service.Notes(c.Request().Context(), caller)
	if err != nil {
		return err
	}
	for i, note := range notes {
		notes[i] = a.linked(c, caller, note)
	}
	return c.JSON(http.StatusOK, echo.Map{"notes": notes})
}

// oneNote answers with the note that a handler returns.
func (a *api) oneNote(status int, handle func(echo.Context, service.Caller) (service.Note, error)) guardedHandler {
	return func(c echo.Context, caller service.Caller) error {
		note, err := handle(c, caller)
		if err != nil {
			return err
		}
		return c.JSON(status, a.linked(c, caller, note))
	}
}

func (a *api) addNote(c echo.Context, caller service.Caller) (service.Note, error) {
	var request service.NoteRequest
	if err := readOptions(c, &request); err != nil {
		return service.Note{}, err
	}
	return a.Service.AddNote(c.Request().Context(), caller, request)
}

func (a *api) getNote(c echo.Context, caller service.Caller) (service.Note, error) {
	return a.Service.Note(c.Request().Context(), caller, c.Param("id"))
}

func (a *api) reply(c echo.Context, caller service.Caller) (service.Note, error) {
	var request struct {
		Text string `json:"text"`
	}
	if err := readOptions(c, &request); err != nil {
		return service.Note{}, err
	}
	return a.Service.Reply(c.Request().Context(), caller, c.Param("id"), request.Text)
}

func (a *api) resolve(c echo.Context, caller service.Caller) (service.Note, error) {
	var request struct {
		Resolved *bool `json:"resolved"`
	}
	if err := readOptions(c, &request); err != nil {
		return service.Note{}, err
	}
	if request.Resolved == nil {
		return service.Note{}, service.Errorf(service.Invalid, `resolved is missing. Send {"resolved":true}, or false to open the note again.`)
	}
	return a.Service.Resolve(c.Request().Context(), caller, c.Param("id"), *request.Resolved)
}

func (a *api) closeUp(c echo.Context, caller service.Caller) error {
	image, mediaType, err := a.Service.CloseUp(c.Request().Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, mediaType, image)
}

func (a *api) linked(c echo.Context, caller service.Caller, note service.Note) service.Note {
	if note.HasCloseUp {
		note.CloseUpURL = a.imageLink(c, caller, "notes", note.ID)
	}
	return note
}
