package mosaic

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// JPEG codes the picture as Chromium's encoder would: with the shortest tables that ITU-T T.81, annex K.2, gives.
func (p *Picture) JPEG() []byte {
	var counts [4][257]int
	steps := make([]token, 0, 6*len(p.tiles))
	var values [3]int16
	for _, tile := range p.tiles {
		for _, t := range tile {
			if !t.isAC() {
				step := int16(t) - values[t.channel()]
				values[t.channel()], t = int16(t), stepToken(t, step)
				steps = append(steps, t)
			}
			counts[t.table()][byte(t>>16)]++
		}
	}
	out := slices.Clone(p.head)
	binary.BigEndian.PutUint16(out[p.sizeAt:], uint16(p.Size.Y))
	binary.BigEndian.PutUint16(out[p.sizeAt+2:], uint16(p.Size.X))
	var codes [4][256]code
	total := 0
	for i := range codes {
		perLength, symbols := shortestTable(counts[i])
		out = binary.BigEndian.AppendUint16(append(out, 0xff, huffmanTables), uint16(19+len(symbols)))
		out = append(append(append(out, byte(i&1<<4|i>>1)), perLength...), symbols...)
		codes[i] = codesOf(perLength, symbols)
		for symbol, c := range codes[i] {
			total += counts[i][symbol] * int(c.length)
		}
	}
	coded := p.code(&codes, steps, total)
	return slices.Concat(out, p.scan, bytes.ReplaceAll(coded, []byte{0xff}, []byte{0xff, 0}), []byte{0xff, 0xd9})
}

func (t token) table() int { return (min(t.channel(), 1)*2 + int(t>>24&1)) & 3 }

func stepToken(t token, step int16) token {
	size := bits.Len16(uint16(max(step, -step)))
	if step < 0 {
		step--
	}
	return t&^0xffff | token(size)<<16 | token(uint16(step))&(1<<size-1)
}

// code leaves room for the bits that follow its symbol, and counts them in length.
type code struct{ bits, length uint32 }

func codesOf(perLength, symbols []byte) (codes [256]code) {
	next := uint32(0)
	for i, count := range perLength {
		for _, symbol := range symbols[:count] {
			codes[symbol] = code{next << (symbol & 15), uint32(i+1) + uint32(symbol&15)}
			next++
		}
		next, symbols = next<<1, symbols[count:]
	}
	return codes
}

func (p *Picture) code(codes *[4][256]code, steps []token, totalBits int) []byte {
	coded := make([]byte, 0, totalBits/8+8)
	var pending uint64
	var held uint32
	for _, tile := range p.tiles {
		for _, t := range tile {
			if !t.isAC() {
				t, steps = steps[0], steps[1:]
			}
			c := codes[t.table()][byte(t>>16)]
			if pending, held = pending<<c.length|uint64(c.bits|uint32(t&0xffff)), held+c.length; held >= 32 {
				held -= 32
				coded = binary.BigEndian.AppendUint32(coded, uint32(pending>>held))
			}
		}
	}
	coded = binary.BigEndian.AppendUint32(coded, uint32(pending<<(32-held)|(1<<(32-held)-1)))
	return coded[:(totalBits+7)/8]
}

// shortestTable returns how many codes there are of each length from 1 to 16, and their symbols in order.
func shortestTable(counts [257]int) (perLength, symbols []byte) {
	type branch struct {
		count   int
		symbols []int
	}
	counts[256] = 1 // takes the code that is all ones, which no symbol may have
	var branches []branch
	for symbol, count := range counts {
		if count > 0 {
			branches = append(branches, branch{count, []int{symbol}})
		}
	}
	rarest := func(except int) int {
		found := -1
		for i, b := range branches {
			if i != except && (found < 0 || b.count <= branches[found].count) {
				found = i
			}
		}
		return found
	}
	var lengths [257]int
	for len(branches) > 1 {
		first := rarest(-1)
		second := rarest(first)
		branches[first] = branch{branches[first].count + branches[second].count, append(branches[first].symbols, branches[second].symbols...)}
		for _, symbol := range branches[first].symbols {
			lengths[symbol]++
		}
		branches = slices.Delete(branches, second, second+1)
	}
	tally := make([]byte, len(lengths))
	for symbol, length := range lengths {
		if length > 0 {
			tally[length]++
		}
		if length > 0 && symbol < 256 {
			symbols = append(symbols, byte(symbol))
		}
	}
	slices.SortStableFunc(symbols, func(a, b byte) int { return lengths[a] - lengths[b] })
	return limitLengths(tally), symbols
}

// limitLengths moves codes that are longer than 16 bits up the tree, and drops the reserved one.
func limitLengths(tally []byte) []byte {
	longest := len(tally) - 1
	for ; longest > 16 || tally[longest] == 0; longest-- {
		for longest > 16 && tally[longest] > 0 {
			shorter := longest - 2
			for tally[shorter] == 0 {
				shorter--
			}
			tally[longest] -= 2
			tally[longest-1]++
			tally[shorter+1] += 2
			tally[shorter]--
		}
	}
	tally[longest]--
	return tally[1:17]
}
