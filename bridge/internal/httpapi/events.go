package httpapi

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
)

const (
	// heartbeat is shorter than the idle timeouts of common proxies.
	heartbeat     = 15 * time.Second
	writePatience = 10 * time.Second
)

func (a *api) events(c echo.Context, caller service.Caller) error {
	out := &eventStream{response: c.Response()}
	var told service.State
	ending, err := a.Service.Watch(c.Request().Context(), caller, func(state service.State) error {
		switch {
		case state != told:
			told = state
			return out.event("state", state)
		case time.Since(out.lastWrite) >= heartbeat:
			return out.write(": alive\n\n")
		}
		return nil
	})
	if ending != "" {
		return out.event("ended", echo.Map{"reason": ending})
	}
	return err
}

// eventStream sends its headers with its first event, so that a refusal can still be an ordinary error.
type eventStream struct {
	response  *echo.Response
	lastWrite time.Time
}

func (s *eventStream) event(name string, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return s.write(fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded))
}

func (s *eventStream) write(text string) error {
	if !s.response.Committed {
		header := s.response.Header()
		header.Set(echo.HeaderContentType, "text/event-stream")
		// These keep proxies from holding events back, to buffer or to compress them.
		header.Set(echo.HeaderCacheControl, "no-store, no-transform")
		header.Set("X-Accel-Buffering", "no")
	}
	s.lastWrite = time.Now()
	control := http.NewResponseController(s.response.Writer)
	_ = control.SetWriteDeadline(s.lastWrite.Add(writePatience)) // a wrapped writer may have none
	defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
	if _, err := io.WriteString(s.response, text); err != nil {
		return err
	}
	return control.Flush()
}
