package httpapi

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
	"boardshot/render"
)

func (a *api) view(c echo.Context, caller service.Caller) error {
	view, err := a.Service.Stage(c.Request().Context(), caller, 0)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := a.Renderer.ViewerPage(&page, caller.Board(), view, caller.May(service.EditBoard) == nil); err != nil {
		return err
	}
	return c.HTMLBlob(http.StatusOK, page.Bytes())
}

// forPeople sets the viewer's policy, and tells of a failure in a page.
func (a *api) forPeople(next echo.HandlerFunc) echo.HandlerFunc {
	policy := render.ContentSecurityPolicy + "; script-src 'self'; connect-src 'self'; frame-ancestors " +
		cmp.Or(strings.Join(a.FrameAncestors, " "), "'none'")
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderContentSecurityPolicy, policy)
		err := next(c)
		if err == nil || c.Response().Committed || errors.Is(err, echo.ErrNotFound) {
			return err
		}
		explained := a.Service.Refuse(c.Request().Context(), err)
		if explained.Code == service.Unauthorized {
			c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		}
		heading, message := inPlainWords(explained)
		var page bytes.Buffer
		if err := a.Renderer.EndedPage(&page, heading, message); err != nil {
			return err
		}
		return c.HTMLBlob(statusOf(explained.Code), page.Bytes())
	}
}

func inPlainWords(err *service.Error) (heading, message string) {
	const askAgain = "Ask whoever sent it for a new one."
	switch {
	case err.Ending == service.Expired:
		return "This link has expired", askAgain
	case err.Ending == service.Revoked:
		return "This link was revoked", askAgain
	case err.Code == service.Unauthorized:
		return "This link is not whole", "Its token is missing. Copy all of the link, or ask for a new one."
	case err.Code == service.Forbidden:
		return "This link does not open this board", "Check that you copied all of it, or ask for a new one."
	case err.Code == service.NotFound:
		return "This board is not here", "It was deleted, or has not been made yet. Reload the page to look again."
	}
	return "The board cannot be shown", err.Message
}

func (a *api) stage(c echo.Context, caller service.Caller) error {
	since, err := positiveParam(c, "since")
	if err != nil {
		return err
	}
	view, err := a.Service.Stage(c.Request().Context(), caller, since)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, view)
}

func (a *api) preview(c echo.Context, caller service.Caller) error {
	patch, err := readBody(c, boards.MaxBytes)
	if err != nil {
		return err
	}
	view, err := a.Service.Preview(c.Request().Context(), caller, patch)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, view)
}
