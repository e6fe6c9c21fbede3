package httpapi

import (
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
)

// picturePolicy keeps an SVG that is opened by itself from running or loading anything.
const picturePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"

func (a *api) upload(c echo.Context, caller service.Caller) error {
	data, err := readUpload(c)
	if err != nil {
		return err
	}
	asset, err := a.Service.Upload(c.Request().Context(), caller, data)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, asset)
}

// readUpload takes the picture as the body, or as the first file of a form.
func readUpload(c echo.Context) ([]byte, error) {
	const formBytes = 1 << 20
	request := c.Request()
	request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, boards.MaxPictureBytes+formBytes)
	form, err := request.MultipartReader()
	if err != nil {
		return readBody(c, boards.MaxPictureBytes)
	}
	for part, err := form.NextPart(); err == nil; part, err = form.NextPart() {
		if part.FileName() == "" {
			continue
		}
		if data, err := io.ReadAll(io.LimitReader(part, boards.MaxPictureBytes+1)); err == nil {
			return data, nil
		}
	}
	return nil, service.Errorf(service.Invalid, "The form holds no whole file. Send the picture's bytes as the body.")
}

func (a *api) asset(c echo.Context, caller service.Caller) error {
	picture, err := a.Service.Picture(c.Request().Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, picturePolicy)
	c.Response().Header().Set(echo.HeaderCacheControl, "private, max-age=3600, immutable")
	return c.Blob(http.StatusOK, picture.MediaType, picture.Data)
}
