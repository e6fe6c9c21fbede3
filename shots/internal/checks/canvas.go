package checks

import (
	"fmt"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/shots/internal/scene"
)

func findMissingFile(_ *scene.Scene, item *scene.Item) []Finding {
	e, drawn := item.Element, "a plain card is drawn"
	if e.Type == boards.Frame {
		drawn = "the group is drawn without it"
	}
	switch {
	case !e.Canvas || e.Type != boards.File && e.File == "":
	case strings.TrimSpace(e.File) == "":
		return []Finding{{Message: `It has no "file", so ` + drawn + "."}}
	case e.Attachment == nil:
		return []Finding{{Message: "Its file is not at hand, so " + drawn + "."}}
	case e.Attachment.Refusal != "": // it names the file, and leaves out a URL's query
		return []Finding{{Message: "Its file is not at hand, so " + drawn + ": " + e.Attachment.Refusal + "."}}
	case e.Type == boards.File && e.Attachment.MediaType == "text/markdown":
		if _, found := e.Shown(); !found {
			return []Finding{{Message: fmt.Sprintf("%.200q has no %s, so %s.", e.File, quote(e.Subpath), drawn)}}
		}
	}
	return nil
}

func unknownCanvasType(e *boards.Element) []Finding {
	if e.HasKnownType() {
		return nil
	}
	return []Finding{{Message: "The type " + quote(e.Type) + " is drawn as a plain card; JSON Canvas has text, file, link and group."}}
}

func unknownCanvasColor(e *boards.Element) []Finding {
	if _, known := boards.CanvasColor(e.Color); known {
		return nil
	}
	return []Finding{{Message: `Its "color", ` + quote(e.Color) + `, is neither hex nor "1" to "6", so none is drawn.`}}
}

// isEdge reports whether item is an edge of JSON Canvas, whose route each app draws in its own way.
func isEdge(item *scene.Item) bool {
	return item != nil && item.Element.Canvas && item.Is(boards.Connector)
}

// isGuessed reports whether an edge lacks a side, so that another app may draw it quite elsewhere.
func isGuessed(item *scene.Item) bool {
	return isEdge(item) && (item.Element.FromSide == "" || item.Element.ToSide == "")
}

// restsOnRoute reports whether a finding would change if an edge ran another way.
func restsOnRoute(s *scene.Scene, finding Finding) bool {
	return slices.Contains([]string{"covered", "overlap", "crossing", "contrast"}, finding.Check) &&
		(isEdge(s.Item(finding.Element)) || isEdge(s.Item(finding.Other)))
}

// restyledParty returns the card whose unknown outline and fill a finding between two elements rests on, or nil.
func restyledParty(s *scene.Scene, finding Finding) *scene.Item {
	if !slices.Contains([]string{"covered", "overlap", "crossing"}, finding.Check) {
		return nil
	}
	for _, id := range []string{finding.Other, finding.Element} {
		if item := s.Item(id); item != nil && item.Element.Restyled {
			return item
		}
	}
	return nil
}

// unjudged replaces the findings from one item that rest on a restyled card with one hint that says so.
// A vault's CSS makes Venn diagrams and see-through labels of such cards, which a fix would pull apart.
func (suite *Suite) unjudged(s *scene.Scene, item *scene.Item, findings []Finding) []Finding {
	const name = "unmeasured"
	told := !slices.ContainsFunc(suite.checks, func(c check) bool { return c.name == name }) ||
		slices.ContainsFunc(findings, func(f Finding) bool { return f.Check == name })
	kept := findings[:0]
	for _, finding := range findings {
		restyled := restyledParty(s, finding)
		if restyled == nil {
			kept = append(kept, finding)
			continue
		}
		if told || isWaived(s, finding) {
			continue
		}
		met := finding.Other
		if met == item.ID {
			met = finding.Element
		}
		told, kept = true, append(kept, Finding{
			Check: name, Element: item.ID, Box: boxOf(item), Spot: finding.Spot,
			Message: fmt.Sprintf("How it meets %s is not judged: the cssclasses of %s are not drawn.", quote(met), quote(restyled.ID)),
		})
	}
	return kept
}

// tempered lowers the findings from one item that rest on a route: none is an error, and a guessed route gets one hint at most.
func tempered(s *scene.Scene, item *scene.Item, findings []Finding) []Finding {
	kept, hinted := findings[:0], false
	for _, finding := range findings {
		switch {
		case !restsOnRoute(s, finding):
		case !isGuessed(s.Item(finding.Element)) && !isGuessed(s.Item(finding.Other)):
			finding.Severity = min(finding.Severity, Warning)
		case hinted || !isGuessed(item):
			continue
		default:
			finding.Severity, hinted = Hint, true
		}
		kept = append(kept, finding)
	}
	return kept
}

// grazingDepth is how far a line may cut into a card without crossing it. An app's own curve may well clear a corner that ours cuts.
func grazingDepth(card *scene.Item) float64 {
	const routeSlack = 12
	if !card.Element.Canvas {
		return edgeTolerance
	}
	return min(routeSlack, card.Box.Width/4, card.Box.Height/4)
}

// isCaption reports whether a glyph is part of the name above a file or link, which the app adds and a reader can do without.
func isCaption(item *scene.Item, glyph scene.Glyph) bool {
	return item.Element.Canvas && (item.Is(boards.File) || item.Is(boards.Link)) && glyph.Bounds.Center().Y < item.Box.Y
}
