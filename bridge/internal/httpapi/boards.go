package httpapi

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
	"boardshot/render"
	"boardshot/shots"
)

func (a *api) putBoard(c echo.Context, caller service.Caller) error {
	document, err := readBody(c, boards.MaxBytes)
	if err != nil {
		return err
	}
	var expected func(service.Revision) bool
	if ifMatch := c.Request().Header.Values("If-Match"); len(ifMatch) > 0 {
		expected = func(r service.Revision) bool { return listed(ifMatch, r) }
	}
	revision, err := a.Service.PutBoard(c.Request().Context(), caller, document, expected)
	if err != nil {
		return err
	}
	return writeVersion(c, revision)
}

func (a *api) patchBoard(c echo.Context, caller service.Caller) error {
	patch, err := readBody(c, boards.MaxBytes)
	if err != nil {
		return err
	}
	revision, err := a.Service.PatchBoard(c.Request().Context(), caller, patch)
	if err != nil {
		return err
	}
	return writeVersion(c, revision)
}

func (a *api) getBoard(c echo.Context, caller service.Caller) error {
	version, err := positiveParam(c, "version")
	if err != nil {
		return err
	}
	encode, known := map[string]func(*boards.Board) ([]byte, error){
		"": (*boards.Board).MarshalJSON, "native": (*boards.Board).MarshalJSON, "jsoncanvas": (*boards.Board).JSONCanvas,
	}[strings.ToLower(c.QueryParam("format"))]
	if !known {
		return service.Errorf(service.Invalid, `format must be "native" or "jsoncanvas", not %.40q.`, c.QueryParam("format"))
	}
	snapshot, err := a.Service.Board(c.Request().Context(), caller, version)
	if err != nil {
		return err
	}
	c.Response().Header().Set("ETag", etag(snapshot.Revision))
	if listed(c.Request().Header.Values("If-None-Match"), snapshot.Revision) {
		return c.NoContent(http.StatusNotModified)
	}
	document, err := encode(shots.Outline(snapshot.Board))
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, document)
}

func (a *api) deleteBoard(c echo.Context, caller service.Caller) error {
	if err := a.Service.DeleteBoard(c.Request().Context(), caller); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (a *api) render(c echo.Context, caller service.Caller) error {
	width, err := positiveParam(c, "width")
	if err != nil {
		return err
	}
	height, err := positiveParam(c, "height")
	if err != nil {
		return err
	}
	page, err := a.Service.Page(c.Request().Context(), caller, width, height)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, render.ContentSecurityPolicy)
	return c.HTMLBlob(http.StatusOK, page)
}

func writeVersion(c echo.Context, r service.Revision) error {
	c.Response().Header().Set("ETag", etag(r))
	return c.JSON(http.StatusOK, echo.Map{"version": r.Version})
}

// etag holds part of the digest because a board that is deleted and stored again counts from 1 again.
func etag(r service.Revision) string { return fmt.Sprintf(`"%d-%.12s"`, r.Version, r.Digest) }

// listed reports whether a conditional header names the revision: by its ETag, by its version alone, or as "*".
func listed(header []string, r service.Revision) bool {
	if r.Version == 0 {
		return false
	}
	for tag := range strings.SplitSeq(strings.Join(header, ","), ",") {
		// Proxies that compress turn an ETag into a weak one.
		tag = strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)
		if tag == "*" || tag == strconv.Itoa(r.Version) || `"`+tag+`"` == etag(r) {
			return true
		}
	}
	return false
}
