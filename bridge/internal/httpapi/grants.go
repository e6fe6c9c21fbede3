package httpapi

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/tokens"
)

func (a *api) mintSession(c echo.Context, caller service.Caller) error {
	var request service.MintRequest
	if err := readOptions(c, &request); err != nil {
		return err
	}
	session, view, err := a.Service.MintSession(c.Request().Context(), caller, request)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{
		"id": session.ID, "token": session.Token, "expiresAt": session.ExpiresAt,
		"viewId": view.ID, "viewUrl": a.viewURL(c, request.Board, view),
	})
}

func (a *api) mintView(c echo.Context, caller service.Caller) error {
	var request service.MintRequest
	if err := readOptions(c, &request); err != nil {
		return err
	}
	view, err := a.Service.MintView(c.Request().Context(), caller, request)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": view.ID, "url": a.viewURL(c, request.Board, view), "expiresAt": view.ExpiresAt})
}

func (a *api) viewURL(c echo.Context, board string, view service.Minted) string {
	return a.link(c, "/view/"+url.PathEscape(board)+"?token="+view.Token)
}

func (a *api) revoke(kind tokens.Kind) guardedHandler {
	return func(c echo.Context, caller service.Caller) error {
		if err := a.Service.Revoke(c.Request().Context(), caller, kind, c.Param("id")); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	}
}
