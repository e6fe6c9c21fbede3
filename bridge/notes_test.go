package bridge_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"boardshot/bridge/internal/service"
)

const notes = bakery + "/notes"

func (s *sidecar) note(token, body string) service.Note {
	s.t.Helper()
	created := s.call("POST", notes, token, body).want(201)
	created.status = 200
	return decode[service.Note](created)
}

func (s *sidecar) edit(version int, ops string) {
	s.t.Helper()
	s.call("PATCH", bakery, admin, fmt.Sprintf(`{"version":%d,"ops":%s}`, version, ops)).want(200)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never came: " + what)
		}
	}
}

func (s *sidecar) settled(id string) (note answer) {
	eventually(s.t, "a fault's state", func() bool {
		note = s.call("GET", notes+"/"+id, admin, "").want(200)
		return !strings.Contains(note.body, `"checking"`)
	})
	return note
}

func TestANoteFollowsItsFaultAndKeepsItsPicture(t *testing.T) {
	s := start(t)
	session := s.session(`{"board":"bakery"}`)
	view := tokenIn(session.ViewURL)
	unseen, sound := s.note(view, `{"text":"Cut?","element":"title"}`), s.note(view, `{"text":"Fine","element":"todo"}`)
	shot := s.shoot(session.Token, "").Shot.ID
	note := s.note(session.Token, `{"text":"Cut","finding":"clipped:title"}`)
	if note.Shot != shot || note.Element != "title" || note.Author != "agent" || note.Fault.State != "stands" || note.Box.Width != 260 {
		t.Errorf("%+v", note)
	}
	s.call("POST", notes, session.Token, `{"text":"x","finding":"spills:todo","shot":"`+shot+`"}`).want(400, "no finding")
	const other = `[{"op":"update","id":"todo","set":{"text":"Order rye"}}]`
	for i, ops := range []string{other, other, widen, other, other, other} {
		s.edit(i+1, ops)
	}
	s.settled(note.ID).want(200, `"fault":{"state":"gone","version":4}`)
	s.settled(unseen.ID).want(200, `"fault":{"state":"gone","version":4}`, `"author":"person"`)
	if body := s.settled(sound.ID).body; strings.Contains(body, "fault") {
		t.Error(body)
	}

	closeUp := s.call("GET", strings.TrimPrefix(note.CloseUpURL, s.url)+"?token="+view, "", "").want(200).body
	then := must(sizeOfPicture(closeUp))
	if want := (260.0 + 80) / (48 + 80); float64(then.Width)/float64(then.Height) > want*1.1 {
		t.Errorf("a close-up of %dx%d does not show the title at its old width", then.Width, then.Height)
	}
	s.call("GET", notes+"/"+note.ID+"/image", s.session(`{"board":"bakery"}`).Token, "").want(403)
	s.edit(7, `[{"op":"update","id":"title","set":{"width":200}},{"op":"add","element":{"id":"new","type":"sticky","x":900,"y":0}}]`)
	s.settled(note.ID).want(200, `"fault":{"state":"stands"}`)
	if later := s.note(session.Token, `{"text":"New","element":"new"}`); later.Shot != "" || later.Version != 8 {
		t.Errorf("%+v", later)
	}
	s.call("POST", bakery+"/checks", session.Token, "").want(200, `"used":1`)

	s.useChromium("/no/chromium")
	s.restart()
	if s.call("GET", notes+"/"+note.ID+"/image", view, "").want(200).body != closeUp {
		t.Error("the close-up was not kept")
	}
}

func sizeOfPicture(picture string) (image.Config, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader([]byte(picture)))
	return size, err
}

func TestNotesNeedNoBrowserAndHaveLimits(t *testing.T) {
	s := startWithoutBrowser(t)
	token := s.session(`{"board":"bakery"}`).Token
	s.call("GET", notes, token, "").want(200, `{"notes":[]}`)
	long := strings.Repeat("é", 2000)
	first := s.note(token, `{"Text":"`+long+`","finding":"clipped:title"}`)
	s.call("GET", notes, token, "").want(200, long, `"state":"checking"`, `"replies":[]`, `"link":"#note=`+first.ID)
	overHTTP(t, s.url, token).use("note_board", `{}`, "text", first.ID, "being checked")
	for body, status := range map[string]int{
		`{"text":"` + long + `!"}`: 413, `{"text":" "}`: 400, `{"text":"x","element":"absent"}`: 400, `{"text":"x","finding":"title"}`: 400,
		`{"text":"x","shot":"absent"}`: 404, `{"text":"x","sticky":true}`: 403,
	} {
		s.call("POST", notes, token, body).want(status)
	}
	for range 99 {
		s.note(token, `{"text":"More"}`)
	}
	s.call("POST", notes, token, `{"text":"Too many"}`).want(413, "100 notes")
	if note := s.note(admin, `{"text":"Stays","sticky":true}`); note.StickyError == "" || note.Author != "app" {
		t.Errorf("%+v", note)
	}
	s.call("PUT", "/v1/boards/other", admin, clipped).want(200)
	s.call("POST", "/v1/boards/other/notes/"+first.ID+"/replies", admin, `{"text":"x"}`).want(404)
	s.call("PATCH", "/v1/boards/other/notes/"+first.ID, admin, `{"resolved":true}`).want(404)
	s.call("DELETE", bakery, admin, "").want(204)
	s.call("PUT", bakery, admin, clipped).want(200)
	s.call("GET", notes, token, "").want(200, `{"notes":[]}`)
}

func TestAnAgentHearsEachAnswerOnce(t *testing.T) {
	s := start(t)
	session := s.session(`{"board":"bakery","access":"edit"}`)
	a, person := overHTTP(t, s.url, session.Token), tokenIn(session.ViewURL)
	a.use("screenshot_board", `{}`, "picture")
	a.use("note_board", `{"text":"The title is cut","element":"title","sticky":true}`, "text", "also on the board")
	note := decode[struct{ Notes []service.Note }](s.call("GET", notes, person, "")).Notes[0]
	s.call("GET", bakery, person, "").want(200, `"version":2`, note.Sticky, "The title is cut")

	s.call("POST", notes+"/"+note.ID+"/replies", person, `{"text":"Widen it\nplease"}`).want(200, "Widen it")
	s.call("PATCH", notes+"/"+note.ID, person, `{"resolved":true}`).want(200, `"resolved":true`)
	a.use("read_board", `{}`, "text", "A person replied to note "+note.ID, `"Widen it\nplease"`, "A person resolved note")
	a.use("note_board", `{"note":"`+note.ID+`","text":"Will do"}`, "text", "replies: 2")
	if text := a.use("note_board", `{}`, "text", note.ID, "resolved"); strings.Contains(text, "A person") {
		t.Error("told twice: " + text)
	}
	a.use("note_board", `{"note":"`+note.ID+`"}`, "text", `agent: "Will do"`)

	s.call("PATCH", notes+"/"+note.ID, person, `{"resolved":false}`).want(200)
	s.call("POST", bakery+"/shots", session.Token, "").want(200, `"did":"reopened","author":"person"`)

	s.note(person, `{"text":"While you were away"}`)
	next := s.call("POST", bakery+"/checks", s.session(`{"board":"bakery"}`).Token, "").want(200, `"answers":[`, "While you were away")
	if strings.Contains(next.body, "Widen it") {
		t.Error("a new session was told what an earlier one had heard")
	}
}

func TestPruningSparesWhatIsNeeded(t *testing.T) {
	s := start(t)
	cited := s.shoot(admin, "").Shot.ID
	s.note(admin, `{"text":"Keep","shot":"`+cited+`"}`)
	s.edit(1, widen)
	old := s.shoot(admin, "").Shot.ID
	s.edit(2, widen)
	session := s.session(`{"board":"bakery"}`)
	live := s.shoot(session.Token, "").Shot.ID
	s.edit(3, widen)
	s.edit(4, widen)
	prune := func(gone int, kept ...int) {
		s.restart()
		eventually(t, "pruning", func() bool { return s.call("GET", fmt.Sprint(bakery, "?version=", gone), admin, "").status == 404 })
		for _, version := range kept {
			s.call("GET", fmt.Sprint(bakery, "?version=", version), admin, "").want(200)
		}
		s.call("GET", bakery+"/shots/"+cited+"/image", admin, "").want(200)
	}
	s.config.KeepFor = time.Microsecond
	prune(2, 1, 3, 4, 5)
	s.call("GET", bakery+"/shots/"+old, admin, "").want(404)
	s.call("DELETE", "/v1/sessions/"+session.ID, admin, "").want(204)
	s.config.KeepFor, s.config.KeepLast = 0, 1
	prune(4, 1, 3, 5)
	s.call("GET", bakery+"/shots/"+live, tokenIn(session.ViewURL), "").want(200)

	brief := s.view(`{"board":"bakery","ttl":"1ms"}`)
	time.Sleep(time.Until(must(time.Parse(time.RFC3339, brief.ExpiresAt))))
	s.restart()
	eventually(t, "pruning a grant", func() bool { return s.call("DELETE", "/v1/views/"+brief.ID, admin, "").status == 404 })
	s.call("GET", "/view/bakery", brief.Token, "").want(403, "expired")
}

func TestAFaultsEndIsLearntBeforeItsVersionIsPruned(t *testing.T) {
	s := start(t)
	note := s.note(admin, `{"text":"Cut","finding":"clipped:title","shot":"`+s.shoot(admin, "").Shot.ID+`"}`)
	for version := 1; version <= 3; version++ {
		s.edit(version, widen)
	}
	s.config.KeepLast = 1
	s.restart()
	eventually(t, "pruning", func() bool { return s.call("GET", bakery+"?version=2", admin, "").status == 404 })
	s.settled(note.ID).want(200, `"fault":{"state":"gone","version":2}`)
}

func TestAStickyAddsNoFinding(t *testing.T) {
	s := start(t)
	token := s.session(`{"board":"bakery","access":"edit"}`).Token
	s.edit(1, widen)
	for _, text := range []string{"Short", strings.Repeat("Many words. ", 160)} {
		note := s.note(token, `{"text":"`+text+`","element":"todo","sticky":true}`)
		s.call("GET", bakery, token, "").want(200, `"id":"`+note.Sticky+`"`, strings.TrimSpace(text))
	}
	s.call("POST", bakery+"/checks", token, "").want(200, `"version":4`, `"findings":[]`, `"used":0`)
}
