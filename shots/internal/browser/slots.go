package browser

import "slices"

// slot is a place in a browser: a board's tab, or a look at a page. Whoever it is busy for owns tab and uses.
type slot struct {
	board string
	busy  bool
	home  *endpoint
	tab   *Tab
	uses  int
}

// choose returns the board's own slot, else a new one in the emptiest browser, else the longest unused. With nil, w must wait.
func (p *Pool) choose(w *waiter) *slot {
	usable := p.usable(w.failed)
	forPage := w.Board == ""
	if i := slices.IndexFunc(p.slots, func(s *slot) bool { return !forPage && s.board == w.Board }); i >= 0 {
		own := p.slots[i]
		if own.busy {
			return nil
		} else if slices.Contains(usable, own.home) {
			return own
		}
		own.board = " " // which no board is named
	}
	var emptiest *endpoint
	fewest := p.config.Tabs
	for _, e := range usable {
		if count := p.count(func(s *slot) bool { return s.home == e && (s.board == "") == forPage }); count < fewest {
			emptiest, fewest = e, count
		}
	}
	if emptiest != nil {
		return &slot{home: emptiest}
	}
	if i := slices.IndexFunc(p.slots, func(s *slot) bool { return !forPage && !s.busy && slices.Contains(usable, s.home) }); i >= 0 {
		return p.slots[i]
	}
	return nil
}

// usable prefers the browsers that a call has not tried, and among them those that have not just failed another.
func (p *Pool) usable(failed []*endpoint) []*endpoint {
	untried := slices.DeleteFunc(slices.Clone(p.endpoints), func(e *endpoint) bool { return slices.Contains(failed, e) })
	if well := slices.DeleteFunc(slices.Clone(untried), func(e *endpoint) bool { return e.down.Load() }); len(well) > 0 {
		return well
	} else if len(untried) > 0 {
		return untried
	}
	return p.endpoints
}

func (p *Pool) occupy(s *slot, board string) *slot {
	if s.board != board && s.tab != nil {
		s.tab.forget()
	}
	s.board, s.busy = board, true
	p.slots = append(slices.DeleteFunc(p.slots, func(other *slot) bool { return other == s }), s)
	return s
}

func (p *Pool) count(matches func(*slot) bool) (count int) {
	for _, s := range p.slots {
		if matches(s) {
			count++
		}
	}
	return count
}
