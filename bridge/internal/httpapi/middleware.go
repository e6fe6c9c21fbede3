package httpapi

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/trace"
)

const callerKey = "caller"

type guardedHandler func(echo.Context, service.Caller) error

// guard lets a request through to its handler, and so has its body read, only if its token may do the action.
func (a *api) guard(action service.Action, tokenOf func(*http.Request) string, handle guardedHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		board := c.Param("board")
		// echo matches on the raw path when there is one, and leaves its parameters encoded.
		if decoded, err := url.PathUnescape(board); err == nil && c.Request().URL.RawPath != "" {
			board = decoded
		}
		if board == "" && strings.Contains(c.Path(), ":board") {
			return echo.ErrNotFound
		}
		caller, err := a.Service.Authenticate(c.Request().Context(), tokenOf(c.Request()), board)
		if err != nil {
			return err
		}
		c.Set(callerKey, caller)
		if err := caller.May(action); err != nil {
			return err
		}
		return handle(c, caller)
	}
}

func bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// bearerOrQuery is for what a browser fetches by URL alone. The query comes first, as a proxy may add a bearer of its own.
func bearerOrQuery(r *http.Request) string { return cmp.Or(r.URL.Query().Get("token"), bearer(r)) }

func safeHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "no-referrer")
		header.Set(echo.HeaderCacheControl, "no-store")
		return next(c)
	}
}

// logRequest names the route's pattern, never the URL: a token may be in the query, or by mistake in the path.
func (a *api) logRequest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, id := time.Now(), c.Request().Header.Get(echo.HeaderXRequestID)
		if !a.requestID.MatchString(id) {
			id = strings.ToLower(rand.Text()[:12])
		}
		c.Response().Header().Set(echo.HeaderXRequestID, id)
		c.SetRequest(c.Request().WithContext(trace.With(c.Request().Context(), id)))
		if err := next(c); err != nil {
			c.Error(err)
		}
		level, status := slog.LevelDebug, c.Response().Status
		a.metrics.observe(c.Path(), status, time.Since(start))
		fields := []any{"method", c.Request().Method, "route", c.Path(), "status", status, "ms", time.Since(start).Milliseconds()}
		caller, known := c.Get(callerKey).(service.Caller)
		if known {
			fields = append(fields, "caller", caller.Kind(), "board", caller.Board())
		}
		if known || status >= http.StatusBadRequest {
			level = slog.LevelInfo
		}
		a.Logger.Log(c.Request().Context(), level, "request", fields...)
		return nil
	}
}

func panicError(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}
