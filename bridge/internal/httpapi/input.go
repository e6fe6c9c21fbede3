package httpapi

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/options"
	"boardshot/bridge/internal/service"
)

const maxOptionsBytes = 1 << 20

// readBody ignores Content-Type, which curl and others get wrong unless told.
func readBody(c echo.Context, limit int64) ([]byte, error) {
	request := c.Request()
	tooLarge := service.Errorf(service.OverLimit, "The body is over the limit of %d MiB.", limit>>20)
	if request.ContentLength > limit {
		return nil, tooLarge
	}
	if encoding := request.Header.Get(echo.HeaderContentEncoding); encoding != "" && encoding != "identity" {
		return nil, service.Errorf(service.Invalid, "The body has the Content-Encoding %.20q. Send it uncompressed.", encoding)
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, service.Errorf(service.Invalid, "The body did not arrive whole. Send it again.")
	}
	return body, nil
}

func readOptions(c echo.Context, into ...any) error {
	body, err := readBody(c, maxOptionsBytes)
	if err != nil {
		return err
	}
	return options.Decode(body, into...)
}

// positiveParam returns 0 for a query parameter that is absent.
func positiveParam(c echo.Context, name string) (int, error) {
	text := strings.TrimSpace(c.QueryParam(name))
	if text == "" {
		return 0, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		return 0, service.Errorf(service.Invalid, "%s must be a whole number from 1, not %.40q.", name, text)
	}
	return number, nil
}
