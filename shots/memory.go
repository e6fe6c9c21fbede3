package shots

import (
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/fixes"
	"boardshot/shots/internal/mirror"
)

// memory is what a tab's earlier looks at its board spare the next.
type memory struct {
	mirror   *mirror.Mirror
	checks   checks.Memo
	fixes    fixes.Memo
	painting painting
	// report is of judged. shot is the last content of which a picture went out, or was prepared.
	report       *Report
	judged, shot *mirror.Shown
}

func (c *Camera) memoryOf(tab *browser.Tab) *memory {
	known, ok := tab.Memory.(*memory)
	if !ok {
		known = &memory{mirror: mirror.New(tab, c.renderer)}
		tab.Memory = known
	}
	return known
}
