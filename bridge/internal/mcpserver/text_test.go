package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots"
)

func finding(id, message string, ops int) shots.Finding {
	fix := &shots.Fix{Proven: true}
	for i := range ops {
		fix.Ops = append(fix.Ops, boards.Op{Op: "update", ID: fmt.Sprint("e", i), Set: map[string]any{"width": 568}})
	}
	return shots.Finding{ID: "clipped:" + id, Severity: shots.Error, Message: message, Fix: fix, Source: &boards.Source{File: id, Line: 3}}
}

func report(findings ...shots.Finding) *shots.Report {
	return &shots.Report{
		Board: strings.Repeat("b", 128), Version: 1234, Verdict: shots.Fail, Findings: findings, Budget: &shots.Budget{Used: 1, Limit: 5},
		Shot: &shots.Shot{ID: "0123456789abcdef", Width: 1200, Height: 768}, Changes: &shots.Changes{Fixed: []string{"x"}},
	}
}

func TestOneFindingFitsAndItsFixIsWholeOrPointedTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := finding(rapid.StringN(1, 300, -1).Draw(t, "id"), strings.Repeat("word\n", rapid.IntRange(1, 200).Draw(t, "words")), rapid.IntRange(1, 30).Draw(t, "ops"))
		r := report(f)
		if rapid.Bool().Draw(t, "all that a head can say") {
			sayEverything(r)
		}
		text := listing{canEdit: rapid.Bool().Draw(t, "canEdit")}.text(r)
		if chars(text) > 600 || strings.Contains(text, "word\n") || !strings.Contains(text, "error ") {
			t.Fatalf("%d characters: %s", chars(text), text)
		}
		if !strings.Contains(text, fixText(f)) && !strings.HasSuffix(text, checkTool+".") {
			t.Fatalf("no fix: %s", text)
		}
		if whole := findingText(r, showID(f.ID)); !strings.HasSuffix(whole, fixText(f)) {
			t.Fatalf("no whole fix: %s", whole)
		}
	})
}

func sayEverything(r *shots.Report) {
	far := geom.Rect{X: -1e6, Y: -1e6, Width: 2e6, Height: 2e6}
	r.Patch, r.Findings[0].Mark = r.Findings[0].Fix.Ops, 1
	r.Changes.Fixed = slices.Repeat([]string{strings.Repeat("x", 70)}, 1000)
	r.Shot.View, r.Shot.TooLarge, r.Shot.Regions = far, true, []geom.Rect{far, far, far, far}
	r.Shot.Diff, r.Shot.CloseUps = &shots.Diff{Changed: true, Region: far}, []shots.CloseUp{{Finding: r.Findings[0].ID}}
}

func TestALongPatchComesInPages(t *testing.T) {
	r := report(finding("e", "Cut.", 1000))
	r.Patch = r.Findings[0].Fix.Ops
	for offset := 0; offset < len(r.Patch); {
		text, err := patchText(r, offset)
		if err != nil || len(text) > maxPageBytes || !strings.Contains(text, fmt.Sprintf(`"id":"e%d"`, offset)) {
			t.Fatalf("from %d: %d bytes, %v", offset, len(text), err)
		}
		offset += strings.Count(text, `{"op"`)
		if strings.Contains(text, fmt.Sprintf(`"offset":%d}`, offset)) != (offset < len(r.Patch)) {
			t.Fatalf("wrong pointer after %d", offset)
		}
	}
}

func TestHundredsOfFindingsComeInPages(t *testing.T) {
	r := report()
	r.Omitted = 42
	for i := range 400 {
		r.Findings = append(r.Findings, finding(fmt.Sprint("e", i), "296 px are hidden on the right.", 1))
	}
	sayEverything(r)
	for offset := 0; offset < len(r.Findings); {
		text := listing{offset: offset}.text(r)
		if chars(text) > 6000 || !strings.Contains(text, fmt.Sprintf("#%d error clipped:e%d ", offset+1, offset)) || !strings.Contains(text, "Another 42") {
			t.Fatalf("from %d, %d characters: %s", offset, chars(text), text)
		}
		offset += strings.Count(text, "\n#")
		if more := fmt.Sprintf(`%d more: check_board {"offset":%d}`, 400-offset, offset); strings.Contains(text, more) != (offset < 400) {
			t.Fatalf("wrong pointer after %d: %s", offset, text)
		}
	}
}

func TestBulkyBoardsStayValidJSONWithinAPage(t *testing.T) {
	long, numbers := strings.Repeat(`가\"\n`, 30_000), "["+strings.Repeat("1,", 30_000)+"1]"
	board, err := boards.Parse([]byte(`{"title":"Kept","settings":` + numbers + `,"elements":[
		{"id":"essay","type":"text","text":"` + long + `"},
		{"id":"photo","type":"image","width":9,"height":9,"src":"data:image/png;base64,` + strings.Repeat("A", 80_000) + `"},
		{"id":"stroke","type":"shape","points":` + numbers + `}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, ids := range [][]string{nil, {"essay"}, {"photo"}, {"stroke"}} {
		text, err := boardText(board, ids, 0)
		if err != nil {
			t.Fatal(err)
		}
		var page struct {
			Title    string
			Elements []struct{ Src string }
		}
		if err := json.NewDecoder(strings.NewReader(text)).Decode(&page); err != nil || len(text) > maxPageBytes {
			t.Fatalf("%v: %d bytes, %v", ids, len(text), err)
		}
		if page.Title != "Kept" || len(page.Elements[0].Src) > 100 || !strings.Contains(text, "never write it back") {
			t.Errorf("%v: %.300s", ids, text)
		}
	}
}
