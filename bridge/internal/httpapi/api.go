// Package httpapi serves the use cases as HTTP routes. openapi.json describes them.
package httpapi

import (
	_ "embed"
	"log/slog"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/prometheus/client_golang/prometheus"

	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/tokens"
	"boardshot/render"
)

//go:embed openapi.json
var openAPI []byte

// Config holds what the routes serve.
type Config struct {
	Service *service.Service
	// MCP answers an MCP request for a caller that was let in.
	MCP      func(http.ResponseWriter, *http.Request, service.Caller)
	Renderer *render.Renderer
	// FrameAncestors are the CSP sources that may show the viewer in a frame.
	FrameAncestors []string
	// PublicURL starts every link. If it is empty, links start with the address that the request came to.
	PublicURL string
	Logger    *slog.Logger
	Metrics   []prometheus.Collector
}

type api struct {
	Config
	metrics   metrics
	requestID *regexp.Regexp
}

// New returns the routes.
func New(config Config) *echo.Echo {
	a := &api{config, newMetrics(config.Metrics), regexp.MustCompile(`^[\w.:-]{1,64}$`)}
	e := echo.New()
	e.HTTPErrorHandler = a.writeError
	e.Use(a.logRequest, safeHeaders, middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true, DisableErrorHandler: true, LogErrorFunc: panicError,
	}))

	const board = "/v1/boards/:board"
	e.PUT(board, a.guard(service.EditBoard, bearer, a.putBoard))
	e.GET(board, a.guard(service.ReadBoard, bearer, a.getBoard))
	e.PATCH(board, a.guard(service.EditBoard, bearer, a.patchBoard))
	e.DELETE(board, a.guard(service.DeleteBoard, bearer, a.deleteBoard))
	e.POST(board+"/shots", a.guard(service.TakeShot, bearer, a.takeShot))
	e.POST(board+"/checks", a.guard(service.ReadBoard, bearer, a.check))
	e.GET(board+"/shots/:id", a.guard(service.ReadBoard, bearer, a.pastShot))
	e.GET(board+"/shots/:id/image", a.guard(service.ReadBoard, bearerOrQuery, a.pastImage))
	e.POST(board+"/shots/:id/locate", a.guard(service.ReadBoard, bearer, a.locate))
	e.GET(board+"/verdict", a.guard(service.ReadBoard, bearer, a.verdict))
	e.POST(board+"/assets", a.guard(service.UploadPicture, bearer, a.upload))
	e.GET(board+"/assets/:id", a.guard(service.SeePicture, bearerOrQuery, a.asset))
	e.GET("/render/:board", a.guard(service.RenderBoard, bearerOrQuery, a.render))

	e.GET("/view/:board", a.forPeople(a.guard(service.ReadBoard, bearerOrQuery, a.view)))
	e.GET(board+"/stage", a.guard(service.ReadBoard, bearer, a.stage))
	e.POST(board+"/previews", a.guard(service.ReadBoard, bearer, a.preview))
	e.GET(board+"/events", a.guard(service.ReadBoard, bearer, a.events))
	e.GET(board+"/shots", a.guard(service.ReadBoard, bearer, a.listShots))

	e.GET(board+"/notes", a.guard(service.ReadBoard, bearer, a.listNotes))
	e.POST(board+"/notes", a.guard(service.ReadBoard, bearer, a.oneNote(http.StatusCreated, a.addNote)))
	e.GET(board+"/notes/:id", a.guard(service.ReadBoard, bearer, a.oneNote(http.StatusOK, a.getNote)))
	e.PATCH(board+"/notes/:id", a.guard(service.ReadBoard, bearer, a.oneNote(http.StatusOK, a.resolve)))
	e.POST(board+"/notes/:id/replies", a.guard(service.ReadBoard, bearer, a.oneNote(http.StatusOK, a.reply)))
	e.GET(board+"/notes/:id/image", a.guard(service.ReadBoard, bearerOrQuery, a.closeUp))

	e.POST("/v1/sessions", a.guard(service.MintToken, bearer, a.mintSession))
	e.POST("/v1/views", a.guard(service.MintToken, bearer, a.mintView))
	e.DELETE("/v1/sessions/:id", a.guard(service.RevokeToken, bearer, a.revoke(tokens.Session)))
	e.DELETE("/v1/views/:id", a.guard(service.RevokeToken, bearer, a.revoke(tokens.View)))

	e.POST("/mcp", a.guard(service.UseTools, bearer, a.mcp))

	e.GET("/metrics", a.guard(service.ReadMetrics, bearer, func(c echo.Context, _ service.Caller) error { return echo.WrapHandler(a.metrics.handler)(c) }))
	e.GET("/static/*", a.static)
	probes := []string{http.MethodGet, http.MethodHead}
	e.Match(probes, "/healthz", func(c echo.Context) error { return c.JSON(http.StatusOK, echo.Map{"status": "alive"}) })
	e.Match(probes, "/readyz", a.ready)
	e.GET("/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, openAPI) })
	return e
}

func (a *api) mcp(c echo.Context, caller service.Caller) error {
	if http.NewCrossOriginProtection().Check(c.Request()) != nil {
		return service.Errorf(service.Forbidden, "MCP does not answer web pages of another origin. Call it from a program.")
	}
	a.MCP(c.Response(), c.Request(), caller)
	return nil
}

func (a *api) static(c echo.Context) error {
	// These files hold no board data, so they may be cached as their own handler sees fit.
	c.Response().Header().Del(echo.HeaderCacheControl)
	http.StripPrefix("/static", a.Renderer.Files()).ServeHTTP(c.Response(), c.Request())
	return nil
}

func (a *api) ready(c echo.Context) error {
	if err := a.Service.Ready(c.Request().Context()); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"status": "ready"})
}

// link makes a path absolute.
func (a *api) link(c echo.Context, path string) string {
	if a.PublicURL != "" {
		return strings.TrimRight(a.PublicURL, "/") + path
	}
	return c.Scheme() + "://" + c.Request().Host + path
}
