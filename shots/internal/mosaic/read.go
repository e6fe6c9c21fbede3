package mosaic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
)

// The markers of ITU-T T.81, table B.1.
const (
	baselineFrame = 0xc0
	huffmanTables = 0xc4
	startOfScan   = 0xda
	restarts      = 0xdd
)

// ErrKind says that data is not a JPEG of the kind that Chromium makes.
var ErrKind = errors.New("not a baseline 4:2:0 JPEG")

// lookup gives a code's length and symbol by the 16 bits that start with it.
type lookup [1 << 16]uint16

// Read undoes a JPEG's Huffman coding.
func Read(data []byte) (*Picture, error) {
	p := &Picture{}
	var tables [4]*lookup // DC and AC for brightness, then for colour
	for at := 2; at+4 <= len(data) && data[at] == 0xff; {
		end := at + 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		if end < at+4 || end > len(data) {
			break
		}
		switch body := data[at+4 : end]; data[at+1] {
		case baselineFrame:
			if len(body) != 15 || string(body[5:]) != "\x03\x01\x22\x00\x02\x11\x01\x03\x11\x01" {
				return nil, ErrKind
			}
			p.head, p.sizeAt = data[:end], at+5
			p.Size = image.Pt(int(binary.BigEndian.Uint16(body[3:])), int(binary.BigEndian.Uint16(body[1:])))
		case huffmanTables:
			readTables(body, &tables)
		case restarts:
			return nil, ErrKind
		case startOfScan:
			if string(body) != "\x03\x01\x00\x02\x11\x03\x11\x00\x3f\x00" || p.head == nil ||
				tables[0] == nil || tables[1] == nil || tables[2] == nil || tables[3] == nil {
				return nil, ErrKind
			}
			p.head, p.scan = bytes.Clone(p.head), bytes.Clone(data[at:end])
			return p, p.readTiles(bytes.ReplaceAll(data[end:], []byte{0xff, 0}, []byte{0xff}), &tables)
		}
		at = end
	}
	return nil, ErrKind
}

func readTables(body []byte, tables *[4]*lookup) {
	for len(body) > 17 {
		table, filled, symbols := &lookup{}, 0, body[17:]
		for length := 1; length <= 16; length++ {
			for range body[length] {
				span := 1 << (16 - length)
				if len(symbols) == 0 || filled+span > len(table) {
					return
				}
				for i := range span {
					table[filled+i] = uint16(length)<<8 | uint16(symbols[0])
				}
				filled, symbols = filled+span, symbols[1:]
			}
		}
		tables[body[0]&1*2+body[0]>>4&1], body = table, symbols
	}
}

func (p *Picture) readTiles(coded []byte, tables *[4]*lookup) error {
	// A tile has 6 blocks of at most 64 codes of 32 bits, so one that starts within coded ends within this.
	end, count := len(coded)*8, tilesIn(p.Size.X)*tilesIn(p.Size.Y)
	if count == 0 || count > end {
		return ErrKind
	}
	coded = append(coded, make([]byte, 6*64*4+8)...)
	tokens, ends := make([]token, 0, end/5), make([]int, count)
	var values [3]int
	at := 0
	for tile := range ends {
		for _, channel := range [6]int{0, 0, 0, 0, 1, 2} {
			table, kind := tables[min(channel, 1)*2], token(channel)<<25
			for place := 0; place < 64; place++ {
				window := binary.BigEndian.Uint64(coded[at>>3:]) << (at & 7)
				entry := table[window>>48]
				length, symbol, size := entry>>8, entry&0xff, entry&15
				bits := int(window << length >> 48 >> (16 - size))
				if at += int(length + size); length == 0 {
					return ErrKind
				}
				if place == 0 {
					if size > 0 && bits < 1<<(size-1) {
						bits += 1 - 1<<size
					}
					values[channel] += bits
					tokens = append(tokens, kind|token(uint16(values[channel])))
					table, kind = tables[min(channel, 1)*2+1], kind|1<<24
					continue
				}
				if tokens = append(tokens, kind|token(symbol)<<16|token(bits)); symbol == 0 {
					break
				}
				place += int(symbol >> 4)
			}
		}
		if ends[tile] = len(tokens); at > end {
			return ErrKind
		}
	}
	p.tiles = make([][]token, count)
	start := 0
	for tile, end := range ends {
		p.tiles[tile], start = tokens[start:end], end
	}
	return nil
}
