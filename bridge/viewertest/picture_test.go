//go:build pictures

package viewertest

import (
	"os"
	"testing"
)

// TestPictures remakes the viewer's pictures in the README and the docs.
func TestPictures(t *testing.T) {
	s := start(t, example())
	s.agentShoots()
	s.agentNotes("The title loses “Launch Plan” on the right. Widening its box fixes it and touches nothing else.")
	p := visit(t, s.link("edit"))
	save := func(name string) {
		p.wait(`verdict() === "fail" && resting() && [...document.images].every((image) => image.complete || image.getBoundingClientRect().top > innerHeight)`)
		p.page.Mouse.MustMoveTo(0, 0)
		p.check(os.WriteFile("../../docs/pictures/"+name+".png", p.page.MustScreenshot(), 0o644))
	}
	p.resize(1440, 820, 1.5)
	p.sees("still stands")
	p.click("hidden on the right")
	p.wait(`$(".v-target")`)
	p.click("Fit to screen")
	save("viewer")

	p.resize(375, 740, 1.5)
	p.prefer("prefers-color-scheme", "dark")
	p.click("hidden on the right")
	save("viewer-phone")
}
