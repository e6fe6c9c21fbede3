package boards

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif" // the formats whose size checkPicture reads
	_ "image/jpeg"
	_ "image/png"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"
	_ "golang.org/x/image/webp" // as above
)

// checkPicture holds a picture to the limits. Whether it can be drawn is for the browser to say.
func checkPicture(data []byte) *Error {
	if len(data) > MaxPictureBytes {
		return pastLimit("is past the limit of 10 MiB for a picture")
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && config.Width*config.Height > maxPicturePixels {
		return pastLimit("is %d × %d, past the limit of 40 megapixels for a picture", config.Width, config.Height)
	}
	return nil
}

// IsDataURI reports whether src starts as a data URI does.
func IsDataURI(src string) bool {
	src = strings.TrimSpace(src)
	return len(src) >= 5 && strings.EqualFold(src[:5], "data:")
}

// DecodeDataURI returns what a data URI holds. It reports false for anything else.
func DecodeDataURI(uri string) (mediaType string, data []byte, ok bool) {
	head, body, found := strings.Cut(uri, ",")
	head, isData := strings.CutPrefix(strings.ToLower(strings.TrimSpace(head)), "data:")
	if !found || !isData {
		return "", nil, false
	}
	// A bare "%", as in an SVG's width="100%", stands for itself.
	if unescaped, err := url.PathUnescape(body); err == nil {
		body = unescaped
	}
	mediaType, _, _ = strings.Cut(head, ";")
	if !strings.HasSuffix(head, ";base64") {
		return mediaType, []byte(body), true
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.ReplaceAll(body, " ", ""), "=\r\n"))
	return mediaType, data, err == nil
}

func pictureSource(into *string) field {
	return func(value gjson.Result) (string, *Error) {
		clean, err := words(into)(value)
		if err != nil {
			return "", err
		}
		_, data, _ := DecodeDataURI(*into)
		return clean, checkPicture(data)
	}
}
