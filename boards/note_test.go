package boards_test

import "testing"

func TestOnlyClassesInFrontMatterRestyleACard(t *testing.T) {
	for text, want := range map[string]bool{
		"---\ncssclasses:\n  - round\n---\nRye":    true,
		"---\r\ncssclasses: [\"a\", b]\r\n---\r\n": true,
		"---\ntags: x\ncssclass: round\n---":       true,
		"---\ncssclasses: []\ntags: x\n---":        false,
		"---\ncssclasses:\ntags:\n  - x\n---":      false,
		"---\ntags: x\n---\ncssclasses: round":     false,
		"cssclasses: round":                        false,
	} {
		board := parse(t, `{"nodes":[{"id":"a","type":"text","x":0,"y":0,"width":9,"height":9,"text":`+quoted(text)+`}]}`)
		if got := board.Element("a").Restyled; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
