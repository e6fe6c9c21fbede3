package checks

import (
	"fmt"
	"strings"

	"boardshot/shots/internal/scene"
)

// These checks find nothing on a mirror, which has no scripts, controls or window.

func findClickBlocked(_ *scene.Scene, item *scene.Item) []Finding {
	if item.Node == nil || item.Node.Blocker == "" {
		return nil
	}
	return []Finding{{
		Severity: Error, Other: item.Node.Blocker,
		Message: fmt.Sprintf("%.0f%% of it cannot be clicked: %.80q takes the clicks.", 100*item.Node.Blocked, item.Node.Blocker),
	}}
}

func findPageOverflow(_ *scene.Scene, item *scene.Item) []Finding {
	if item.Node == nil || item.Node.Overflow == 0 {
		return nil
	}
	return []Finding{{Severity: Error, Message: "It makes the page scroll sideways by " + px(item.Node.Overflow) + "."}}
}

func findScriptError(_ *scene.Scene, item *scene.Item) []Finding {
	const shown = 3
	if item.Node == nil || len(item.Node.Errors) == 0 {
		return nil
	}
	errors := item.Node.Errors
	message := "Uncaught: " + strings.Join(errors[:min(len(errors), shown)], "; then ")
	if len(errors) > shown {
		message += fmt.Sprintf("; and %d more", len(errors)-shown)
	}
	return []Finding{{Severity: Error, Message: message + "."}}
}

// findDoubt gives a page's own reason, if it has one, before those of the drawing.
func findDoubt(s *scene.Scene, item *scene.Item) []Finding {
	if item.Node == nil || item.Node.Doubt == "" {
		return findUnmeasured(s, item)
	}
	return []Finding{{Severity: Warning, Message: "It could not be judged: " + item.Node.Doubt + "."}}
}

func isScenery(item *scene.Item) bool { return item != nil && item.Node != nil && item.Node.Scenery }
