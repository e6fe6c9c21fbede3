package checks

import (
	"fmt"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/shots/internal/scene"
)

const smallestLegible = 10

func findTinyText(_ *scene.Scene, item *scene.Item) []Finding {
	for _, run := range item.Runs {
		if run.Size < smallestLegible {
			return []Finding{{Spot: item.Words, Message: fmt.Sprintf("Its words are %.3g px high; under %d px they are hard to read.", run.Size, smallestLegible)}}
		}
	}
	return nil
}

func findEscapedNewline(_ *scene.Scene, item *scene.Item) []Finding {
	e := item.Element
	// In code and in a Windows path, a backslash and n are meant.
	if !strings.Contains(e.Text, `\n`) || e.Font == "mono" {
		return nil
	}
	for i, part := range strings.Split(strings.ReplaceAll(e.Text, "```", "`"), "`") {
		slip := slices.ContainsFunc(strings.Fields(part), func(word string) bool {
			return strings.Contains(word, `\n`) && strings.Index(word, `:\`) != 1 && !strings.HasPrefix(word, "$")
		})
		if slip && i%2 == 0 {
			return []Finding{{Spot: item.Words, Message: `Its words show a backslash and n; for a line break, write \n in the JSON, not \\n.`}}
		}
	}
	return nil
}

func findUnknownType(_ *scene.Scene, item *scene.Item) []Finding {
	switch e := item.Element; {
	case item.Templated:
	case e.Canvas:
		return unknownCanvasType(e)
	case !e.HasKnownType():
		return []Finding{{Message: "The type " + quote(e.Type) + " is drawn as a plain box; the types are sticky, text, shape, frame, image and connector."}}
	case e.Type == boards.Shape && !slices.Contains([]string{"", "rect", "ellipse", "diamond"}, e.Shape):
		return []Finding{{Message: "The shape " + quote(e.Shape) + " is drawn as a rect; the shapes are rect, ellipse and diamond."}}
	}
	return nil
}

func findUnknownColor(_ *scene.Scene, item *scene.Item) []Finding {
	e := item.Element
	if e.Canvas {
		return unknownCanvasColor(e)
	}
	for _, key := range [][2]string{{"color", e.Color}, {"fill", e.Fill}, {"stroke", e.Stroke}} {
		if key[1] != "" && boards.Color(key[1]) == "" {
			return []Finding{{Message: fmt.Sprintf("Its %q, %s, is no CSS colour, so the default is drawn.", key[0], quote(key[1]))}}
		}
	}
	return nil
}
