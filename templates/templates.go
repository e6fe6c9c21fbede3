// Package templates is the one set of HTML and CSS that the picture, the render route and the viewer draw from.
package templates

import "embed"

// Files holds html/ (templates), and static/ and viewer/ (served as they are).
//
//go:embed html static viewer
var Files embed.FS
