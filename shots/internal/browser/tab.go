package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// StagePath is where a tab asks Config.Site for the empty stage.
const StagePath = "/render/stage"

// origin exists nowhere: we answer its requests ourselves, so the browser needs no route to us and no token.
const origin = "https://boardshot.invalid"

// Tab is a stage in a browser. It shows one board at a time. One goroutine may survey it while another captures.
type Tab struct {
	// Memory is the user's record of what the tab shows. It is nil when the tab is new to a board.
	Memory any

	conn    *connection
	target  proto.TargetTargetID
	session string
	world   proto.RuntimeExecutionContextID
	site    http.Handler
	life    context.Context // ends when the tab or its browser dies
	end     context.CancelCauseFunc

	pictures      sync.Map // path → Picture
	width, height int
}

func openTab(ctx context.Context, conn *connection, site http.Handler) (*Tab, error) {
	var created proto.TargetCreateTargetResult
	// A window of its own: a tab in the background may never paint.
	create := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: conn.context, NewWindow: true}
	creating := make(chan error, 1)
	// Without its id the tab could never be closed, so this call outlasts a caller who hangs up.
	go func() { creating <- conn.call(context.WithoutCancel(ctx), "", create, &created) }()
	select {
	case err := <-creating:
		if err != nil {
			return nil, err
		}
	case <-ctx.Done():
		go func() {
			if <-creating == nil {
				_ = conn.call(context.WithoutCancel(ctx), "", proto.TargetCloseTarget(created), nil)
			}
		}()
		return nil, context.Cause(ctx)
	}
	t := &Tab{conn: conn, target: created.TargetID, site: site}
	t.life, t.end = context.WithCancelCause(conn.life)
	if err := t.load(ctx); err != nil {
		go t.close(context.WithoutCancel(ctx))
		return nil, err
	}
	return t, nil
}

func (t *Tab) load(ctx context.Context) error {
	var attached proto.TargetAttachToTargetResult
	if err := t.call(ctx, proto.TargetAttachToTarget{TargetID: t.target, Flatten: true}, &attached); err != nil {
		return err
	}
	t.session = string(attached.SessionID)
	t.conn.listeners.Store(t.session, t)
	for _, request := range []proto.Request{proto.FetchEnable{}, proto.InspectorEnable{}, proto.EmulationSetFocusEmulationEnabled{Enabled: true}} {
		if err := t.call(ctx, request, nil); err != nil {
			return err
		}
	}
	var navigated proto.PageNavigateResult
	if err := t.call(ctx, proto.PageNavigate{URL: origin + StagePath}, &navigated); err != nil {
		return err
	}
	if navigated.ErrorText != "" {
		return fmt.Errorf("the browser could not open the stage: %s", navigated.ErrorText)
	}
	// The page's CSP lets no script run; the probe runs beside it, in a world of its own.
	var world proto.PageCreateIsolatedWorldResult
	if err := t.call(ctx, proto.PageCreateIsolatedWorld{FrameID: navigated.FrameID, WorldName: "boardshot"}, &world); err != nil {
		return err
	}
	t.world = world.ExecutionContextID
	return t.installProbe(ctx)
}

func (t *Tab) call(ctx context.Context, request proto.Request, result any) error {
	ctx, stop := until(ctx, t.life)
	defer stop()
	return t.conn.call(ctx, t.session, request, result)
}

func (t *Tab) handle(event *cdp.Event) {
	switch event.Method {
	case "Fetch.requestPaused":
		go t.answer(event.Params)
	case "Inspector.targetCrashed", "Target.detachedFromTarget":
		t.end(errors.New("the browser's tab crashed"))
	}
}

func (t *Tab) forget() {
	t.Memory = nil
	t.pictures.Clear()
}

func (t *Tab) close(ctx context.Context) {
	t.end(errors.New("the tab was closed"))
	t.conn.listeners.Delete(t.session)
	ctx, cancel := context.WithTimeout(ctx, frozenAfter)
	defer cancel()
	_ = t.conn.call(ctx, "", proto.TargetCloseTarget{TargetID: t.target}, nil) // it may be gone already
}

// Capture returns the stage as it was last framed. quality is that of a JPEG, or 0 for a PNG.
func (t *Tab) Capture(ctx context.Context, quality int) ([]byte, error) {
	request := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng}
	if quality > 0 {
		request = proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: &quality}
	}
	var captured proto.PageCaptureScreenshotResult
	if err := t.call(ctx, request, &captured); err != nil {
		return nil, err
	}
	if len(captured.Data) == 0 {
		return nil, errors.New("the browser returned an empty picture")
	}
	return captured.Data, nil
}

func (t *Tab) resize(ctx context.Context, width, height int) error {
	if width == t.width && height == t.height {
		return nil
	}
	t.width, t.height = width, height
	return t.call(ctx, proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}, nil)
}
