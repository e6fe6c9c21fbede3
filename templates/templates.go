// Package templates is the one set of HTML and CSS that the picture, the render route and the viewer draw from.
package templates

import "embed"

// Files holds html/ (templates) and static/ (served as it is).
//
//go:embed html static
var Files embed.FS
