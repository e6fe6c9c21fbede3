package checks

import (
	"fmt"
	"slices"
	"strings"

	"boardshot/shots/internal/scene"
)

func findMissingGlyphs(_ *scene.Scene, item *scene.Item) []Finding {
	var codes []string
	for _, run := range item.Runs {
		for _, character := range run.Missing {
			if code := fmt.Sprintf("U+%04X", character); !slices.Contains(codes, code) && len(codes) < 4 {
				codes = append(codes, code)
			}
		}
	}
	if len(codes) == 0 {
		return nil
	}
	return []Finding{{Severity: Error, Spot: item.Words, Message: "Characters are drawn as empty boxes, since no font has them: " + strings.Join(codes, ", ") + "."}}
}
