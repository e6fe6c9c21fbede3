package accuracy

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"boardshot/boards"
)

type keys = map[string]any

type cell struct{ x, y, width, height int }

// author lays a board out as an agent does: on a grid, without measuring a word or a colour.
// It never knows whether what it writes is a fault.
type author struct {
	dice
	// care scales the chance of every slip on one board.
	care     float64
	tongue   language
	night    bool
	elements []keys
}

func generate(seed int) (*boards.Board, error) {
	d := dice{rand.New(rand.NewPCG(uint64(seed), 0))}
	a := &author{dice: d, care: pick(d, 0.3, 1, 1, 1.8), tongue: d.language(), night: d.chance(0.12)}
	grid := pick(d, [2]int{2, 2}, [2]int{3, 1}, [2]int{4, 1}, [2]int{2, 2}, [2]int{3, 2})
	width, height, gap := 10*d.between(14, 22), 10*d.between(9, 14), 10*d.between(3, 9)
	all := cell{50, 130, grid[0]*(width+gap) - gap, grid[1]*(height+gap) - gap}

	a.title(all.width)
	frame := ""
	if d.chance(0.35) {
		frame = a.frame(all)
	}
	cards := make([]string, grid[0]*grid[1])
	cells := make([]cell, len(cards))
	for i := range cards {
		cells[i] = cell{all.x + i%grid[0]*(width+gap), all.y + i/grid[0]*(height+gap), width, height}
		cards[i] = a.card(cells[i], frame)
	}
	for size := max(len(a.elements), d.between(5, 10)); len(a.elements) < size; {
		i := d.IntN(len(cards))
		if next := i + pick(d, 1, 1, grid[0]); next < len(cards) && (next%grid[0] != 0 || next-i == grid[0]) && a.connect(cards[i], cards[next]) {
			continue
		}
		if d.chance(0.4) {
			a.ornament(cells[i])
		}
	}

	board := keys{"elements": a.elements}
	if a.night {
		board["background"] = pick(d, "#0f172a", "#1e293b")
	} else if d.chance(0.25) {
		board["background"] = pick(d, "#f8fafc", "#fdf6e3", "#e2e8f0")
	}
	if d.chance(0.2) {
		board["width"], board["height"] = all.x+all.width+d.between(-40, 120), all.y+all.height+d.between(-40, 120)
	}
	data, err := json.Marshal(board)
	if err != nil {
		return nil, err
	}
	return boards.Parse(data)
}

func (a *author) slips(p float64) bool { return a.chance(p * a.care) }

func (a *author) add(kind string, e keys) string {
	id := fmt.Sprint(kind, len(a.elements))
	e["id"], e["type"] = id, kind
	a.elements = append(a.elements, e)
	return id
}

func (c cell) keys() keys { return keys{"x": c.x, "y": c.y, "width": c.width, "height": c.height} }

// letter gives e words. onPaper says that they stand on the board itself.
func (a *author) letter(e keys, fewest, most int, onPaper bool) {
	tongue := a.tongue
	if a.chance(0.25) {
		tongue = a.language()
	}
	e["text"] = a.phrase(tongue, fewest, most)
	if most > 5 && a.chance(0.22) {
		e["text"], e["markdown"] = a.markdown(tongue), true
	}
	if a.chance(0.25) {
		e["fontWeight"] = pick(a.dice, 300, 500, 600, 700, 700, 800)
	}
	if a.chance(0.2) {
		e["font"] = pick(a.dice, "serif", "mono")
	}
	if onPaper && a.night {
		e["color"] = "#f1f5f9"
	}
	if a.slips(0.12) {
		e["color"] = pick(a.dice, "#fff", "#94a3b8", "#64748b", "#6b7280", "#888", "#dc2626", "#16a34a", "#2563eb", "#d97706",
			"#7c3aed", "#334155", "rgba(0,0,0,0.5)", "rgba(15,23,42,0.7)")
	}
}

func (a *author) title(width int) {
	size := pick(a.dice, 20, 24, 28, 32, 40)
	e := keys{"x": 50, "y": 30, "width": width, "fontSize": size}
	a.letter(e, 2, 5, true)
	if a.slips(0.3) {
		e["width"], e["height"] = 10*a.between(22, 50), size+a.between(-4, 24)
	}
	if a.chance(0.35) {
		e["wrap"] = false
	}
	a.add("text", e)
}

func (a *author) frame(around cell) string {
	e := cell{around.x - 20, around.y - 20, around.width + 40, around.height + 40}.keys()
	if a.slips(0.3) {
		e["width"], e["height"] = around.width+a.between(-60, 50), around.height+a.between(-40, 50)
	}
	a.letter(e, 1, 2, true)
	e["clip"] = a.chance(0.5)
	if !a.night && a.chance(0.4) {
		e["fill"] = pick(a.dice, "#f1f5f9", "#eff6ff", "rgba(59,130,246,0.12)")
	}
	if a.slips(0.04) {
		e["z"] = 1
	}
	return a.add("frame", e)
}

func (a *author) card(at cell, frame string) string {
	if a.slips(0.12) {
		reach := pick(a.dice, 20, 80, 160, 220)
		at.x, at.y = at.x+a.between(-reach, reach), at.y+a.between(-reach, reach)*2/3
	}
	e := at.keys()
	if frame != "" {
		e["frame"] = frame
	}
	kind := pick(a.dice, "sticky", "sticky", "sticky", "shape", "shape", "shape", "text", "image", "image")
	a.vary(e)
	switch kind {
	case "image":
		e["src"] = a.picture()
		if a.chance(0.25) {
			a.letter(e, 1, 3, false)
			return a.add(kind, e)
		}
		id := a.add(kind, e)
		if a.chance(0.5) {
			a.headline(at, frame)
		}
		return id
	case "shape":
		e["shape"] = pick(a.dice, "rect", "rect", "ellipse", "diamond")
		a.fill(e)
		a.letter(e, 1, pick(a.dice, 2, 3, 6), false)
	case "sticky":
		a.fill(e)
		a.letter(e, 2, 8, false)
	default:
		a.letter(e, 3, 12, true)
	}
	a.typeset(e)
	return a.add(kind, e)
}

func (a *author) vary(e keys) {
	if a.chance(0.14) {
		e["rotation"] = pick(a.dice, a.between(-6, 6), a.between(-15, 15), a.between(-45, 45), pick(a.dice, 90, -90, 3))
	}
	if a.slips(0.07) {
		e["opacity"] = float64(a.between(0, 20)) / 20
	}
	if a.chance(0.12) {
		e["z"] = a.between(-1, 3)
	}
}

func (a *author) fill(e keys) {
	switch a.IntN(10) {
	case 0, 1, 2, 3:
		e["fill"] = pick(a.dice, "#dbeafe", "#dcfce7", "#fee2e2", "#fde68a", "#e9d5ff", "rgba(191,219,254,0.85)")
	case 4:
		e["fill"], e["color"] = pick(a.dice, "#1e3a8a", "#0f172a", "#2563eb", "#7c3aed", "#ef4444", "#059669", "#f59e0b"), "#fff"
	case 5:
		if a.slips(0.5) {
			e["fill"] = pick(a.dice, "#3b82f6", "#475569", "#ef4444", "rgba(15,23,42,0.5)", "rgba(250,204,21,0.4)")
		}
	}
}

func (a *author) typeset(e keys) {
	if a.chance(0.45) {
		e["fontSize"] = pick(a.dice, 12, 13, 14, 14, 15, 18, 19, 20, 24)
	}
	if a.chance(0.2) {
		delete(e, "height")
	} else if a.slips(0.15) {
		e["height"] = a.between(36, 90)
	}
	if a.slips(0.07) {
		e["wrap"] = false
	}
	if a.chance(0.12) {
		e["overflow"] = pick(a.dice, "visible", "ellipsis")
	}
	if a.chance(0.15) {
		e["align"] = pick(a.dice, "center", "end", "left", "right")
	}
}

// headline writes over a picture.
func (a *author) headline(over cell, frame string) {
	e := keys{"x": over.x + 12, "y": over.y + a.between(8, over.height/2), "width": over.width - 24,
		"fontSize": pick(a.dice, 14, 16, 20, 24), "color": pick(a.dice, "#fff", "#111827", "#000")}
	if frame != "" {
		e["frame"] = frame
	}
	a.letter(e, 1, 2, false)
	a.add("text", e)
}

// connect reports false for a pair that is joined already.
func (a *author) connect(from, to string) bool {
	for _, e := range a.elements {
		if e["from"] == from && e["to"] == to {
			return false
		}
	}
	e := keys{"from": from, "to": to}
	if a.chance(0.5) {
		a.letter(e, 1, 1, true)
		e["fontSize"] = pick(a.dice, 12, 13, 14, 16)
	}
	a.add("connector", e)
	return true
}

// ornament adds what comes late to a board, near a card: a badge, a logo, a note, a highlight or a panel.
func (a *author) ornament(near cell) {
	corner := cell{near.x + near.width - a.between(20, 70), near.y + near.height - a.between(10, 60), 0, 0}
	around := cell{near.x - 12, near.y - 12, near.width + 24, near.height + 24}.keys()
	switch a.IntN(6) {
	case 0:
		e := keys{"x": corner.x, "y": corner.y, "width": 56, "height": 44, "shape": pick(a.dice, "ellipse", "rect"),
			"text": pick(a.dice, "1", "12", "P0", "🔥"), "fontSize": 14}
		a.fill(e)
		a.add("shape", e)
	case 1:
		side := a.between(40, 110)
		e := cell{corner.x - side/3, corner.y - side/3, side, side}.keys()
		e["src"] = a.picture()
		a.vary(e)
		a.add("image", e)
	case 2, 3:
		e := keys{"x": near.x, "y": near.y + near.height + a.between(-6, 12), "fontSize": pick(a.dice, 11, 12, 14)}
		a.letter(e, 1, 3, true)
		a.vary(e)
		a.add("text", e)
	case 4:
		around["fill"] = fmt.Sprintf("rgba(%s,%.2f)", pick(a.dice, "250,204,21", "255,255,255", "15,23,42"), a.Float64()*a.Float64())
		around["stroke"] = "#dc2626"
		a.add("shape", around)
	default:
		around["fill"], around["stroke"] = "#e0e7ff", "#a5b4fc"
		if !a.slips(0.3) {
			around["z"] = -2
		}
		a.add("shape", around)
	}
}
