package shots_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/shots"
)

func card(id string, x, y, width, height float64, text string) string {
	return el(id, "text", x, y, width, height, fmt.Sprintf(`"text":%q`, text))
}

func edge(id, from, to string, more ...string) string {
	return "{" + strings.Join(append([]string{fmt.Sprintf(`"id":%q,"fromNode":%q,"toNode":%q`, id, from, to)}, more...), ",") + "}"
}

func canvasOf(nodes []string, edges ...string) string {
	return `{"nodes":[` + strings.Join(nodes, ",") + `],"edges":[` + strings.Join(edges, ",") + `]}`
}

func graded(report *shots.Report) []string {
	var findings []string
	for _, finding := range report.Findings {
		findings = append(findings, string(finding.Severity)+" "+finding.ID)
	}
	return findings
}

func TestACanvasIsJudgedByWhatItsFileHolds(t *testing.T) {
	const sides, round = `"fromSide":"right","toSide":"left"`, "---\ncssclasses:\n  - round\n---\n"
	const list = "# 烤箱\n- 确认送货时间\n- 预约安装\n- 试烤一炉"
	type nodes = []string
	row := func(between ...string) nodes {
		return append(nodes{card("a", 0, 0, 120, 60, "Mix"), card("b", 600, 0, 120, 60, "Bake")}, between...)
	}
	camera := newCamera(t, shots.Config{})
	for name, c := range map[string]struct{ canvas, want string }{
		"one line in a low card":   {canvasOf(nodes{card("a", -90, -90, 250, 40, "Order flour by Friday")}), ""},
		"an empty card as a rule":  {canvasOf(nodes{card("a", 0, 0, 600, 6, "")}), ""},
		"front matter, comments":   {canvasOf(nodes{card("a", 0, 0, 250, 60, "---\ntags: x\nowner: y\n---\nFlour %%and\n\nmore%%")}), ""},
		"an edge to a group":       {canvasOf(row(el("g", "group", 560, -40, 200, 140, `"label":"Oven"`)), edge("e", "a", "g")), ""},
		"a file that is not here":  {canvasOf(nodes{el("f", "file", 0, 0, 300, 200, `"file":"Gone.md"`)}), "hint missing-file:f"},
		"equal heights in a stack": {canvasOf(nodes{card("a", 0, 0, 240, 100, list), card("b", 0, 120, 240, 100, list)}), "error clipped:a, error clipped:b"},
		"a card across its group":  {canvasOf(nodes{el("g", "group", 0, 0, 300, 200), card("a", 20, 130, 200, 100, "Salt")}), "warning overlap:a:g"},

		"an edge through a card":    {canvasOf(row(card("c", 300, -20, 120, 100, "Rest")), edge("e", "a", "b", sides)), "warning crossing:e:c"},
		"an edge that grazes one":   {canvasOf(row(card("c", 300, 22, 120, 100, "Rest")), edge("e", "a", "b", sides)), ""},
		"an edge with no sides":     {canvasOf(row(card("c", 300, -20, 120, 100, "Rest")), edge("e", "a", "b")), "hint crossing:e:c"},
		"an edge through restyling": {canvasOf(row(card("c", 200, -20, 120, 100, round), card("d", 400, -20, 120, 100, round)), edge("e", "a", "b", sides)), "hint unmeasured:e"},

		"plain cards that overlap":  {canvasOf(nodes{card("a", 0, 0, 300, 300, "Rye"), card("b", 200, 0, 310, 300, "Wheat")}), "warning overlap:a:b"},
		"a Venn diagram":            {canvasOf(nodes{card("a", 0, 0, 300, 300, round+"Rye"), card("b", 200, 0, 310, 300, round+"Wheat")}), "hint unmeasured:a"},
		"a restyled card that cuts": {canvasOf(nodes{card("a", 0, 0, 240, 100, round+list)}), "error clipped:a"},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := camera.Check(t.Context(), subject(t, "b", c.canvas))
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(graded(report), ", "); got != c.want {
				t.Fatalf("got %q, want %q: %+v", got, c.want, report.Findings)
			}
			fixed, err := boards.Rewrite([]byte(c.canvas), report.Patch)
			if err != nil {
				t.Fatal(err)
			}
			after, err := camera.Check(t.Context(), subject(t, "b", string(fixed)))
			if err != nil {
				t.Fatal(err)
			}
			for _, left := range graded(after) {
				if strings.HasPrefix(left, "error") || !slices.Contains(graded(report), left) {
					t.Errorf("%s has %s", fixed, left)
				}
			}
		})
	}
}

func TestAMissingFileIsReportedWithoutItsQuery(t *testing.T) {
	board := subject(t, "b", canvasOf([]string{el("f", "file", 0, 0, 300, 200, `"file":"https://cdn.example/a.png?key=secret"`)}))
	report, err := newCamera(t, shots.Config{}).Check(t.Context(), board)
	if err != nil || len(report.Findings) != 1 || strings.Contains(report.Findings[0].Message, "secret") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestACanvasInAThemeThatDoesNotKnowIt(t *testing.T) {
	canvas := canvasOf([]string{card("a", 0, 0, 120, 60, "Mix"), card("b", 400, 0, 120, 60, "Bake")},
		edge("e", "a", "b", `"fromSide":"right","toSide":"left","label":"then"`))
	wantFaults(t, themed(t, map[string]string{"board.css": "body { background: #123; color: #eee }"}), canvas)
	wantFaults(t, themed(t, map[string]string{"app.css": ".connector > .words { color: #eee }"}), canvas, "contrast:e")
}

func TestWordsElsewhereDoNotChangeAMeasurement(t *testing.T) {
	var messages []string
	for _, elsewhere := range []string{"Week", "Неделя"} {
		report := wantFaults(t, newCamera(t, shots.Config{}), canvasOf([]string{
			el("g", "group", -20, -40, 700, 300, fmt.Sprintf(`"label":%q`, elsewhere)), card("a", 0, 0, 260, 100, "## Oven\n- Confirm\n- Book\n- Bake a test batch"),
		}), "clipped:a")
		messages = append(messages, report.Findings[0].Message)
	}
	if messages[0] != messages[1] {
		t.Errorf("got %q", messages)
	}
}
