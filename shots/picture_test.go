package shots_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func decode(t failer, data []byte) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func colorAt(t failer, result *shots.Result, point geom.Point) color.NRGBA {
	t.Helper()
	shot := result.Report.Shot
	x, y := (point.X-shot.View.X)*float64(shot.Width)/shot.View.Width, (point.Y-shot.View.Y)*float64(shot.Height)/shot.View.Height
	return color.NRGBAModel.Convert(decode(t, result.Image).At(int(x), int(y))).(color.NRGBA)
}

func TestFramingShowsWhatItSays(t *testing.T) {
	camera := newCamera(t, shots.Config{Browsers: []string{shotstest.Sibling(t)}})
	board := subject(t, "b", `{"elements":[
		{"id":"red","type":"sticky","x":-900000,"y":-100,"width":200,"height":100,"fill":"#f00"},
		{"id":"cut","type":"sticky","x":-897000,"y":900,"width":200,"height":20,"text":"Too low"}]}`)
	for name, c := range map[string]struct {
		request       shots.Request
		view          geom.Rect
		width, height int
	}{
		"stage":  {shots.Request{}, geom.Rect{X: -900040, Y: -140, Width: 3280, Height: 1100}, 1568, 526},
		"focus":  {shots.Request{Focus: []string{"red"}}, geom.Rect{X: -900040, Y: -140, Width: 280, Height: 180}, 1120, 720},
		"region": {shots.Request{Region: &geom.Rect{X: -899950, Y: -200, Width: 100, Height: 400}, MaxHeight: 200, Format: "png"}, geom.Rect{X: -899950, Y: -200, Width: 100, Height: 400}, 50, 200},
	} {
		result, err := camera.Shoot(t.Context(), board, c.request)
		if err != nil {
			t.Fatal(err)
		}
		shot, size := result.Report.Shot, decode(t, result.Image).Bounds().Size()
		if shot.View != c.view || shot.Width != c.width || shot.Height != c.height || size != image.Pt(c.width, c.height) {
			t.Errorf("%s: %+v, and a picture of %v", name, shot, size)
		}
		if on, off := colorAt(t, result, geom.Point{X: -899900, Y: -50}), colorAt(t, result, geom.Point{X: -899900, Y: -130}); on.G > 20 || off.G < 240 {
			t.Errorf("%s: %v on the card, %v above it", name, on, off)
		}
		if got := faults(result.Report); len(got) != 1 || got[0] != "clipped:cut" || result.Report.Verdict != shots.Fail {
			t.Errorf("%s: the findings must be the whole board's, got %v", name, got)
		}
	}
}

func TestABadRequestNeedsNoBrowser(t *testing.T) {
	camera := newCamera(t, shots.Config{Chromium: "/nowhere"})
	board := subject(t, "b", `{"width":100,"height":100}`)
	for want, request := range map[string]shots.Request{
		"focus": {Focus: []string{"gone"}}, "format": {Format: "gif"}, "8,000": {MaxWidth: 8001},
		"at least 1": {Region: &geom.Rect{}}, "outside the stage": {Region: &geom.Rect{X: 200, Width: 5, Height: 5}},
	} {
		var bad *boards.Error
		if _, err := camera.Shoot(t.Context(), board, request); !errors.As(err, &bad) || !strings.Contains(bad.Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWithNoBrowserTheErrorSaysWhatToDo(t *testing.T) {
	notABrowser := httptest.NewServer(http.NotFoundHandler())
	defer notABrowser.Close()
	closed, _ := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	_ = closed.Close()
	for want, config := range map[string]shots.Config{
		"--chromium":  {Chromium: "/nowhere"},
		"--browser":   {Browsers: []string{closed.Addr().String()}},
		"no Chromium": {Browsers: []string{notABrowser.URL}},
	} {
		camera := newCamera(t, config)
		_, err := camera.Shoot(t.Context(), subject(t, "b", `{}`), shots.Request{})
		if !errors.Is(err, shots.ErrBrowser) || !strings.Contains(err.Error(), want) || camera.Ready(t.Context()) == nil {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEachOfManyBoardsAtOnceGetsItsOwnPicture(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	var group sync.WaitGroup
	for i := range 12 {
		board := subject(t, fmt.Sprint(i%6), fmt.Sprintf(`{"width":64,"height":64,"background":"rgb(%d,0,0)"}`, 20*i))
		group.Go(func() {
			result, err := camera.Shoot(t.Context(), board, shots.Request{Format: "png"})
			if err != nil {
				t.Error(err)
			} else if got := colorAt(t, result, geom.Point{X: 9, Y: 9}); int(got.R) != 20*i {
				t.Errorf("board %d came out as %v", i, got)
			}
		})
	}
	group.Wait()
}

func TestDiagnoseFindsTheFonts(t *testing.T) {
	diagnosis, err := newCamera(t, shots.Config{}).Diagnose(t.Context())
	if err != nil || !strings.Contains(diagnosis.Browser, "Chrome") || len(diagnosis.MissingScripts) > 0 {
		t.Errorf("got %+v, %v", diagnosis, err)
	}
}
