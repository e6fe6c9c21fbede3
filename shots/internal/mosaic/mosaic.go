// Package mosaic cuts and joins a browser's JPEGs without decoding their pixels. A JPEG codes each tile of 16 px by
// itself, so a capture of a few tiles can replace them in an earlier picture, with the result of a whole new capture.
package mosaic

import (
	"bytes"
	"image"
	"slices"
)

// Tile is the side of the squares that a picture is made of, in pixels.
const Tile = 16

// Picture is a baseline 4:2:0 JPEG with its Huffman coding undone. It never changes.
type Picture struct {
	Size image.Point
	// head and scan are the segments before and after the Huffman tables. sizeAt is where in head the size stands.
	head, scan []byte
	sizeAt     int
	tiles      [][]token
}

// token is one Huffman symbol: its channel, whether it is AC, the symbol, and the bits that follow it.
// A DC token has no symbol, and holds its block's value instead of the step to it.
type token uint32

func (t token) channel() int { return int(t >> 25) }
func (t token) isAC() bool   { return t>>24&1 == 1 }

func tilesIn(pixels int) int { return (pixels + Tile - 1) / Tile }

// Around returns the whole tiles that area touches, and a ring of one more, within size.
func Around(area image.Rectangle, size image.Point) image.Rectangle {
	area = area.Intersect(image.Rectangle{Max: size})
	whole := image.Rectangle{area.Min.Div(Tile).Mul(Tile), image.Pt(tilesIn(area.Max.X), tilesIn(area.Max.Y)).Mul(Tile)}
	return whole.Inset(-Tile).Intersect(image.Rectangle{Max: size})
}

// Within returns what Around gave, without its ring.
func Within(area image.Rectangle, size image.Point) image.Rectangle {
	inner := area
	if area.Min.X > 0 {
		inner.Min.X += Tile
	}
	if area.Min.Y > 0 {
		inner.Min.Y += Tile
	}
	if area.Max.X < size.X {
		inner.Max.X -= Tile
	}
	if area.Max.Y < size.Y {
		inner.Max.Y -= Tile
	}
	return inner
}

// Crop returns a part of the picture that starts on a tile.
func (p *Picture) Crop(area image.Rectangle) *Picture {
	part := *p
	part.Size, part.tiles = area.Size(), nil
	for y := area.Min.Y / Tile; y < tilesIn(area.Max.Y); y++ {
		part.tiles = append(part.tiles, p.row(y)[area.Min.X/Tile:tilesIn(area.Max.X)]...)
	}
	return &part
}

// With returns the picture with part laid over it at a tile's corner. The two must be Alike.
func (p *Picture) With(part *Picture, at image.Point) *Picture {
	joined := *p
	joined.tiles = slices.Clone(p.tiles)
	for y := range tilesIn(part.Size.Y) {
		for x, tile := range part.row(y) {
			joined.row(at.Y/Tile + y)[at.X/Tile+x] = slices.Clone(tile) // or one tile would keep all of part in memory
		}
	}
	return &joined
}

func (p *Picture) row(y int) [][]token {
	across := tilesIn(p.Size.X)
	return p.tiles[y*across : (y+1)*across]
}

// Alike reports whether two pictures were encoded in the same way, whatever their size.
func (p *Picture) Alike(other *Picture) bool {
	return bytes.Equal(p.head[:p.sizeAt], other.head[:other.sizeAt])
}

// Difference returns the bounds of the tiles that differ from those of an Alike picture of the same size.
func (p *Picture) Difference(other *Picture) (bounds image.Rectangle) {
	across := tilesIn(p.Size.X)
	for i, tile := range p.tiles {
		if &tile[0] != &other.tiles[i][0] && !slices.Equal(tile, other.tiles[i]) {
			bounds = bounds.Union(image.Rect(0, 0, Tile, Tile).Add(image.Pt(i%across, i/across).Mul(Tile)))
		}
	}
	return bounds.Intersect(image.Rectangle{Max: p.Size})
}
