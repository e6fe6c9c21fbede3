package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/scene"
)

// sheet is one document: the page, or a frame in it.
type sheet struct {
	document *browser.Document
	journal  *browser.Journal
	tables   mirror.Tables
	// prefix, scale and shift take its names and coordinates to those of the page.
	prefix string
	scale  float64
	shift  geom.Point

	// notes holds, by id, why an element cannot be judged, where the probe cannot know.
	notes  map[string]string
	errors []browser.Exception
	census []counted

	current *reading
	// detailed holds drawings by the hash of their coarse measurements, so that a trial measures again only what it moved.
	detailed map[uint64]*scene.Drawing
	seed     maphash.Seed
}

// counted is an element that the app says it has.
type counted struct {
	ID string
	geom.Rect
}

// reading is a sheet as it was measured once.
type reading struct {
	title          string
	window, extent geom.Rect
	// zoom is the window's pixels to one of the board.
	zoom     float64
	controls int
	scene    *scene.Scene
	items    []*scene.Item
	elements map[string]*browser.PageElement
}

func (s *sheet) measure(ctx context.Context) (*reading, error) {
	survey, err := s.document.Survey(ctx, nil)
	if err != nil {
		return nil, err
	}
	if len(survey.Elements) > maxElements {
		return nil, failure("the page is past the limit of 20,000 elements")
	}
	if err := s.tables.Extend(&survey.Measurements); err != nil {
		return nil, err
	}
	order, err := s.document.PaintOrder(ctx)
	if err != nil {
		return nil, err
	}
	r := &reading{
		title: survey.Title, window: rect(survey.View), extent: rect(survey.Extent), zoom: survey.Zoom, controls: survey.Controls,
		elements: map[string]*browser.PageElement{},
	}
	for i := range survey.Elements {
		r.elements[survey.Elements[i].ID] = &survey.Elements[i]
	}
	for _, known := range s.census {
		if r.elements[known.ID] == nil && known.ID != "" && len(survey.Elements) < maxElements {
			culled := browser.PageElement{Key: -1, ID: known.ID, Kind: boards.Shape, Marked: true, Culled: true}
			culled.Box, culled.Opacity = [4]float64{known.X, known.Y, max(known.Width, 1), max(known.Height, 1)}, 1
			survey.Elements, r.elements[known.ID] = append(survey.Elements, culled), &culled
		}
	}
	for place := range survey.Elements {
		element := &survey.Elements[place]
		item := itemOf(element, s.drawing(element, false))
		item.Rank = scene.Rank{Layer: order[element.Key], Z: float64(element.Group), Place: place}
		s.addNotes(item, element)
		r.items = append(r.items, item)
	}
	background := mirror.Color(survey.Background).Over(scene.Color{R: 1, G: 1, B: 1, A: 1})
	r.scene = scene.New(background, geom.Rect{}, r.items)
	r.relate()
	if err := s.addDetail(ctx, r); err != nil {
		return nil, err
	}
	// The page is alive, so what was measured again may have moved.
	r.scene = scene.New(background, geom.Rect{}, r.items)
	r.nameCuts()
	return r, nil
}

func (s *sheet) addDetail(ctx context.Context, r *reading) error {
	if s.detailed == nil {
		s.detailed, s.seed = map[uint64]*scene.Drawing{}, maphash.MakeSeed()
	}
	var keys []int
	hashes := map[string]uint64{}
	for _, item := range r.items {
		if item.Node.Scenery || !r.scene.NeedsDetail(item) {
			continue
		}
		element := r.elements[item.ID]
		hashes[item.ID] = hashOf(s.seed, element)
		if known := s.detailed[hashes[item.ID]]; known != nil {
			item.Drawing = known
		} else {
			keys = append(keys, element.Key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	survey, err := s.document.Survey(ctx, keys)
	if err != nil {
		return err
	}
	if err := s.tables.Extend(&survey.Measurements); err != nil {
		return err
	}
	for i := range survey.Elements {
		if item := r.scene.Item(survey.Elements[i].ID); item != nil && hashes[item.ID] != 0 {
			item.Drawing = s.drawing(&survey.Elements[i], true)
			s.detailed[hashes[item.ID]] = item.Drawing
		}
	}
	return nil
}

func (s *sheet) addNotes(item *scene.Item, element *browser.PageElement) {
	item.Node.Doubt = cmp.Or(s.notes[item.ID], item.Node.Doubt)
	if element.Src != "" {
		item.Element.Attachment = &boards.Attachment{Refusal: "nothing that a browser can draw came from " + strings.TrimPrefix(browser.Redact(element.Src), fileOrigin)}
		if slices.ContainsFunc(s.journal.Logs(), func(log browser.Log) bool {
			return log.URL == browser.Redact(element.Src) && errors.Is(log.Cause, errNotAllowed)
		}) {
			item.Element.Allow = append(item.Element.Allow, "broken-image")
			item.Node.Doubt = "the picture's origin is not allowed; add it with --page-allow"
		}
	}
	if item.ID != Root {
		return
	}
	for _, e := range s.errors {
		if e.URL == "" || strings.HasPrefix(e.URL, "about:") {
			item.Node.Errors = append(item.Node.Errors, e.Text)
			continue
		}
		source := &boards.Source{File: Local(e.URL), Line: e.Line}
		// The finding's own source says where a lone error was thrown.
		if len(s.errors) > 1 || item.Element.Source != nil {
			e.Text = fmt.Sprintf("%s (%s:%d)", e.Text, source.File, source.Line)
		}
		item.Node.Errors, item.Element.Source = append(item.Node.Errors, e.Text), cmp.Or(item.Element.Source, source)
	}
}

// Local returns an address as the user knows it: that of a file is its path in the page's folder.
func Local(address string) string { return strings.TrimPrefix(address, fileOrigin+"/") }

// doubt notes why an element cannot be judged, for this reading and all later ones.
func (s *sheet) doubt(id, reason string) {
	s.notes[id] = reason
	if item := s.current.scene.Item(id); item != nil {
		item.Node.Doubt = reason
	}
}

// judge runs the checks, and puts their findings in the names and coordinates of the page.
func (s *sheet) judge(suite *checks.Suite, r *reading) []Finding {
	found, _ := suite.Run(r.scene, r.items)
	var findings []Finding
	seen := map[string]bool{}
	for _, local := range found {
		f := Finding{Finding: local, sheet: s, local: local, Source: r.scene.Item(local.Element).Element.Source}
		// Words with no name of their own go by that of the box which they do not fit.
		if box := r.elements[r.boxOf(local)]; box != nil && box.Named && !r.elements[local.Element].Named {
			f.Element, f.Other = box.ID, ""
		}
		if f.Element = s.prefix + f.Element; f.Other != "" {
			f.Other = s.prefix + f.Other
		}
		if f.Box, f.Spot = s.place(f.Box), s.place(f.Spot); !seen[f.ID()] {
			findings, seen[f.ID()] = append(findings, f), true
		}
	}
	return findings
}

func (s *sheet) place(r geom.Rect) geom.Rect {
	return geom.Rect{X: r.X*s.scale + s.shift.X, Y: r.Y*s.scale + s.shift.Y, Width: r.Width * s.scale, Height: r.Height * s.scale}
}

// boxOf returns the id of the box that a finding's words do not fit, or "" for a finding of another kind.
func (r *reading) boxOf(f checks.Finding) string {
	switch f.Check {
	case "clipped":
		return cmp.Or(f.Other, f.Element)
	case "spills":
		return r.scene.Holder(r.scene.Item(f.Element)).ID
	}
	return ""
}

// betweenMarked reports whether the finding is about two elements that the profile marks.
func (f Finding) betweenMarked() bool {
	elements := f.sheet.current.elements
	return elements[f.local.Element].Marked && elements[f.local.Other] != nil && elements[f.local.Other].Marked
}

// fault names the finding's nodes to the probe.
func (f Finding) fault() browser.Fault {
	r := f.sheet.current
	element := r.elements[f.local.Element]
	fault := browser.Fault{Check: f.Check, Subject: element.Key, Other: element.Key}
	if other := r.elements[cmp.Or(r.boxOf(f.local), f.local.Other)]; other != nil {
		fault.Other = other.Key
	}
	if f.Check == "click-blocked" {
		fault.Subject, fault.Other = element.Blocked.Control, element.Blocked.Blocker
	}
	return fault
}

func rect(box [4]float64) geom.Rect {
	return geom.Rect{X: box[0], Y: box[1], Width: box[2], Height: box[3]}
}
