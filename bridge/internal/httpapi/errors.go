package httpapi

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
)

// statusClientClosed is nginx's number for a caller that hung up. Only the log sees it.
const statusClientClosed = 499

func (a *api) writeError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	switch {
	case strings.HasPrefix(c.Request().URL.Path, "/.well-known/"):
		// MCP clients take anything but a plain 404 here as a reason to start OAuth.
		http.NotFound(c.Response(), c.Request())
		return
	case errors.Is(err, echo.ErrNotFound):
		err = service.Errorf(service.NotFound, "There is no such route. /openapi.json lists them.")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		err = service.Errorf(service.MethodNotAllowed, "This route takes %s.", c.Response().Header().Get(echo.HeaderAllow))
	}
	explained := a.Service.Refuse(c.Request().Context(), err)
	if explained.Code == service.Unauthorized {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
	if explained.RetryAfter > 0 {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(math.Ceil(explained.RetryAfter.Seconds()))))
	}
	_ = c.JSON(statusOf(explained.Code), echo.Map{"error": explained})
}

func statusOf(code service.Code) int {
	switch code {
	case service.Invalid:
		return http.StatusBadRequest
	case service.Unauthorized:
		return http.StatusUnauthorized
	case service.Forbidden:
		return http.StatusForbidden
	case service.NotFound:
		return http.StatusNotFound
	case service.MethodNotAllowed, service.ReadOnly:
		return http.StatusMethodNotAllowed
	case service.StaleVersion:
		return http.StatusConflict
	case service.PreconditionFailed:
		return http.StatusPreconditionFailed
	case service.OverLimit:
		return http.StatusRequestEntityTooLarge
	case service.BudgetSpent, service.RateLimited:
		return http.StatusTooManyRequests
	case service.Unreadable:
		return http.StatusUnprocessableEntity
	case service.SourceFailed:
		return http.StatusBadGateway
	case service.Canceled:
		return statusClientClosed
	case service.DiskFull:
		return http.StatusInsufficientStorage
	case service.BrowserUnavailable, service.Overloaded, service.Unavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}
