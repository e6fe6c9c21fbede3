package shots_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-rod/rod"              //nolint:depguard // the yardstick shares no code with the camera
	"github.com/go-rod/rod/lib/launcher" //nolint:depguard // the yardstick shares no code with the camera
	"github.com/go-rod/rod/lib/proto"    //nolint:depguard // the yardstick shares no code with the camera

	"boardshot/render"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

// BenchmarkCanvasShot holds a first shot of each file, with its checks and proven fixes, against a plain screenshot
// of its page in the same Chromium and at the same size. BOARDSHOT_CANVASES names a folder of .canvas files.
func BenchmarkCanvasShot(b *testing.B) {
	files, _ := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("BOARDSHOT_CANVASES"), "../examples/canvas"), "*.canvas"))
	camera, blank, tab := newCamera(b, shots.Config{}), subject(b, "board", "{}"), plainTab(b)
	for _, file := range files {
		b.Run(filepath.Base(file), func(b *testing.B) {
			data, err := os.ReadFile(file)
			if err != nil {
				b.Fatal(err)
			}
			board := subject(b, blank.Name, string(data))
			address := servePage(b, board)
			var ours, plain []time.Duration
			for b.Loop() {
				if _, err := camera.Check(b.Context(), blank); err != nil { // the tab forgets the board
					b.Fatal(err)
				}
				start := time.Now()
				result, err := camera.Shoot(b.Context(), board, shots.Request{})
				if ours = append(ours, time.Since(start)); err != nil {
					b.Fatal(err)
				}
				width, height := result.Report.Shot.Width, result.Report.Shot.Height
				tab.MustSetViewport(width, height, 1, false)
				start = time.Now()
				tab.MustNavigate(address(width, height)).MustWaitLoad().MustEval(`() => document.fonts.ready.then(() => 0)`)
				_, err = proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: new(85)}.Call(tab)
				if plain = append(plain, time.Since(start)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(median(ours), "shot-ms")
			b.ReportMetric(median(plain), "plain-ms")
			b.ReportMetric(median(ours)/median(plain), "ratio")
		})
	}
}

// plainTab is in a browser of its own, since the camera's can reach no server.
func plainTab(b *testing.B) *rod.Page {
	plain := launcher.New().Bin(shotstest.Chromium(b)).Leakless(false).NoSandbox(os.Geteuid() == 0).Set("disable-gpu")
	browser := rod.New().ControlURL(plain.MustLaunch()).NoDefaultDevice().MustConnect()
	b.Cleanup(func() {
		_ = browser.Close()
		plain.Cleanup()
	})
	return browser.MustPage()
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// servePage returns a function that gives the address of the board's page at a size.
func servePage(b *testing.B, board shots.Subject) func(width, height int) string {
	renderer, err := render.New(render.Config{})
	if err != nil {
		b.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/static/", http.StripPrefix("/static", renderer.Files()))
	mux.HandleFunc("/render/{size}", func(w http.ResponseWriter, r *http.Request) {
		var options render.PageOptions
		_, _ = fmt.Sscanf(r.PathValue("size"), "%dx%d", &options.Width, &options.Height)
		if err := renderer.Page(w, board.Board, options); err != nil {
			b.Error(err)
		}
	})
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	return func(width, height int) string { return fmt.Sprintf("%s/render/%dx%d", server.URL, width, height) }
}
