package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/scene"
)

const (
	// Root names the page as a whole.
	Root = "html"
	// inFrame joins the name of a frame's element to a name within the frame.
	inFrame = " >>> "

	maxDocuments = 5
	maxFrames    = 8
	frameTimeout = 5 * time.Second
	maxDescribed = 50
	maxElements  = 20_000
)

// Target is a page, and how to read it.
type Target struct {
	URL         string
	Gate        *Gate
	Profile     Profile
	ErrorWindow time.Duration
}

// Viewport is one way to see a page.
type Viewport struct {
	Width, Height int
	Dark          bool
}

// Look is a page in one viewport, measured and judged. It lasts as long as its visitor.
type Look struct {
	// Findings are in the coordinates of the page's board, also those from its frames.
	Findings []Finding
	Title    string
	// Window is what the page shows by itself, and Extent all that it can be scrolled to.
	Window, Extent geom.Rect

	target  Target
	visit   *browser.Visit
	journal *browser.Journal
	suite   *checks.Suite
	sheets  []*sheet // the page, then its frames
}

// Finding is what a check saw in a page.
type Finding struct {
	checks.Finding
	// Role and Name are from the accessibility tree.
	Role, Name string
	Source     *boards.Source

	sheet *sheet
	// local is the finding in its own document, before it was renamed and placed.
	local checks.Finding
}

// Open loads a page, waits for it, and judges it. The journal gathers its errors, over every try of one look.
func Open(ctx context.Context, visitor *browser.Visitor, target Target, viewport Viewport, suite *checks.Suite, journal *browser.Journal) (*Look, error) {
	visit, err := visitor.Open(ctx, browser.VisitConfig{Width: viewport.Width, Height: viewport.Height, Dark: viewport.Dark, Relay: target.Gate, Journal: journal})
	if err != nil {
		return nil, err
	}
	l := &Look{target: target, visit: visit, journal: journal, suite: suite}
	if err := l.navigate(ctx); err != nil {
		return nil, l.Blame(ctx, err)
	}
	for range maxDocuments {
		documents := visit.State().Documents
		if err = l.read(ctx); err == nil {
			return l, nil
		}
		// The browser may fail a call on a document that is going before it tells of the next.
		if _ = sleep(ctx, restTime); !errors.Is(err, errMoved) && visit.State().Documents == max(documents, 1) || ctx.Err() != nil {
			return nil, l.Blame(ctx, err)
		}
	}
	if refusal := new(Failure); errors.As(err, &refusal) {
		return nil, err
	}
	return nil, failure("the page keeps going on to other documents, and was left after %d", maxDocuments)
}

// Blame turns an error into a *Failure if the page is at fault, and not the browser.
func (l *Look) Blame(ctx context.Context, err error) error {
	refusal, script := new(Failure), new(browser.ScriptError)
	switch {
	case errors.As(err, &refusal) || errors.Is(ctx.Err(), context.Canceled):
		return err
	case errors.As(err, &script):
		reason, _, _ := strings.Cut(script.Error(), "\n")
		return failure("%s", reason)
	case errors.Is(err, browser.ErrCrashed) && l.visit.BrowserAnswers(ctx):
		return failure("the page crashed its tab, most likely by using up its memory")
	case ctx.Err() != nil && l.visit.BrowserAnswers(ctx):
		return failure("the page did not let itself be measured in time: a script holds it, or it is very large; see --timeout")
	}
	return err
}

func (l *Look) read(ctx context.Context) error {
	document, doubt, err := l.settle(ctx)
	if err != nil {
		return err
	}
	page := &sheet{document: document, notes: map[string]string{Root: doubt}, errors: l.journal.Exceptions(), scale: 1, journal: l.journal}
	l.sheets, l.Findings = []*sheet{page}, nil
	if err := document.Hide(ctx); err != nil {
		return err
	}
	if census := l.target.Profile.Census; census != "" && len(page.errors) == 0 {
		if err := l.visit.Evaluate(ctx, census, &page.census); err != nil {
			return fmt.Errorf("the profile's census: %w", err)
		} else if page.census == nil {
			page.notes[Root] = cmp.Or(doubt, "the profile cannot tell whether this app leaves out what is out of sight")
		}
	}
	if page.current, err = page.measure(ctx); err != nil {
		return err
	}
	l.Title, l.Window, l.Extent = page.current.title, page.current.window, page.current.extent
	for i := 0; i < len(l.sheets); i++ {
		if err := l.enterFrames(ctx, l.sheets[i]); err != nil {
			return err
		}
	}
	for _, s := range l.sheets {
		l.Findings = append(l.Findings, s.judge(l.suite, s.current)...)
	}
	slices.SortStableFunc(l.Findings, func(a, b Finding) int { return int(b.Severity - a.Severity) })
	return l.describe(ctx)
}

// enterFrames measures each frame that shows as a document of its own. One that cannot be is said to be unmeasured.
func (l *Look) enterFrames(ctx context.Context, parent *sheet) error {
	frames, err := parent.document.Frames(ctx)
	if err != nil {
		parent.doubt(Root, "its frames changed while they were measured")
		return context.Cause(ctx)
	}
	for _, frame := range frames {
		switch {
		case !frame.Shows:
		case frame.Failed:
			parent.doubt(frame.ID, "its frame did not load")
		case len(l.sheets) > maxFrames:
			parent.doubt(frame.ID, fmt.Sprintf("only %d frames are measured", maxFrames))
		case l.enter(ctx, parent, frame) != nil:
			parent.doubt(frame.ID, "its frame does not let itself be measured")
		}
	}
	return context.Cause(ctx)
}

func (l *Look) enter(ctx context.Context, parent *sheet, frame browser.Frame) error {
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	profile, _ := builtIn("html")
	document, err := frame.Enter(ctx, profile, len(l.sheets))
	if err != nil {
		return err
	}
	child := &sheet{document: document, notes: map[string]string{}, prefix: parent.prefix + frame.ID + inFrame, journal: l.journal}
	if child.current, err = child.measure(ctx); err != nil {
		return err
	}
	outer, inner := parent.current, child.current
	corner := geom.Point{X: outer.window.X, Y: outer.window.Y}.Add(frame.Corner.Mul(1 / outer.zoom))
	child.scale = parent.scale * frame.Scale / outer.zoom
	child.shift = parent.shift.Add(corner.Mul(parent.scale)).Sub(geom.Point{X: inner.window.X, Y: inner.window.Y}.Mul(child.scale))
	if holder := outer.scene.Item(frame.ID); holder == nil || !holder.Node.Scenery {
		l.sheets = append(l.sheets, child)
	}
	return nil
}

// describe adds what only the browser can say of the first findings: their role, name and cause.
func (l *Look) describe(ctx context.Context) error {
	for i := range l.Findings[:min(len(l.Findings), maxDescribed)] {
		f := &l.Findings[i]
		fault := f.fault()
		if f.Check == "script-error" || fault.Subject < 0 {
			continue
		}
		var err error
		if f.Role, f.Name, err = f.sheet.document.Accessible(ctx, fault.Subject); err != nil && l.visit.Err() != nil {
			return err
		}
		// Which of its cards lies on top is an app's data, whatever styles it says that with.
		if f.Check == "click-blocked" || f.Check == "covered" && !f.betweenMarked() {
			cause, err := f.sheet.document.Explain(ctx, fault)
			if err != nil {
				return err
			}
			f.Message = strings.TrimSpace(f.Message + " " + cause)
		}
	}
	return nil
}

// Scene returns the page's own scene, without its frames, and its items in the order of the document.
func (l *Look) Scene() (*scene.Scene, []*scene.Item) {
	return l.sheets[0].current.scene, l.sheets[0].current.items
}

// Capture paints a part of the board. quality is that of a JPEG, or 0 for a PNG.
func (l *Look) Capture(ctx context.Context, view geom.Rect, scale float64, marks []browser.Mark, quality int) ([]byte, error) {
	return l.sheets[0].document.Capture(ctx, browser.PagePicture{View: view, Window: l.Window, Scale: scale, Marks: marks}, quality)
}

// Pans reports whether the page has a camera, which can show what lies outside the window.
func (l *Look) Pans() bool { return l.target.Profile.Camera != "" }

// Lost reports whether the call is over or the browser gone, and not just the page.
func (l *Look) Lost(ctx context.Context) bool {
	return ctx.Err() != nil || !l.visit.BrowserAnswers(ctx)
}
