package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/bridge/attach"
	"boardshot/bridge/internal/mcpserver"
	"boardshot/bridge/internal/service"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/render"
	"boardshot/shots"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOpenAPIMatchesRoutesAndTypes(t *testing.T) {
	var document struct {
		Paths      map[string]map[string]any
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	if err := json.Unmarshal(openAPI, &document); err != nil {
		t.Fatal(err)
	}
	described, served := map[string]bool{}, map[string]bool{}
	for path, methods := range document.Paths {
		for method := range methods {
			described[strings.ToUpper(method)+" "+path] = true
		}
	}
	for _, route := range New(Config{}).Routes() {
		served[route.Method+" "+strings.NewReplacer(":board", "{board}", ":id", "{id}", "*", "{file}").Replace(route.Path)] = true
	}
	if diff := gocmp.Diff(served, described); diff != "" {
		t.Error(diff)
	}

	for name, value := range map[string]any{
		"Report": answeredReport{}, "Finding": shots.Finding{}, "Changes": shots.Changes{}, "Shot": shots.Shot{}, "Budget": shots.Budget{},
		"ShotRequest": shots.Request{}, "Rect": geom.Rect{}, "Op": boards.Op{}, "Patch": boards.Patch{}, "SessionRequest": service.MintRequest{},
		"CloseUp": shots.CloseUp{}, "Diff": shots.Diff{}, "Query": shots.Query{}, "SeenAs": shots.SeenAs{}, "Location": shots.Location{},
		"Point": geom.Point{}, "Standing": service.Standing{}, "Stage": render.View{}, "State": service.State{}, "ListedShot": service.ListedShot{},
		"Fix": shots.Fix{}, "Log": shots.Log{}, "Viewing": shots.Viewing{}, "Asset": service.Asset{},
		"Note": service.Note{}, "NoteRequest": service.NoteRequest{}, "Answer": service.Answer{},
	} {
		var keys []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		if diff := gocmp.Diff(keys, slices.Sorted(maps.Keys(document.Components.Schemas[name].Properties))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	for _, ref := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllStringSubmatch(string(openAPI), -1) {
		if _, ok := document.Components.Schemas[ref[1]]; !ok {
			t.Errorf("no schema %s", ref[1])
		}
	}
}

// scriptedCamera decides what happens in the middle of a shot, which a real browser does not let a test choose.
type scriptedCamera struct {
	service.Camera
	during func(context.Context)
	bytes  int
	// verdict is what every look comes to, which with a real browser would not vary.
	verdict       shots.Verdict
	configuration string
}

func (c scriptedCamera) Configuration() string { return c.configuration }

func (c scriptedCamera) Shoot(ctx context.Context, _ shots.Subject, _ shots.Request) (*shots.Result, error) {
	if c.during != nil {
		c.during(ctx)
	}
	return &shots.Result{Report: &shots.Report{Verdict: cmp.Or(c.verdict, shots.Pass), Shot: &shots.Shot{}}, Image: make([]byte, 1+c.bytes), MediaType: "image/png"}, nil
}

func (scriptedCamera) Prepare(context.Context, shots.Subject, shots.Request) (*shots.Result, error) {
	return nil, nil
}

func (scriptedCamera) Compare(context.Context, shots.Look, shots.Look) (geom.Rect, error) {
	return geom.Rect{}, nil
}

func (c scriptedCamera) Check(context.Context, shots.Subject) (*shots.Report, error) {
	return &shots.Report{Verdict: c.verdict}, nil
}

// cluster is a database that holds the board "b" and a session with one shot.
type cluster struct {
	t        *testing.T
	database string
	url      string
	session  struct{ ID, Token string }
}

const (
	shotPath = "/v1/boards/b/shots"
	toolCall = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"screenshot_board"}}`
)

func newCluster(t *testing.T) *cluster {
	c := &cluster{t: t, database: filepath.Join(t.TempDir(), "db")}
	c.url = c.sidecar(scriptedCamera{}).URL
	send(t.Context(), "PUT", c.url+"/v1/boards/b", "admin", `{"elements":[]}`)
	if err := json.Unmarshal([]byte(send(t.Context(), "POST", c.url+"/v1/sessions", "admin", `{"board":"b","shots":1}`)), &c.session); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *cluster) sidecar(camera scriptedCamera) *httptest.Server {
	db, logger := must(store.Open(c.t.Context(), c.database)), slog.New(slog.DiscardHandler)
	keys := must(tokens.NewKeyring([]string{strings.Repeat("s", 32)}, "admin"))
	svc := must(service.New(service.Config{Source: source.Stored{}, Resolver: must(attach.New(attach.Config{})), Store: db, Keys: keys, Camera: camera, Logger: logger}))
	server := httptest.NewServer(New(Config{Service: svc, MCP: mcpserver.NewHTTP(svc, "test").Serve, Logger: logger}))
	c.t.Cleanup(func() {
		server.Close()
		_ = db.Close()
	})
	return server
}

func (c *cluster) want(url, body, part string) {
	c.t.Helper()
	if got := send(c.t.Context(), "POST", url, c.session.Token, body); !strings.Contains(got, part) {
		c.t.Errorf("no %q in %.300s", part, got)
	}
}

func (c *cluster) wantNothingCharged() {
	c.t.Helper()
	c.want(c.url+shotPath, `{"force":true}`, `"budget":{"used":1,"limit":1}`)
}

func send(ctx context.Context, method, url, token, body string) string {
	request := must(http.NewRequestWithContext(ctx, method, url, strings.NewReader(body)))
	request.Header = http.Header{
		"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

func TestACallerThatHungUpPaysNothing(t *testing.T) {
	for path, body := range map[string]string{shotPath: "{}", "/mcp": toolCall} {
		c := newCluster(t)
		ctx, hangUp := context.WithCancel(t.Context())
		server := c.sidecar(scriptedCamera{during: func(shot context.Context) {
			hangUp()
			<-shot.Done()
		}})
		send(ctx, "POST", server.URL+path, c.session.Token, body)
		server.Close()
		c.wantNothingCharged()
	}
}

func TestAPanicIsAnErrorAndFreesTheReservation(t *testing.T) {
	c := newCluster(t)
	url := c.sidecar(scriptedCamera{during: func(context.Context) { panic("broken") }}).URL
	c.want(url+shotPath, "", `"code":"internal"`)
	c.want(url+"/mcp", toolCall, `"isError":true`)
	c.wantNothingCharged()
}

func TestAPictureTooBigForMCPIsNotCharged(t *testing.T) {
	c := newCluster(t)
	c.want(c.sidecar(scriptedCamera{bytes: 1 << 20}).URL+"/mcp", toolCall, "over_limit")
	c.wantNothingCharged()
}

func TestAStuckSidecarHoldsNoShotAndTwoCannotOverspend(t *testing.T) {
	c := newCluster(t)
	stuck := c.sidecar(scriptedCamera{during: func(context.Context) { c.wantNothingCharged() }})
	c.want(stuck.URL+shotPath, "", "budget_spent")
}

func TestWhatEndsInMidShotGetsNoPicture(t *testing.T) {
	c := newCluster(t)
	for _, step := range [][2]string{{"/v1/boards/b", "no board"}, {"/v1/sessions/" + c.session.ID, "revoked"}} {
		send(t.Context(), "PUT", c.url+"/v1/boards/b", "admin", `{"elements":[]}`)
		server := c.sidecar(scriptedCamera{during: func(ctx context.Context) { send(ctx, "DELETE", c.url+step[0], "admin", "") }})
		c.want(server.URL+shotPath, "", step[1])
	}
}

func TestChecksAreLimitedForAllButTheAdmin(t *testing.T) {
	c := newCluster(t)
	url := c.url + "/v1/boards/b/checks"
	for i := range 601 {
		if got := send(t.Context(), "POST", url, "admin", ""); !strings.Contains(got, "verdict") {
			t.Fatalf("the admin's check %d: %s", i, got)
		}
	}
	for range 600 {
		c.want(url, "", "verdict")
	}
	c.want(url, "", "rate_limited")
	c.want(c.url+"/mcp", strings.Replace(toolCall, "screenshot", "check", 1), "rate_limited")
}

func TestAVerdictOnlyGetsWorse(t *testing.T) {
	c := newCluster(t)
	get := func(url, path, part string) {
		t.Helper()
		if got := send(t.Context(), "GET", url+"/v1/boards/b"+path, c.session.Token, ""); !strings.Contains(got, part) {
			t.Errorf("%s: no %s in %s", path, part, got)
		}
	}
	get(c.url, "/verdict", `{"version":1,"verdict":"checking"}`)
	var first shots.Report
	if err := json.Unmarshal([]byte(send(t.Context(), "POST", c.sidecar(scriptedCamera{verdict: shots.Pass}).URL+shotPath, c.session.Token, "")), &first); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]shots.Verdict{{"pass", "pass"}, {"warn", "warn"}, {"pass", "warn"}, {"fail", "fail"}, {"warn", "fail"}} {
		restarted, want := c.sidecar(scriptedCamera{verdict: step[0]}).URL, `"verdict":"`+string(step[1])+`"`
		c.want(restarted+"/v1/boards/b/checks", "", want)
		c.want(restarted+shotPath, "", want)
		get(c.url, "/verdict", want)
		get(c.url, "/shots/"+first.Shot.ID, want)
	}
	c.want(c.url+"/mcp", strings.Replace(toolCall, "screenshot", "check", 1), "An earlier look found worse")

	other := c.sidecar(scriptedCamera{verdict: shots.Pass, configuration: "fewer checks"}).URL
	get(other, "/verdict", "checking")
	c.want(other+"/v1/boards/b/checks", "", `"verdict":"pass"`)
	send(t.Context(), "PUT", c.url+"/v1/boards/b", "admin", `{"title":"Next"}`)
	get(c.url, "/verdict", `{"version":2,"verdict":"checking"}`)
	get(c.url, "/verdict?version=1", "fail")
	send(t.Context(), "DELETE", c.url+"/v1/boards/b", "admin", "")
	send(t.Context(), "PUT", c.url+"/v1/boards/b", "admin", `{"elements":[]}`)
	get(c.url, "/verdict", `{"version":1,"verdict":"checking"}`)
}
