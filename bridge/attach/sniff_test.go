package attach

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"strings"
	"testing"

	"boardshot/boards"
)

const (
	bmpHead  = "BM\x00\x00\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00\x28\x00\x00\x00"
	avifHead = "\x00\x00\x00\x14ftypmif1\x00\x00\x00\x00avif\x00\x00\x00\x14ispe\x00\x00\x00\x00"
)

func TestSniffGoesByTheBytes(t *testing.T) {
	var photo, drawing bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	if err := errors.Join(jpeg.Encode(&photo, dot, nil), gif.Encode(&drawing, dot, nil)); err != nil {
		t.Fatal(err)
	}
	for data, want := range map[string]string{
		string(square(0)): "image/png",
		photo.String():    "image/jpeg",
		drawing.String():  "image/gif",
		"RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x00\x00\x00\x00\x00":                                            "image/webp",
		bmpHead + "\x02\x00\x00\x00\xfe\xff\xff\xff":                                                                      "image/bmp",
		avifHead + "\x00\x00\x00\x02\x00\x00\x00\x02":                                                                     "image/avif",
		"\ufeff<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- a -->\n<!DOCTYPE svg [<!ENTITY a 'b'>]><svg a='&a;'/>": "image/svg+xml",
	} {
		if got, err := Sniff([]byte(data)); got != want || err != nil {
			t.Errorf("got %q, %v; want %s", got, err, want)
		}
	}
}

func TestSniffSaysWhyNot(t *testing.T) {
	for _, c := range []struct {
		data, phrase string
		limit        bool
	}{
		{"", "empty", false},
		{"<!DOCTYPE html><html><svg/></html>", "web page", false},
		{"version https://git-lfs.github.com/spec/v1\n", "git lfs pull", false},
		{"BMW and other makers of cars, in a list", "no PNG", false},
		{"II*\x00\x08\x00\x00\x00", "no PNG", false},
		{string(square(0)[:20]), "damaged", false},
		{"GIF89a\x10\x27\x10\x27\x00\x00\x00", "10000 × 10000", true},
		{bmpHead + "\xff\xff\xff\x7f\x00\x00\x00\x80", "40 megapixels", true},
		{avifHead + "\xff\xff\xff\xff\xff\xff\xff\xff", "40 megapixels", true},
		{string(square(0)) + strings.Repeat(" ", boards.MaxPictureBytes), "10 MiB", true},
	} {
		var fault *boards.Error
		if _, err := Sniff([]byte(c.data)); !errors.As(err, &fault) || fault.Limit != c.limit || !strings.Contains(fault.Message, c.phrase) {
			t.Errorf("%.30q: got %v, want %q", c.data, err, c.phrase)
		}
	}
}

func FuzzSniff(f *testing.F) {
	for _, seed := range []string{string(square(0)), bmpHead, avifHead, "<svg/>"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if mediaType, err := Sniff(data); strings.HasPrefix(mediaType, "image/") == (err != nil) {
			t.Errorf("got %q and %v", mediaType, err)
		}
	})
}
