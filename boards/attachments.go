package boards

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Attachment is what a reference led to: a picture, a note file, or the reason why there is neither. It never changes.
type Attachment struct {
	// Name identifies the content. It is empty for a refusal.
	Name      string
	MediaType string
	Data      []byte
	// Refusal completes the sentence "It does not load: …".
	Refusal string
}

// NewAttachment names content by its hash.
func NewAttachment(mediaType string, data []byte) *Attachment {
	hash := sha256.New()
	hash.Write([]byte(mediaType + "\x00"))
	hash.Write(data)
	return &Attachment{Name: hex.EncodeToString(hash.Sum(nil)[:16]), MediaType: mediaType, Data: data}
}

// IsPicture reports whether there are bytes for a browser to draw. A nil Attachment has none.
func (a *Attachment) IsPicture() bool {
	return a != nil && a.Name != "" && !strings.HasPrefix(a.MediaType, "text/")
}

// Reference returns the upload, file or URL that the element shows, or "" if it needs nothing from outside the board.
func (e *Element) Reference() string {
	if src := strings.TrimSpace(e.Src); e.Type == Image && !IsDataURI(src) {
		return src
	}
	return e.File
}

// References lists what the board's elements refer to, sorted, each once.
func (b *Board) References() []string {
	var references []string
	for _, element := range b.Elements {
		if reference := element.Reference(); reference != "" {
			references = append(references, reference)
		}
	}
	slices.Sort(references)
	return slices.Compact(references)
}

// Attach returns the board with what its references led to, in place of what it had. The document stays the same,
// but the digests follow the attached content: a board has changed when a picture that it shows has.
func (b *Board) Attach(found map[string]*Attachment) *Board {
	next := *b
	next.attachments, next.Elements = found, slices.Clone(b.Elements)
	next.attachAll()
	next.digest = next.sum()
	return &next
}

// Attachments returns what is attached to the board's elements, by reference.
func (b *Board) Attachments() map[string]*Attachment {
	shown := map[string]*Attachment{}
	for _, element := range b.Elements {
		if element.Attachment != nil {
			shown[element.Reference()] = element.Attachment
		}
	}
	return shown
}

func (b *Board) attachAll() {
	for i, element := range b.Elements {
		var attachment *Attachment
		if reference := element.Reference(); reference != "" {
			attachment = b.attachments[reference]
		}
		b.Elements[i] = element.attach(attachment)
	}
}

func (e *Element) attach(attachment *Attachment) *Element {
	if e.Attachment == attachment {
		return e
	}
	attached := *e
	attached.Attachment, attached.sum = attachment, sha256.Sum256([]byte(e.json))
	if attachment != nil && attachment.Name != "" {
		attached.sum = sha256.Sum256(append(attached.sum[:], attachment.Name...))
	}
	return &attached
}
