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
	case e.Attachment == nil || e.Attachment.Refusal != "":
		why := ""
		if e.Attachment != nil {
			why = ": " + e.Attachment.Refusal
		}
		return []Finding{{Message: fmt.Sprintf("%.200q is not at hand, so %s%s.", e.File, drawn, why)}}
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

// isCaption reports whether a glyph is part of the name above a file or link, which the app adds and a reader can do without.
func isCaption(item *scene.Item, glyph scene.Glyph) bool {
	return item.Element.Canvas && (item.Is(boards.File) || item.Is(boards.Link)) && glyph.Bounds.Center().Y < item.Box.Y
}
