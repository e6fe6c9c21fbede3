package bridge_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func TestOneLookAndOnePatchCleanABoardAcrossRestarts(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery","access":"edit"}`).Token
	restarted := func() agent {
		s.restart()
		return overHTTP(t, s.url, token)
	}
	a := restarted()
	a.use("edit_board", `{"applyPatch":true}`, "error", "no report yet")
	a.use("locate_on_board", `{"x":1,"y":1}`, "error", "Take a shot first")
	a.use("locate_on_board", `{"text":"midnight"}`, "text", "text: title, centre 250,84")
	a.use("check_board", `{"patch":true}`, "text", `{"op":"update","id":"title"`)
	s.call("PATCH", bakery, admin, `{"version":1,"ops":[{"op":"update","id":"todo","set":{"text":"Order rye"}}]}`).want(200)
	a.use("edit_board", `{"applyPatch":true}`, "error", "stale_version", "was on version 1", "at version 2")
	if text := a.use("screenshot_board", `{"marks":true}`, "picture", "#1 error clipped:title", "Proven fix: [", "applyPatch"); len(text) > 600 {
		t.Errorf("%d characters: %s", len(text), text)
	}

	a = restarted()
	s.call("GET", bakery+"/verdict", token, "").want(200, `{"version":2,"verdict":"fail"}`)
	a.use("locate_on_board", `{"x":0.5,"y":0.7,"space":"unit"}`, "text", "exact: todo, centre 220,230")
	a.use("edit_board", `{"applyPatch":true,"ops":`+widen+`}`, "error", "not both")
	a.use("edit_board", `{"applyPatch":true,"version":1}`, "error", "stale_version")
	a.use("edit_board", `{"applyPatch":"true","ops":[]}`, "text", "version 3")
	a.use("edit_board", `{"applyPatch":true}`, "error", "stale_version")
	s.call("GET", bakery+"/verdict", token, "").want(200, `{"version":3,"verdict":"checking"}`)

	a = restarted()
	a.use("locate_on_board", `{"text":"midnight"}`, "text", "text: title, centre 250,84", "stale", "version 2")
	a.use("screenshot_board", `{}`, "picture", "pass", "1 fixed (clipped:title)", "Pixels changed in")
	a.use("edit_board", `{"applyPatch":true}`, "error", "has no patch")
	a.use("edit_board", `{"version":3,"ops":[{"op":"update","id":"todo","set":{"owner":"app"}}]}`, "text", "version 4")
	a.use("check_board", `{}`, "text", "pass")
	a.use("screenshot_board", `{}`, "picture", "No pixels changed")
}

func TestPastAThousandFindingsThoseInViewAreListedAndChangesStayExact(t *testing.T) {
	var elements []string
	for i := range 1010 {
		elements = append(elements, fmt.Sprintf(`{"id":"e%04d","type":"sticky","x":%d,"y":%d,"width":60,"height":24,"text":"Low"}`, i, i%10*200, i/10*100))
	}
	s := start(t)
	s.useCamera(shots.Config{Chromium: shotstest.Chromium(t), FixTime: -1})
	s.restart()
	s.call("PUT", bakery, admin, `{"elements":[`+strings.Join(elements, ",")+`]}`).want(200)
	token := s.session(`{"board":"bakery"}`).Token
	check := func() shots.Report {
		return decode[shots.Report](s.call("POST", bakery+"/checks", token, "").want(200))
	}
	check()
	for _, look := range []string{"a shot", "its repeat"} {
		r := s.shoot(token, `{"focus":["e1009"],"marks":true}`)
		if first := r.Findings[0]; first.ID != "clipped:e1009" || first.Mark != 1 || r.Omitted != 10 || len(r.Changes.New)+len(r.Changes.Fixed) > 0 {
			t.Errorf("%s: first %s, %d omitted, new %v, fixed %v", look, first.ID, r.Omitted, r.Changes.New, r.Changes.Fixed)
		}
	}
	s.call("PATCH", bakery, admin, `{"version":2,"ops":[{"op":"update","id":"e0003","set":{"height":60}}]}`).want(200)
	if changes := check().Changes; fmt.Sprint(changes.Fixed, changes.New) != "[clipped:e0003] []" {
		t.Errorf("fixed %v, new %v", changes.Fixed, changes.New)
	}
}

func TestCloseUpsAreKeptAndCanBePointedAt(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery"}`).Token
	s.call("POST", bakery+"/shots", token, `{"closeUps":4}`).want(400, "from 0 to 3")
	id := s.shoot(token, `{"closeUps":2}`).Shot.ID
	s.call("PUT", bakery, admin, `{"elements":[]}`).want(200)
	s.restart()
	closeUps := decode[shots.Report](s.call("GET", bakery+"/shots/"+id, token, "")).Shot.CloseUps
	if len(closeUps) != 1 || closeUps[0].Finding != "clipped:title" {
		t.Fatalf("got %+v", closeUps)
	}
	size, _, err := image.DecodeConfig(strings.NewReader(s.call("GET", strings.TrimPrefix(closeUps[0].URL, s.url), token, "").want(200).body))
	if err != nil || size.Width != closeUps[0].Width || size.Height != closeUps[0].Height {
		t.Errorf("got %+v, %v", size, err)
	}
	s.call("GET", bakery+"/shots/"+id+"/image?closeUp=2", token, "").want(404)
	s.call("POST", bakery+"/shots/"+id+"/locate", token, `{"x":"500","y":500,"space":"permille","closeUp":1}`).
		want(200, `"element":"title"`, `"match":"exact"`, `"stale":true`)
	s.call("POST", bakery+"/shots/"+id+"/locate", token, `{"x":-1,"y":5}`).want(200, `"match":"off-image"`, `"stack":[]`)
}

func TestHundredsOfFindingsOnNoiseFitOneResult(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 784, 384))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, noise); err != nil {
		t.Fatal(err)
	}
	elements := []string{`{"id":"noise","type":"image","width":1568,"height":768,"src":"data:image/png;base64,` + base64.StdEncoding.EncodeToString(encoded.Bytes()) + `"}`}
	for i := range 300 {
		elements = append(elements, fmt.Sprintf(`{"id":"e%d","type":"sticky","x":%d,"y":%d,"width":40,"height":24,"text":"Low"}`, i, 10+i%20*76, 10+i/20*50))
	}
	s := start(t)
	s.useCamera(shots.Config{Chromium: shotstest.Chromium(t), FixTime: -1})
	s.restart()
	s.call("PUT", bakery, admin, `{"width":1568,"height":768,"elements":[`+strings.Join(elements, ",")+`]}`).want(200)
	a := overHTTP(t, s.url, s.session(`{"board":"bakery"}`).Token)
	result := must(a.CallTool(t.Context(), &mcp.CallToolParams{Name: "screenshot_board", Arguments: json.RawMessage(`{"marks":true,"closeUps":3}`)}))
	text, size := result.Content[0].(*mcp.TextContent).Text, len(must(json.Marshal(result)))
	if t.Logf("%d bytes", size); len(result.Content) != 5 || size >= 1<<20 || utf8.RuneCountInString(text) > 6000 {
		t.Fatalf("%d blocks, %d bytes: %s", len(result.Content), size, text)
	}
	wantParts(t, text, "300 errors", "Close-ups: #1, #2, #3", ` more: check_board {"offset":`)
}
