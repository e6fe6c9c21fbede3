package checks

import (
	"fmt"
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

// temper lowers a finding that rests on an edge's route. JSON Canvas stores none, so each app draws its own:
// much like ours if the file gives both sides, and anywhere if it does not.
func temper(s *scene.Scene, finding *Finding) {
	if finding.Check == "dangling" || finding.Check == "missing-glyphs" {
		return
	}
	for _, id := range []string{finding.Element, finding.Other} {
		if item := s.Item(id); item != nil && item.Element.Canvas && item.Is(boards.Connector) {
			if finding.Severity = min(finding.Severity, Warning); item.Element.FromSide == "" || item.Element.ToSide == "" {
				finding.Severity = Hint
			}
		}
	}
}

