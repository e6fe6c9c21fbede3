package moves

import (
	"math"

	"boardshot/shots/internal/scene"
)

// Storable leaves out the candidates that set what a JSON Canvas file cannot hold, and makes the numbers of the rest whole.
func Storable(s *scene.Scene, candidates []Candidate) []Candidate {
	var kept []Candidate
	for _, candidate := range candidates {
		if candidate.Change.makeStorable(s) {
			kept = append(kept, candidate)
		}
	}
	return kept
}

func (c Change) makeStorable(s *scene.Scene) bool {
	for id, set := range c {
		if !s.Item(id).Element.Canvas {
			continue
		}
		for key, value := range set {
			switch key {
			case "x", "y", "width", "height":
				number, _ := value.(float64)
				set[key] = math.Round(number) + 0
			case "fromSide", "toSide":
			default:
				return false
			}
		}
	}
	return true
}
