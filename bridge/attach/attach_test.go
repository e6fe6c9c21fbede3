package attach

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"boardshot/boards"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// square is a picture whose size in bytes does not depend on its shade.
func square(shade uint8) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	if err := encoder.Encode(&file, &image.Gray{Pix: []uint8{shade}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func boardOf(references ...string) *boards.Board {
	var elements []map[string]any
	for i, reference := range references {
		elements = append(elements, map[string]any{"id": fmt.Sprint(i), "type": "image", "x": 0, "y": 0, "src": reference})
	}
	return must(boards.Parse(must(json.Marshal(map[string]any{"elements": elements}))))
}

func follow(t *testing.T, r *Resolver, place Place, reference string) *boards.Attachment {
	t.Helper()
	return r.Attach(t.Context(), boardOf(reference), place).Elements[0].Attachment
}

func wantData(t *testing.T, got *boards.Attachment, want []byte) {
	t.Helper()
	if got.Name == "" || !bytes.Equal(got.Data, want) {
		t.Errorf("got %.80q (refusal %q), want %.80q", got.Data, got.Refusal, want)
	}
}

func wantRefusal(t *testing.T, got *boards.Attachment, phrase string, secrets ...string) {
	t.Helper()
	if got.Name != "" || got.Data != nil || !strings.Contains(got.Refusal, phrase) {
		t.Errorf("got %d bytes and the refusal %q, want one with %q", len(got.Data), got.Refusal, phrase)
	}
	for _, secret := range secrets {
		if strings.Contains(got.Refusal, secret) {
			t.Errorf("%q gives away %q", got.Refusal, secret)
		}
	}
}

func TestUploads(t *testing.T) {
	r := must(New(Config{}))
	place := Place{Upload: func(_ context.Context, name string) (*boards.Attachment, error) {
		if name == "faulty" {
			return nil, errors.New("postgres://user:hunter2@db")
		}
		return map[string]*boards.Attachment{"logo": boards.NewAttachment("image/png", square(1))}[name], nil
	}}
	wantData(t, follow(t, r, place, "asset:logo"), square(1))
	wantRefusal(t, follow(t, r, place, "asset:other"), "no upload")
	wantRefusal(t, follow(t, r, place, "asset:faulty"), "cannot be read", "hunter2")
	wantRefusal(t, follow(t, r, Place{}, "asset:logo"), "is an upload")
	wantRefusal(t, follow(t, r, Place{}, "logo.png"), "--dir")
}

func TestTheBoardsTotalCutsInFileOrderAndCountsCopiesOnce(t *testing.T) {
	r := must(New(Config{}))
	r.boardBytes = int64(2 * len(square(0)))
	content := map[string][]byte{"z.png": square(1), "copy.png": square(1), "y.png": square(2)}
	references := []string{"z.png", "copy.png", "y.png"}
	for i := range 30 {
		references = append(references, fmt.Sprint(i, ".png"))
		content[references[3+i]] = square(uint8(3 + i))
	}
	elements := r.Attach(t.Context(), boardOf(references...), Place{Folder: folderOf(t, content).Folder}).Elements
	if elements[0].Attachment != elements[1].Attachment {
		t.Error("the same content is held twice")
	}
	for i, element := range elements {
		if i < 3 {
			wantData(t, element.Attachment, content[references[i]])
		} else {
			wantRefusal(t, element.Attachment, "pictures and notes together")
		}
	}
}

func TestTheCacheIsBoundedInBytes(t *testing.T) {
	big := entry{attachment: boards.NewAttachment("image/png", make([]byte, 10_000))}
	c := newCache(2 * weigh("a", big))
	for _, key := range []string{"a", "a", "a", "b", "a", "c"} {
		c.put(key, big)
	}
	if keys := strings.Join(c.entries.Keys(), ""); keys != "ac" || c.bytes != c.room {
		t.Errorf("it holds %q in %d bytes of %d", keys, c.bytes, c.room)
	}
}
