package attach

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image"
	"io"
	"net/http"
	"slices"

	"boardshot/boards"
)

const (
	maxPixels = 40_000_000
	// headBytes is enough to tell a picture's format.
	headBytes = 512
	tooHeavy  = "is past the limit of 10 MiB for a picture; make it smaller"
)

// Sniff tells a picture's media type from its bytes alone, and holds it to the limits. Its error is a *boards.Error.
func Sniff(data []byte) (mediaType string, err error) {
	mediaType, fault := sniff(data)
	if fault != nil {
		return "", &boards.Error{Message: "the file " + fault.Message, Limit: fault.Limit}
	}
	return mediaType, nil
}

// picture returns data as an attachment, or a refusal that calls it by name.
func picture(name string, data []byte) *boards.Attachment {
	mediaType, fault := sniff(data)
	if fault != nil {
		return refuse("%s %s", quote(name), fault.Message)
	}
	return boards.NewAttachment(mediaType, data)
}

// sniff's message lacks its subject.
func sniff(data []byte) (string, *boards.Error) {
	mediaType := rasterType(data)
	switch {
	case len(data) > boards.MaxPictureBytes:
		return "", &boards.Error{Message: tooHeavy, Limit: true}
	case mediaType == "" && isSVG(data):
		return "image/svg+xml", nil
	case mediaType == "":
		return "", &boards.Error{Message: whyNoPicture(data)}
	}
	width, height := rasterSize(mediaType, data)
	switch {
	case width <= 0 || height <= 0:
		return "", &boards.Error{Message: "is a damaged picture, whose size cannot be read; save it again"}
	case width > maxPixels/height:
		return "", &boards.Error{
			Message: fmt.Sprintf("is %d × %d, past the limit of 40 megapixels for a picture; scale it down", width, height),
			Limit:   true,
		}
	}
	return mediaType, nil
}

func whyNoPicture(data []byte) string {
	switch {
	case len(data) == 0:
		return "is empty; save the picture again"
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return "is a Git LFS pointer, not the picture; run `git lfs pull`"
	case http.DetectContentType(data) == "text/html; charset=utf-8":
		return "is a web page, not a picture; use the picture itself, at an address that needs no login"
	}
	return "is no PNG, JPEG, GIF, WebP, AVIF, BMP or SVG picture; convert it to one of those"
}

func rasterType(data []byte) string {
	head := data[:min(len(data), headBytes)]
	if len(head) >= 12 && string(head[4:8]) == "ftyp" {
		brands := head[:min(int64(binary.BigEndian.Uint32(head)), int64(len(head)))]
		if bytes.Contains(brands, []byte("avif")) || bytes.Contains(brands, []byte("avis")) {
			return "image/avif"
		}
	}
	switch mediaType := http.DetectContentType(head); {
	case slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType):
		return mediaType
	case mediaType == "image/bmp" && len(head) >= 26 && head[17] == 0: // a text may start with "BM" too
		return mediaType
	}
	return ""
}

func rasterSize(mediaType string, data []byte) (width, height int64) {
	switch mediaType {
	case "image/bmp":
		return bmpSize(data)
	case "image/avif":
		return avifSize(data)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data)) // package boards has registered the formats
	if err != nil {
		return 0, 0
	}
	return int64(config.Width), int64(config.Height)
}

func bmpSize(data []byte) (width, height int64) {
	const os2Header = 12
	order := binary.LittleEndian
	if order.Uint32(data[14:]) == os2Header {
		return int64(order.Uint16(data[18:])), int64(order.Uint16(data[20:]))
	}
	width, height = int64(int32(order.Uint32(data[18:]))), int64(int32(order.Uint32(data[22:])))
	return width, max(height, -height) // rows may be stored top down
}

// avifSize is the largest extent that the file states: tiles and thumbnails each have their own.
func avifSize(data []byte) (width, height int64) {
	for {
		_, box, found := bytes.Cut(data, []byte("\x00\x00\x00\x14ispe\x00\x00\x00\x00"))
		if !found || len(box) < 8 {
			return width, height
		}
		width, height = max(width, int64(binary.BigEndian.Uint32(box))), max(height, int64(binary.BigEndian.Uint32(box[4:])))
		data = box
	}
}

func isSVG(data []byte) bool {
	decoder := xml.NewDecoder(asUTF8(data))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // the tag is ASCII
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		switch token := token.(type) {
		case xml.StartElement:
			return token.Name.Local == "svg"
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				return false
			}
		}
	}
}
