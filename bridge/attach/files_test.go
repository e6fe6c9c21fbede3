package attach

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"boardshot/boards"
)

func folderOf(t testing.TB, content map[string][]byte) Place {
	t.Helper()
	root := must(os.OpenRoot(t.TempDir()))
	t.Cleanup(func() { root.Close() })
	for name, data := range content {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return Place{Folder: root, Path: "boards/plan.json"}
}

func TestWherePathsStart(t *testing.T) {
	r := must(New(Config{}))
	place := folderOf(t, map[string][]byte{
		"both.png": square(1), "boards/both.png": square(2), "boards/near.png": square(3), "top.png": square(4),
		"boards/图 片/my pic.png": square(5), "boards/caf\u00e9/ne\u0301e.png": square(6), "boards/Plan: 50%.png": square(7),
		"boards/photo": square(8),
	})
	for reference, shade := range map[string]uint8{
		"both.png": 2, "./near.png": 3, "../top.png": 4, "/both.png": 1, "near.png?v=2": 3,
		"图 片/my pic.png": 5, `图 片\my pic.png`: 5, "图%20片/my%20pic.png": 5,
		"caf\u00e9/n\u00e9e.png": 6, "cafe\u0301/ne\u0301e.png": 6, "Plan: 50%.png": 7, "photo": 8,
	} {
		t.Run(reference, func(t *testing.T) { wantData(t, follow(t, r, place, reference), square(shade)) })
	}
	wantRefusal(t, follow(t, r, place, "top.png"), `"top.png" is not in the folder`)

	canvas := must(boards.Parse([]byte(`{"nodes":[
		{"id":"a","type":"file","file":"both.png","x":0,"y":0,"width":9,"height":9},
		{"id":"b","type":"group","background":"near.png","x":0,"y":0,"width":9,"height":9}]}`)))
	attached := r.Attach(t.Context(), canvas, place)
	wantData(t, attached.Element("a").Attachment, square(1))
	wantData(t, attached.Element("b").Attachment, square(3))
}

func TestNothingOutsideTheFolderIsReadAndNothingHangs(t *testing.T) {
	r := must(New(Config{}))
	outside := folderOf(t, map[string][]byte{"secret.png": square(9)}).Folder.Name()
	place := folderOf(t, map[string][]byte{"real.png": square(1), "folder.png/a": nil})
	place.Path = "plan.json"
	inside, up := place.Folder.Name(), "../"+filepath.Base(outside)
	for link, target := range map[string]string{
		"absolute.png": outside + "/secret.png", "relative.png": up + "/secret.png", "dangling.png": up + "/absent.png",
		"door": up, "loop.png": "loop.png", "alias.png": "real.png",
	} {
		if err := os.Symlink(target, filepath.Join(inside, link)); err != nil {
			t.Fatal(err)
		}
	}
	if err := syscall.Mkfifo(filepath.Join(inside, "pipe.png"), 0o644); err != nil {
		t.Fatal(err)
	}
	wantData(t, follow(t, r, place, "alias.png"), square(1))
	for reference, phrase := range map[string]string{
		up + "/secret.png": "outside the folder", outside + "/secret.png": "outside the folder",
		"%2e%2e/" + filepath.Base(outside) + "/secret.png": "not in the folder", "file://" + outside + "/secret.png": "never fetched",
		"absolute.png": "behind a link", "relative.png": "behind a link", "dangling.png": "behind a link",
		"door/secret.png": "behind a link", "loop.png": "behind a link",
		"pipe.png": "a pipe", "pipe.png/a.png": "not in the folder", "folder.png": "is a folder", "a\x00.png": "not in the folder",
	} {
		t.Run(reference, func(t *testing.T) { wantRefusal(t, follow(t, r, place, reference), phrase, inside, outside) })
	}
}

func TestNotesAndOtherFiles(t *testing.T) {
	r := must(New(Config{}))
	place := folderOf(t, map[string][]byte{
		"plain.md": []byte("é\nb"), "windows.MD": []byte("\ufeffé\r\nb"), "wide.md": []byte("\xff\xfe\xe9\x00\r\x00\n\x00b\x00"),
		"long.md": make([]byte, maxNoteBytes+1), "paper.pdf": []byte("%PDF-1.7"), "empty.canvas": nil,
		"words.png": []byte("words"), "heavy.png": make([]byte, boards.MaxPictureBytes+1),
	})
	for reference, want := range map[string]*boards.Attachment{
		"plain.md": boards.NewAttachment("text/markdown", []byte("é\nb")), "paper.pdf": boards.NewAttachment("text/x-other", nil),
		"windows.MD": follow(t, r, place, "/plain.md"), "wide.md": follow(t, r, place, "/plain.md"),
		"empty.canvas": boards.NewAttachment("text/x-other", nil),
	} {
		if got := follow(t, r, place, "/"+reference); got.Name != want.Name {
			t.Errorf("%s: got %+v", reference, got)
		}
	}
	wantRefusal(t, follow(t, r, place, "/long.md"), "1 MiB")
	wantRefusal(t, follow(t, r, place, "/words.png"), "is no PNG")
	wantRefusal(t, follow(t, r, place, "/heavy.png"), "10 MiB")
}

func TestASettledFileIsReadOnce(t *testing.T) {
	r := must(New(Config{}))
	r.files.now = func() time.Time { return time.Now().Add(time.Hour) }
	place := folderOf(t, map[string][]byte{"a.png": square(1), "b.png": square(2)})
	first := follow(t, r, place, "/a.png")
	if follow(t, r, place, "/a.png") != first {
		t.Error("it was read again")
	}
	written := must(place.Folder.Stat("a.png")).ModTime()
	if err := errors.Join(place.Folder.Chtimes("b.png", written, written), place.Folder.Rename("b.png", "a.png")); err != nil {
		t.Fatal(err)
	}
	wantData(t, follow(t, r, place, "/a.png"), square(2))
}

func TestAQuickRewriteOfTheSameSizeAndTimeIsSeen(t *testing.T) {
	r := must(New(Config{}))
	place := folderOf(t, nil)
	moment := time.Now()
	r.files.now = func() time.Time { return moment }
	for shade := range uint8(50) {
		if err := errors.Join(place.Folder.WriteFile("a.png", square(shade), 0o644), place.Folder.Chtimes("a.png", moment, moment)); err != nil {
			t.Fatal(err)
		}
		wantData(t, follow(t, r, place, "/a.png"), square(shade))
	}
}

// BenchmarkWarmLook sets a look at 100 unchanged pictures against 100 bare stats.
func BenchmarkWarmLook(b *testing.B) {
	content, references := map[string][]byte{}, []string{}
	for i := range 100 {
		references = append(references, fmt.Sprint(i, ".png"))
		content["boards/"+references[i]] = append(square(uint8(i)), make([]byte, 200_000)...)
	}
	r, place, board := must(New(Config{})), folderOf(b, content), boardOf(references...)
	r.files.now = func() time.Time { return time.Now().Add(time.Hour) }
	r.Attach(b.Context(), board, place)
	b.Run("attach", func(b *testing.B) {
		for b.Loop() {
			r.Attach(b.Context(), board, place)
		}
	})
	b.Run("stat", func(b *testing.B) {
		for b.Loop() {
			for name := range content {
				must(place.Folder.Stat(name))
			}
		}
	})
}
