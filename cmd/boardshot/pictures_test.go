package main

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"boardshot/shots/shotstest"
)

const greenPicture = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="#00ff00"/></svg>`

func pictureBoard(src string) string {
	return fmt.Sprintf(`{"elements":[{"id":"photo","type":"image","x":0,"y":0,"width":200,"height":200,"src":%q}]}`, src)
}

func TestTheFolderOfABoardsPictures(t *testing.T) {
	t.Parallel()
	board := pictureBoard("../logo.svg")
	top := writeTree(t, map[string]string{
		"plain/logo.svg": greenPicture, "plain/boards/a.json": board,
		"vault/logo.svg": greenPicture, "vault/boards/a.json": board, "vault/.obsidian/app.json": "{}",
	})
	for _, c := range []struct {
		file, foundIn, dir string
		loads              bool
	}{
		{"plain/boards/a.json", "", "", false},
		{"plain/boards/a.json", "plain", "", true},
		{"plain/boards/a.json", "plain/boards", "plain", true},
		{"vault/boards/a.json", "", "", true},
		{"vault/boards/a.json", "vault/boards", "", true},
		{"vault/boards/a.json", "", "vault/boards", false},
	} {
		within := func(path string) string {
			if path == "" {
				return ""
			}
			return filepath.Join(top, path)
		}
		s := &studio{resolver: must(pictureFlags{}.newResolver()), dir: within(c.dir)}
		loaded := must(boardFile{path: within(c.file), foundIn: within(c.foundIn)}.load(t.Context(), s))
		if got := loaded.Board.Element("photo").Attachment; got.IsPicture() != c.loads {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestAPictureIsFetchedOnlyFromAnAllowedHostAndNeverByTheBrowser(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.UserAgent() != "boardshot" {
			t.Errorf("%s asked for %s", r.UserAgent(), r.URL)
		}
		fmt.Fprint(w, strings.Replace(greenPicture, "</svg>", `<image href="http://`+r.Host+`/inner.png"/></svg>`, 1))
	}))
	defer host.Close()
	board, out := writeFile(t, pictureBoard(host.URL+"/logo")), filepath.Join(t.TempDir(), "out.png")
	args := []string{"shot", "--browser", shotstest.Sibling(t), board, "-o", out}
	finish(t, boardshot(t, args...)).expect(t, exitFail, "broken-image:photo", "--picture-host "+host.URL)
	finish(t, boardshot(t, append(args, "--picture-host", host.URL)...)).expect(t, 0, "no findings")
	picture := must(png.Decode(bytes.NewReader(must(os.ReadFile(out)))))
	if r, g, _, _ := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA(); r != 0 || g != 0xffff || requests.Load() != 1 {
		t.Errorf("red %d and green %d, after %d requests", r, g, requests.Load())
	}
}

func TestFixKeepsACanvasItsFormatAndItsFiles(t *testing.T) {
	t.Parallel()
	const before = "{\r\n\t\"nodes\":[\r\n" +
		"\t\t{\"id\":\"card\",\"type\":\"text\",\"text\":\"a\\n\\nb\\n\\nc\\n\\nd\",\"x\":0,\"y\":0,\"width\":250,\"height\":60,\"own\":[1]},\r\n" +
		"\t\t{\"id\":\"logo\",\"type\":\"file\",\"file\":\"图/logo.svg\",\"x\":900,\"y\":0,\"width\":200,\"height\":200},\r\n" +
		"\t\t{\"id\":\"note\",\"type\":\"file\",\"file\":\"My note.md\",\"x\":1400,\"y\":0,\"width\":300,\"height\":200}\r\n\t]\r\n}"
	path := filepath.Join(writeTree(t, map[string]string{
		".obsidian/app.json": "{}", "boards/plan.canvas": before, "图/logo.svg": greenPicture, "My note.md": "Order flour",
	}), "boards/plan.canvas")
	finish(t, boardshot(t, "fix", "-w", "--browser", shotstest.Sibling(t), path)).expect(t, 0, "fixed    clipped:card", "pass, no findings")
	head, _, _ := strings.Cut(before, `"width":250`)
	_, tail, _ := strings.Cut(before, `"height":60`)
	if after := contentOf(path); after == before || !strings.HasPrefix(after, head) || !strings.HasSuffix(after, tail) {
		t.Errorf("got %s", after)
	}
}
