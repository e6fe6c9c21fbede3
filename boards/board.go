// Package boards is the board document: its format, ops and limits.
// A Board and its Elements never change; Apply returns a new Board that shares what it did not touch.
package boards

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"boardshot/boards/internal/jsondoc"
)

// Board is one version of a canvas.
type Board struct {
	Title   string
	Version int
	// Background is a CSS colour, or empty for the theme's.
	Background string
	// Width and Height fix the stage. Both are 0 when it follows what is drawn.
	Width, Height float64
	// Style is CanvasStyle for a board that draws as Obsidian does.
	Style    string
	Elements []*Element

	members jsondoc.Object // with "elements" as a placeholder, and no "version"
	places  map[string]int
	digest  string

	attachments map[string]*Attachment
}

// Element returns the element with this id, or nil.
func (b *Board) Element(id string) *Element {
	if place, found := b.places[id]; found {
		return b.Elements[place]
	}
	return nil
}

// Place returns the element's position in the file, or -1.
func (b *Board) Place(id string) int {
	if place, found := b.places[id]; found {
		return place
	}
	return -1
}

// Digest identifies the document and its attachments, whatever its version.
func (b *Board) Digest() string { return b.digest }

// WithVersion returns the same content under another version number.
func (b *Board) WithVersion(version int) *Board {
	numbered := *b
	numbered.Version = version
	return &numbered
}

// MarshalJSON returns the native form, with unknown keys where they stood.
func (b *Board) MarshalJSON() ([]byte, error) {
	members := make(jsondoc.Object, 0, len(b.members)+1)
	for _, member := range b.members {
		if member.Key == "elements" {
			if b.Version > 0 {
				members = append(members, jsondoc.Member{Key: "version", Value: strconv.Itoa(b.Version)})
			}
			elements := make([]string, len(b.Elements))
			for i, element := range b.Elements {
				elements[i] = element.json
			}
			member.Value = "[" + strings.Join(elements, ",") + "]"
		}
		members = append(members, member)
	}
	return []byte(members.String()), nil
}

// seal checks what holds between elements, and indexes them.
func (b *Board) seal() *Error {
	if len(b.Elements) > maxElements {
		return tooManyElements()
	}
	b.places = make(map[string]int, len(b.Elements))
	size := len(b.members.String())
	for i, element := range b.Elements {
		if first, taken := b.places[element.ID]; taken {
			return invalid(`element %.80q: duplicate "id" (elements %d and %d); each needs its own`, element.ID, first+1, i+1)
		}
		b.places[element.ID] = i
		size += len(element.json) + 1
	}
	// Room for the version, so that what is stored can be read again.
	if size > MaxBytes-32 {
		return tooManyBytes()
	}
	b.attachAll()
	b.digest = b.sum()
	return b.checkFrames()
}

func (b *Board) sum() string {
	hash := sha256.New()
	hash.Write([]byte(b.members.String()))
	for _, element := range b.Elements {
		hash.Write(element.sum[:])
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func (b *Board) checkFrames() *Error {
	for _, element := range b.Elements {
		depth := 0
		for frame := b.Element(element.Frame); frame != nil; frame = b.Element(frame.Frame) {
			if frame == element {
				return invalid(`element %.80q: "frame" leads back to the element itself`, element.ID)
			}
			if depth++; depth > maxNesting {
				return pastLimit(`element %.80q: "frame" nests past the limit of %d levels, or in a circle`, element.ID, maxNesting)
			}
		}
	}
	return nil
}

func tooManyElements() *Error {
	return pastLimit("the board is past the limit of 20,000 elements; split it")
}

func tooManyBytes() *Error {
	return pastLimit("the board is past the limit of 32 MiB; split it, or upload its pictures")
}
