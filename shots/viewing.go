package shots

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"boardshot/boards"
	"boardshot/shots/internal/page"
)

const (
	defaultViewport = "1440x900"
	maxViewports    = 6
	minViewportSide = 200
	maxViewportSide = 4000
)

// Viewing says in which windows an app's page is checked. The picture is of the first.
type Viewing struct {
	// Viewports are sizes such as "375x812"; by default "1440x900".
	Viewports []string `json:"viewports,omitempty"`
	// ColorScheme is "light" (the default), "dark" or "both".
	ColorScheme string `json:"colorScheme,omitempty"`
}

// Validate says whether the viewing makes sense. Its error is a *boards.Error.
func (v Viewing) Validate() error {
	_, err := v.viewports()
	return err
}

func (v Viewing) over(defaults Viewing) Viewing {
	if len(v.Viewports) > 0 {
		defaults.Viewports = v.Viewports
	}
	if v.ColorScheme != "" {
		defaults.ColorScheme = v.ColorScheme
	}
	return defaults
}

func (v Viewing) viewports() ([]page.Viewport, error) {
	schemes, known := map[string][]bool{"": {false}, "light": {false}, "dark": {true}, "both": {false, true}}[strings.ToLower(strings.TrimSpace(v.ColorScheme))]
	if !known {
		return nil, badRequest(`the colour scheme must be light, dark or both, not %.40q`, v.ColorScheme)
	}
	sizes := strings.FieldsFunc(strings.ReplaceAll(strings.Join(v.Viewports, ","), " ", ""), func(r rune) bool { return r == ',' })
	if len(sizes) == 0 {
		sizes = []string{defaultViewport}
	}
	var viewports []page.Viewport
	for _, size := range sizes {
		across, down, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
		width, widthErr := strconv.Atoi(across)
		height, heightErr := strconv.Atoi(down)
		if widthErr != nil || heightErr != nil {
			return nil, badRequest(`a viewport is a width and a height, such as 375x812, not %.40q`, size)
		}
		if min(width, height) < minViewportSide || max(width, height) > maxViewportSide {
			return nil, &boards.Error{Message: fmt.Sprintf("a viewport's sides have limits of 200 and 4,000 px, and %.40q is past one", size), Limit: true}
		}
		for _, dark := range schemes {
			if viewport := (page.Viewport{Width: width, Height: height, Dark: dark}); !slices.Contains(viewports, viewport) {
				viewports = append(viewports, viewport)
			}
		}
		if len(viewports) > maxViewports*len(schemes) {
			return nil, &boards.Error{Message: fmt.Sprintf("a look has a limit of %d viewports", maxViewports), Limit: true}
		}
	}
	return viewports, nil
}

func sizeOf(v page.Viewport) string { return fmt.Sprintf("%dx%d", v.Width, v.Height) }

func schemeOf(v page.Viewport) string {
	if v.Dark {
		return "dark"
	}
	return "light"
}
