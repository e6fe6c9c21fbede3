package browser

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// deadProxy takes whatever escapes interception, such as a WebSocket of the browser's own. No such name exists.
const deadProxy = "http://relay.boardshot.invalid:9"

// VisitConfig says how to open an app's page.
type VisitConfig struct {
	Width, Height int
	Dark          bool
	// Relay carries every request of the page, and decides which may go.
	Relay   http.RoundTripper
	Journal *Journal
}

// Visit is an app's page in a browser context of its own.
type Visit struct {
	config  VisitConfig
	conn    *connection
	context proto.BrowserBrowserContextID
	frame   proto.PageFrameID
	main    *session
	life    context.Context // ends when the page or its browser dies, or the visit is over
	end     context.CancelCauseFunc
	sockets sockets

	mu       sync.Mutex
	sessions []*session
	state    LoadState
	pending  map[*http.Request]bool
}

// LoadState is how far the page's own document has come.
type LoadState struct {
	// Documents counts the navigations, so it changes when all that was measured is void.
	Documents int
	// Status and Failure tell of the last request for the document, and URL is where that went.
	URL     string
	Status  int
	Failure error
	// Loaded is zero until the load event.
	Loaded time.Time
	// Pending is the address of a request that has not been answered, if there is one.
	Pending string
}

// session is one target of a visit: the page, or a frame or worker in another process.
type session struct {
	visit  *Visit
	id     string
	worker bool
}

func (s *session) call(ctx context.Context, request proto.Request, result any) error {
	ctx, stop := until(ctx, s.visit.life)
	defer stop()
	return s.visit.conn.call(ctx, s.id, request, result)
}

func (v *Visit) open(ctx context.Context) error {
	var created proto.TargetCreateBrowserContextResult
	// Not given up halfway, or the context would be left with nobody to dispose of it.
	creating, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	isolated := proto.TargetCreateBrowserContext{DisposeOnDetach: true, ProxyServer: deadProxy, ProxyBypassList: "<-loopback>"}
	if err := v.conn.call(creating, "", isolated, &created); err != nil {
		return err
	}
	v.context = created.BrowserContextID
	deny := proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: v.context}
	var target proto.TargetCreateTargetResult
	var attached proto.TargetAttachToTargetResult
	if err := v.conn.call(ctx, "", deny, nil); err != nil {
		return err
	}
	if err := v.conn.call(ctx, "", proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: v.context, NewWindow: true}, &target); err != nil {
		return err
	}
	if err := v.conn.call(ctx, "", proto.TargetAttachToTarget{TargetID: target.TargetID, Flatten: true}, &attached); err != nil {
		return err
	}
	v.frame, v.main = proto.PageFrameID(target.TargetID), v.adopt(attached.SessionID, false)
	return v.main.prepare(ctx,
		proto.InspectorEnable{}, proto.EmulationSetFocusEmulationEnabled{Enabled: true}, proto.EmulationSetScrollbarsHidden{Hidden: true},
		proto.EmulationSetDeviceMetricsOverride{Width: v.config.Width, Height: v.config.Height, DeviceScaleFactor: 1})
}

func (v *Visit) adopt(id proto.TargetSessionID, worker bool) *session {
	s := &session{visit: v, id: string(id), worker: worker}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.life.Err() == nil {
		v.sessions = append(v.sessions, s)
		v.conn.listeners.Store(s.id, s)
	}
	return s
}

// prepare puts the relay and the listeners in place, before any script of the target has run.
func (s *session) prepare(ctx context.Context, more ...proto.Request) error {
	guard, err := joinScripts("guard")
	if err != nil {
		return err
	}
	scheme := "light"
	if s.visit.config.Dark {
		scheme = "dark"
	}
	requests := []proto.Request{proto.RuntimeEnable{}}
	if !s.worker { // a worker's requests are intercepted with those of its page
		requests = append(requests, proto.FetchEnable{}, proto.PageEnable{}, proto.RuntimeAddBinding{Name: "boardshotSend"},
			proto.PageAddScriptToEvaluateOnNewDocument{Source: guard, RunImmediately: true},
			proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}},
			proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true})
	}
	for _, request := range append(requests, more...) {
		if err := s.call(ctx, request, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) handle(event *cdp.Event) {
	v := s.visit
	switch event.Method {
	case "Fetch.requestPaused":
		go s.relay(event.Params)
	case "Target.attachedToTarget":
		var child proto.TargetAttachedToTarget
		if json.Unmarshal(event.Params, &child) == nil && child.TargetInfo != nil {
			go v.adopt(child.SessionID, child.TargetInfo.Type != "iframe").start()
		}
	case "Page.javascriptDialogOpening":
		var dialog proto.PageJavascriptDialogOpening
		_ = json.Unmarshal(event.Params, &dialog) // any other kind is dismissed
		go func() {
			_ = s.call(v.life, proto.PageHandleJavaScriptDialog{Accept: dialog.Type == proto.PageDialogTypeBeforeunload}, nil) // it may be gone
		}()
	case "Runtime.bindingCalled":
		s.hear(event.Params)
	case "Runtime.exceptionThrown", "Runtime.exceptionRevoked", "Runtime.consoleAPICalled":
		v.config.Journal.noteEvent(s.id, event)
	case "Page.frameNavigated", "Page.loadEventFired":
		v.noteProgress(s, event)
	case "Inspector.targetCrashed", "Target.detachedFromTarget":
		v.drop(s)
	}
}

// start lets a frame or worker run, even if it could not be prepared: its page may be waiting for it.
func (s *session) start() {
	_ = s.prepare(s.visit.life)
	_ = s.call(s.visit.life, proto.RuntimeRunIfWaitingForDebugger{}, nil)
}

func (v *Visit) drop(s *session) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.sessions) > 0 && s == v.sessions[0] {
		v.end(ErrCrashed)
	}
	v.sessions = slices.DeleteFunc(v.sessions, func(other *session) bool { return other == s })
	v.conn.listeners.Delete(s.id)
}

// ErrCrashed ends a visit whose page has taken its own process down.
var ErrCrashed = errors.New("the page's tab crashed")

func (v *Visit) noteProgress(s *session, event *cdp.Event) {
	var navigated struct {
		Frame struct{ ParentID, URL string }
	}
	_ = json.Unmarshal(event.Params, &navigated) // a load event has no frame
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case len(v.sessions) == 0 || s != v.sessions[0] || navigated.Frame.ParentID != "" || navigated.Frame.URL == "about:blank":
	case event.Method == "Page.frameNavigated":
		v.state.Documents, v.state.Loaded = v.state.Documents+1, time.Time{}
	case v.state.Documents > 0:
		v.state.Loaded = time.Now()
	}
}

// State returns how far the page has come.
func (v *Visit) State() LoadState {
	v.mu.Lock()
	defer v.mu.Unlock()
	state := v.state
	for request := range v.pending {
		state.Pending = max(state.Pending, request.URL.String())
	}
	return state
}

// Navigate returns once the document is on its way, with the browser's reason if it will not come.
func (v *Visit) Navigate(ctx context.Context, url string) (refusal string, err error) {
	var navigated proto.PageNavigateResult
	err = v.main.call(ctx, proto.PageNavigate{URL: url}, &navigated)
	return navigated.ErrorText, err
}

// Responds waits until the page's scripts let another run.
func (v *Visit) Responds(ctx context.Context) error {
	return v.main.call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil)
}

// Err says why the page is gone, if it is.
func (v *Visit) Err() error { return context.Cause(v.life) }

// BrowserAnswers tells a page that hangs from a browser that does.
func (v *Visit) BrowserAnswers(ctx context.Context) bool {
	return v.conn.ping(context.WithoutCancel(ctx), pingTimeout) == nil
}

// Evaluate runs an expression among the page's own scripts, and decodes its value.
func (v *Visit) Evaluate(ctx context.Context, expression string, result any) error {
	var answer struct {
		Result    struct{ Value json.RawMessage }
		Exception *struct{ Exception struct{ Description string } } `json:"exceptionDetails"`
	}
	if err := v.main.call(ctx, proto.RuntimeEvaluate{Expression: expression, ReturnByValue: true, Silent: true}, &answer); err != nil {
		return err
	}
	if answer.Exception != nil {
		return &ScriptError{answer.Exception.Exception.Description}
	}
	if err := json.Unmarshal(answer.Result.Value, result); err != nil {
		return &ScriptError{err.Error()}
	}
	return nil
}

// close disposes of the context, and with it of every page, pop-up, cookie and running script.
func (v *Visit) close(ctx context.Context) {
	v.end(errors.New("the look is over"))
	v.mu.Lock()
	for _, s := range v.sessions {
		v.conn.listeners.Delete(s.id)
	}
	v.mu.Unlock()
	if v.context == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pingTimeout)
	defer cancel()
	_ = v.conn.call(ctx, "", proto.TargetDisposeBrowserContext{BrowserContextID: v.context}, nil) // a frozen browser drops it with our connection
}
