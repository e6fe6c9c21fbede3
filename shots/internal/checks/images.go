package checks

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"boardshot/boards"
	"boardshot/shots/internal/scene"
)

func findBrokenImage(_ *scene.Scene, item *scene.Item) []Finding {
	if picture := item.Picture(); picture == nil || !picture.Broken {
		return nil
	}
	e := item.Element
	why := "its bytes are no picture that a browser can draw"
	switch _, _, decodes := boards.DecodeDataURI(e.Src); {
	case e.Attachment != nil:
		why = cmp.Or(e.Attachment.Refusal, why)
	case e.Reference() != "":
		why = quote(e.Reference()) + " is not at hand"
	case strings.TrimSpace(e.Src) == "":
		why = `it has no "src"`
	case !decodes:
		why = "its data URI cannot be decoded"
	}
	return []Finding{{Severity: Error, Message: "The picture does not load: " + why + "."}}
}

// darkLevel is the brightness, of 255, that next to nothing in a dark picture passes.
const darkLevel = 44

func findDarkImage(_ *scene.Scene, item *scene.Item) []Finding {
	picture := item.Picture()
	if picture == nil || picture.Thumbnail == nil || brightest(picture.Thumbnail) > darkLevel {
		return nil
	}
	if level := brightest(picture.Pixels); level <= darkLevel {
		return []Finding{{Severity: Warning, Message: fmt.Sprintf("The picture is too dark to make out: its lightest parts are at %d%% brightness.", level*100/255)}}
	}
	return nil
}

// brightest returns the level that 1 pixel in 200 passes. A clear pixel counts as white: a black logo is not a dark picture.
func brightest(raster *image.NRGBA) int {
	var counts [256]int
	for i := 0; i < len(raster.Pix); i += 4 {
		p := raster.Pix[i : i+4]
		// Half the strongest channel, so that a deep blue or red that anyone can see is not called dark.
		level := max((299*int(p[0])+587*int(p[1])+114*int(p[2]))/1000, int(max(p[0], p[1], p[2]))/2, 255-int(p[3]))
		counts[level]++
	}
	level := 255
	for seen := counts[level]; level > 0 && 200*seen < len(raster.Pix)/4; seen += counts[level] {
		level--
	}
	return level
}
