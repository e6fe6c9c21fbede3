package page

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"boardshot/shots/internal/browser"
)

const (
	// loadCap and settleCap bound the waits for the load event, and for the layout to rest after it.
	loadCap   = 10 * time.Second
	settleCap = 5 * time.Second
	// readyCap bounds the wait for a selector of the profile.
	readyCap = 10 * time.Second
	// busyCap is how long a script may hold the page before it counts as endless.
	busyCap  = 8 * time.Second
	restTime = 100 * time.Millisecond
)

// Failure says that the app gave no page to look at. It is no fault of the browser, and no finding.
type Failure struct{ Reason string }

func (f *Failure) Error() string { return f.Reason }

func failure(format string, args ...any) error { return &Failure{fmt.Sprintf(format, args...)} }

// errMoved says that the page went on to another document.
var errMoved = errors.New("the page moved on")

const credentialAdvice = "give the app's credential with --page-header or --page-cookie"

// navigate returns once the app has answered with a document.
func (l *Look) navigate(ctx context.Context) error {
	patient, cancel := context.WithTimeout(ctx, 2*loadCap)
	defer cancel()
	refusal, err := l.visit.Navigate(patient, l.target.URL)
	if state := l.visit.State(); err != nil && state.Pending != "" && (patient.Err() != nil || ctx.Err() != nil) {
		return failure("the app at %s does not answer", browser.Redact(state.Pending))
	} else if err != nil {
		return err
	}
	if err := l.judgeAnswer(); err != nil || refusal == "" {
		return err
	}
	if strings.Contains(refusal, "TOO_MANY_REDIRECTS") {
		return failure("%s redirects without end; if that is a login, %s", browser.Redact(l.visit.State().URL), credentialAdvice)
	}
	return failure("%s is a download or nothing that a browser shows (%s)", browser.Redact(l.visit.State().URL), refusal)
}

// judgeAnswer refuses what the app sent in place of its page.
func (l *Look) judgeAnswer() error {
	state := l.visit.State()
	address := browser.Redact(state.URL)
	switch {
	case errors.Is(state.Failure, errNotAllowed):
		return failure("the page leads to %s, whose origin is not allowed; if that is a login, %s, and otherwise add it with --page-allow", address, credentialAdvice)
	case state.Failure != nil:
		return failure("the app at %s does not answer: %v", address, state.Failure)
	case state.Status == http.StatusUnauthorized || state.Status == http.StatusForbidden:
		return failure("the app answered HTTP %d for %s; %s", state.Status, address, credentialAdvice)
	case state.Status >= http.StatusBadRequest:
		return failure("the app answered HTTP %d for %s", state.Status, address)
	}
	return l.judgeAddress(state.URL, false)
}

// judgeAddress refuses a login page, unless that is what was asked for.
func (l *Look) judgeAddress(address string, asksToSignIn bool) error {
	route := func(address string) string {
		parsed, err := url.Parse(address)
		if err != nil {
			return ""
		}
		return strings.TrimRight(parsed.Path+"/"+parsed.Fragment, "/")
	}
	login := regexp.MustCompile(`(?i)/(log[_-]?in|sign[_-]?in|sso|oauth2?|auth|authorize)(\.\w+)?($|[/?])`)
	asked := login.MatchString(route(l.target.URL))
	if strings.HasPrefix(l.target.URL, fileOrigin) || asked && route(address) == route(l.target.URL) {
		return nil
	}
	if !asksToSignIn && (asked || !login.MatchString(route(address))) {
		return nil
	}
	return failure("the app shows a login page at %s; %s, or, if this is the page to check, name a part of it with --page-ready", browser.Redact(address), credentialAdvice)
}

// settle waits for the load, the error window and a layout at rest. It returns why the page is not all there, if so.
func (l *Look) settle(ctx context.Context) (document *browser.Document, doubt string, err error) {
	ctx, stop := l.watch(ctx)
	defer stop()
	loaded, documents, err := l.awaitLoad(ctx)
	if err != nil {
		return nil, "", err
	}
	profile := l.target.Profile
	if document, err = l.visit.Enter(ctx, profile); err != nil {
		return nil, "", err
	}
	// Watching the layout is work for the page, so it starts when the window is nearly over.
	if err := sleep(ctx, time.Until(loaded.Add(l.target.ErrorWindow-restTime))); err != nil {
		return nil, "", err
	}
	for started := time.Now(); ; {
		pendingBefore := l.visit.State().Pending
		rest, err := document.Rest(ctx)
		state := l.visit.State()
		if state.Documents != documents {
			return nil, "", errMoved
		} else if err != nil {
			return nil, "", err
		}
		if err := l.judgeDocument(rest); err != nil {
			return nil, "", err
		}
		crashed := len(l.journal.Exceptions()) > 0
		waited, busy := time.Since(started), profile.Ready == "" && (state.Pending != "" || pendingBefore != "")
		switch {
		case rest.Lacking != "" && crashed && waited > time.Second:
			return document, "", nil // the error is the answer
		case rest.Lacking != "" && waited > readyCap:
			return nil, "", failure("nothing in %s matches %q after %s; check --page-profile and --page-ready", browser.Redact(rest.URL), rest.Lacking, readyCap)
		case rest.Lacking != "":
		case !rest.Loading && !rest.Moving && !busy:
			return document, "", nil
		case waited > settleCap && (rest.Loading || state.Pending != "" && busy):
			return document, "it was still loading " + browser.Redact(state.Pending) + "; if the page is whole without that, name a part of it with --page-ready", nil
		case waited > settleCap:
			return document, "", nil // the probe names what moved
		}
	}
}

func (l *Look) judgeDocument(rest browser.Rest) error {
	if err := l.judgeAnswer(); err != nil {
		return err
	}
	if !strings.Contains(rest.Type, "html") && !strings.Contains(rest.Type, "svg") {
		return failure("%s is %.40s, and no HTML page", browser.Redact(rest.URL), rest.Type)
	}
	if l.target.Profile.Ready != "" && rest.Lacking == "" {
		return nil
	}
	return l.judgeAddress(rest.URL, rest.Login)
}

// awaitLoad returns when the document loaded or, past the cap, the present.
func (l *Look) awaitLoad(ctx context.Context) (loaded time.Time, documents int, err error) {
	for giveUp := time.Now().Add(loadCap); ; {
		state := l.visit.State()
		if !state.Loaded.IsZero() {
			return state.Loaded, state.Documents, l.judgeAnswer()
		} else if time.Now().After(giveUp) {
			return time.Now(), state.Documents, l.judgeAnswer()
		}
		if err := sleep(ctx, 5*time.Millisecond); err != nil {
			return loaded, 0, err
		}
	}
}

// watch returns a context that ends if a script holds the page for too long, or the page dies.
func (l *Look) watch(ctx context.Context) (context.Context, func()) {
	watched, end := context.WithCancelCause(ctx)
	go func() {
		for sleep(watched, 250*time.Millisecond) == nil {
			patient, cancel := context.WithTimeout(watched, busyCap)
			err := l.visit.Responds(patient)
			late := patient.Err() != nil && watched.Err() == nil
			cancel()
			if late && l.visit.BrowserAnswers(ctx) {
				end(failure("a script has held the page for %s without a pause, and was stopped", busyCap))
			} else if err != nil && l.visit.Err() != nil {
				end(l.visit.Err())
			}
		}
	}()
	return watched, func() { end(nil) }
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
