package render_test

import (
	"encoding/json"
	"strings"
	"testing"

	"boardshot/render"
)

func drawnAsMarkdown(t *testing.T, words string) bool {
	t.Helper()
	document, _ := json.Marshal(map[string]any{"elements": []any{map[string]any{"id": "a", "type": "sticky", "markdown": words}}})
	drawn := page(t, string(document), render.PageOptions{})
	if !strings.Contains(drawn, `class="words`) {
		t.Fatalf("the words are lost: %.80q", words)
	}
	return strings.Contains(drawn, `class="words markdown"`)
}

func TestMarkdownPastALimitIsDrawnAsPlainText(t *testing.T) {
	table := func(columns, rows int) string {
		return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("b\n", rows)
	}
	for name, pair := range map[string][2]string{
		"nested quotes":     {strings.Repeat(">", 20) + "a", strings.Repeat(">", 70) + "a"},
		"nested lists":      {strings.Repeat("- ", 12) + "a", strings.Repeat("- ", 40) + "a"},
		"emphasis":          {strings.Repeat("*a* ", 900), strings.Repeat("*a* ", 1100)},
		"unclosed links":    {strings.Repeat("[a](", 60), strings.Repeat("[a](", 70)},
		"padded table rows": {table(2, 3), table(40, 40)},
		"nodes":             {strings.Repeat("- *a*\n\n", 1500), strings.Repeat("- *a*\n\n", 3000)},
	} {
		if !drawnAsMarkdown(t, pair[0]) {
			t.Errorf("%s: what is within the limit is drawn as plain text", name)
		}
		if drawnAsMarkdown(t, pair[1]) {
			t.Errorf("%s: what is past the limit is drawn as Markdown", name)
		}
	}
}

func TestALongOrdinaryNoteIsMarkdown(t *testing.T) {
	const section = "## Plan\n\nSome *words* and a [link](x).\n\n- one\n  - two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n" +
		"```go\nfunc main() {}\n```\n\n> quoted\n\n--------------------------------------------------------------------------------\n\n"
	if !drawnAsMarkdown(t, strings.Repeat(section, 200)) {
		t.Error("it is drawn as plain text")
	}
}
