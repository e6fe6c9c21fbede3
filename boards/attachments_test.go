package boards_test

import (
	"slices"
	"testing"

	"boardshot/boards"
)

func TestAttachmentsChangeTheDigestAndNotTheDocument(t *testing.T) {
	plain, err := boards.Parse([]byte(`{"elements":[
		{"id":"a","type":"image","src":" b.png"}, {"id":"b","type":"image","src":"b.png"},
		{"id":"c","type":"image","src":"DATA:image/png;base64,"}, {"id":"d","type":"sticky","src":"d.png"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if got := plain.References(); !slices.Equal(got, []string{"b.png"}) {
		t.Fatalf("references = %q", got)
	}
	with := func(a *boards.Attachment) *boards.Board {
		return plain.Attach(map[string]*boards.Attachment{"b.png": a})
	}
	one, two := with(boards.NewAttachment("image/png", []byte("1"))), with(boards.NewAttachment("image/png", []byte("2")))
	if one.Digest() == plain.Digest() || one.Digest() == two.Digest() {
		t.Error("another picture left the digest as it was")
	}
	if with(&boards.Attachment{Refusal: "no"}).Digest() != plain.Digest() || one.Attach(nil).Digest() != plain.Digest() {
		t.Error("a board that shows no picture has another digest than its document")
	}
	before, _ := plain.MarshalJSON()
	if after, _ := one.MarshalJSON(); string(before) != string(after) || plain.Element("a").Attachment != nil {
		t.Error("attaching changed the document")
	}

	edited, err := one.Apply([]boards.Op{
		{Op: "update", ID: "a", Set: map[string]any{"x": 5}}, {Op: "update", ID: "b", Set: map[string]any{"src": "other.png"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	moved, err := one.Element("a").With(map[string]any{"x": 5})
	if err != nil || moved.Digest() != edited.Element("a").Digest() || !moved.Attachment.IsPicture() {
		t.Errorf("a moved element lost its picture: %v", err)
	}
	if edited.Element("b").Attachment != nil {
		t.Error("an element kept the picture of its earlier src")
	}
}
