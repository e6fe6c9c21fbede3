package viewertest

import (
	"os"
	"path/filepath"
	"testing"
)

// appTheme returns a folder with the sweeping rules that an app's stylesheet has.
func appTheme(t *testing.T) string {
	folder := t.TempDir()
	const rules = `* { margin: 0; box-sizing: content-box; letter-spacing: 0.2px }
		html { font-size: 10px } body { display: flex; padding: 40px; background: #fdf6e3; font: italic 15px/1.25 "Board Serif"; word-spacing: 1px }
		.stage { background: none } main, header, aside, section, form { margin: 50px; border: 9px solid red; text-transform: uppercase }
		h1, h2 { font-variant: small-caps } header h1::before { content: "Acme" }
		button, textarea { min-height: 70px; border-radius: 0; box-shadow: 0 0 9px red } header img { width: 100% }`
	if err := os.WriteFile(filepath.Join(folder, "app.css"), []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAnAppsStylesheetLeavesTheControlsAlone(t *testing.T) {
	controls := func(theme string) string {
		p := visit(t, startIn(t, theme, clipped).link("edit"))
		p.wait(`verdict() === "fail" && resting() && control("Fix all")`)
		return p.eval(`document.fonts.ready.then(() => [...document.querySelectorAll(".v-head, .v-head *, #v-edit *, #v-panel, #v-panel :is(h2, textarea, .v-button)")]
			.map((node) => ((b, style) => [node.localName, b.width, b.height, style.font, style.color, style.boxShadow])(node.getBoundingClientRect(), getComputedStyle(node))).join("\n"))`)
	}
	if ours, theirs := controls("light"), controls(appTheme(t)); ours == "" || ours != theirs {
		t.Errorf("in the light theme:\n%s\nin the app's:\n%s", ours, theirs)
	}
}
