package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"boardshot/boards/geom"
)

// Document is the page, or a frame in it, with the page probe beside its scripts.
type Document struct {
	session *session
	frame   proto.PageFrameID
	world   proto.RuntimeExecutionContextID
	serial  int
	nodes   map[int]proto.DOMBackendNodeID // by key, as of the last PaintOrder
}

// Frame is a frame of a Document, not yet entered.
type Frame struct {
	// ID names the element that holds it. Corner and Scale place its window in that of its parent.
	ID     string  `json:"id"`
	Shows  bool    `json:"shows"`
	Scale  float64 `json:"scale"`
	Corner geom.Point
	// Failed says that the browser shows its own error page there.
	Failed bool

	session *session
	frame   proto.PageFrameID
}

// Enter installs the probe in the page's present document. profile is passed to it as JSON.
func (v *Visit) Enter(ctx context.Context, profile any) (*Document, error) {
	return Frame{session: v.main, frame: v.frame}.Enter(ctx, profile, 0)
}

// Enter installs the probe in the frame. No two documents of a visit may share a serial number.
func (f Frame) Enter(ctx context.Context, profile any, serial int) (*Document, error) {
	source, err := joinScripts("probe", "pageprobe")
	if err != nil {
		return nil, err
	}
	var world proto.PageCreateIsolatedWorldResult
	if err := f.session.call(ctx, proto.PageCreateIsolatedWorld{FrameID: f.frame, WorldName: "boardshot"}, &world); err != nil {
		return nil, err
	}
	d := &Document{session: f.session, frame: f.frame, world: world.ExecutionContextID, serial: serial}
	install := callFunction{World: d.world, Function: "text => {" + source + "globalThis.probe = new AppPage(JSON.parse(text));}"}
	return d, install.run(ctx, f.session.call, map[string]any{"profile": profile, "serial": serial}, nil)
}

func (d *Document) ask(ctx context.Context, method string, argument, result any) error {
	return probeCall(d.world, method).run(ctx, d.session.call, argument, result)
}

type frameTree struct {
	Frame struct {
		ID, ParentID   proto.PageFrameID
		UnreachableURL string
	}
	ChildFrames []frameTree
}

// Frames returns the document's own frames, in whatever process they run.
func (d *Document) Frames(ctx context.Context) ([]Frame, error) {
	v := d.session.visit
	v.mu.Lock()
	sessions := slices.DeleteFunc(slices.Clone(v.sessions), func(s *session) bool { return s.worker })
	v.mu.Unlock()
	var frames []Frame
	for _, s := range sessions {
		var answer struct{ FrameTree frameTree }
		if err := s.call(ctx, proto.PageGetFrameTree{}, &answer); err != nil {
			return nil, err
		}
		for trees := []frameTree{answer.FrameTree}; len(trees) > 0; trees = append(trees[1:], trees[0].ChildFrames...) {
			if found := trees[0].Frame; found.ParentID == d.frame {
				frames = append(frames, Frame{session: s, frame: found.ID, Failed: found.UnreachableURL != ""})
			}
		}
	}
	for i := range frames {
		if err := d.place(ctx, &frames[i]); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(frames, func(a, b Frame) int { return strings.Compare(a.ID, b.ID) })
	return frames, nil
}

func (d *Document) place(ctx context.Context, frame *Frame) error {
	var owner proto.DOMGetFrameOwnerResult
	var resolved proto.DOMResolveNodeResult
	if err := d.session.call(ctx, proto.DOMGetFrameOwner{FrameID: frame.frame}, &owner); err != nil {
		return err
	}
	if err := d.session.call(ctx, proto.DOMResolveNode{BackendNodeID: owner.BackendNodeID, ExecutionContextID: d.world}, &resolved); err != nil {
		return err
	}
	place := callFunction{Object: resolved.Object.ObjectID, Function: "function () { return JSON.stringify(probe.placeFrame(this)); }"}
	return place.run(ctx, d.session.call, nil, frame)
}

// PaintOrder returns, by key, the place of each named node's layer in the order in which the browser paints.
func (d *Document) PaintOrder(ctx context.Context) (map[int]int, error) {
	var snapshot struct {
		Strings   []string
		Documents []struct {
			Nodes struct {
				BackendNodeID []proto.DOMBackendNodeID
				Attributes    [][]int
			}
			Layout struct{ NodeIndex, PaintOrders []int }
		}
	}
	if err := d.session.call(ctx, proto.DOMSnapshotCaptureSnapshot{ComputedStyles: []string{}, IncludePaintOrder: true}, &snapshot); err != nil {
		return nil, err
	}
	attribute, prefix := slices.Index(snapshot.Strings, "data-boardshot-key"), strconv.Itoa(d.serial)+"."
	order := map[int]int{}
	d.nodes = map[int]proto.DOMBackendNodeID{}
	for _, document := range snapshot.Documents {
		for i, node := range document.Layout.NodeIndex {
			for pair := range slices.Chunk(document.Nodes.Attributes[node], 2) {
				if pair[0] != attribute || pair[1] < 0 {
					continue
				}
				number, ours := strings.CutPrefix(snapshot.Strings[pair[1]], prefix)
				if key, err := strconv.Atoi(number); ours && err == nil {
					order[key], d.nodes[key] = document.Layout.PaintOrders[i], document.Nodes.BackendNodeID[node]
				}
			}
		}
	}
	return order, nil
}

// Accessible returns a node's role and name in the accessibility tree. Both are empty if it says nothing there.
func (d *Document) Accessible(ctx context.Context, key int) (role, name string, err error) {
	if d.nodes[key] == 0 {
		return "", "", nil
	}
	var tree struct {
		Nodes []struct{ Role, Name struct{ Value any } }
	}
	err = d.session.call(ctx, partialTree{Node: d.nodes[key]}, &tree)
	if err != nil || len(tree.Nodes) == 0 {
		return "", "", err
	}
	role, _ = tree.Nodes[0].Role.Value.(string)
	name, _ = tree.Nodes[0].Name.Value.(string)
	if role == "generic" || role == "none" || role == "RootWebArea" {
		return "", "", nil
	}
	return role, fmt.Sprintf("%.200s", strings.TrimSpace(name)), nil
}

// partialTree can say false, which rod's own type leaves out.
type partialTree struct {
	Node      proto.DOMBackendNodeID `json:"backendNodeId"`
	Relatives bool                   `json:"fetchRelatives"`
}

func (partialTree) ProtoReq() string { return "Accessibility.getPartialAXTree" }

// PagePicture says what to capture of a page, on the board.
type PagePicture struct {
	View geom.Rect `json:"view"`
	// Window is what the page shows by itself.
	Window geom.Rect `json:"window"`
	Scale  float64   `json:"scale"`
	Marks  []Mark    `json:"marks"`
}

// Capture returns a picture, and leaves the page as it was. quality is that of a JPEG, or 0 for a PNG.
func (d *Document) Capture(ctx context.Context, picture PagePicture, quality int) ([]byte, error) {
	picture.Marks = append([]Mark{}, picture.Marks...)
	var clip struct {
		proto.PageViewport
		Beyond bool
	}
	if err := d.ask(ctx, "frame", picture, &clip); err != nil {
		return nil, err
	}
	request := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng, Clip: &clip.PageViewport, CaptureBeyondViewport: clip.Beyond}
	if quality > 0 {
		request.Format, request.Quality = proto.PageCaptureScreenshotFormatJpeg, &quality
	}
	var captured proto.PageCaptureScreenshotResult
	if err := d.session.call(ctx, request, &captured); err != nil {
		return nil, err
	}
	if len(captured.Data) == 0 {
		return nil, errors.New("the browser returned an empty picture")
	}
	return captured.Data, d.Restore(ctx)
}
