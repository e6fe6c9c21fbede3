package scene

// Node is what is known of an element of an app's own page, beyond its drawing.
type Node struct {
	// Card is a thing on a canvas. Anything else is a part of the page's layout, whose boxes may cross by design.
	Card bool
	// Parent is the element around it. Container is the nearest visible box in whose flow it lies.
	Parent, Container string
	// Background says that its surfaces lie under all words of the same Rank.Layer and Rank.Z, even earlier ones.
	Background bool
	// Float numbers the menu, tooltip or dialog that it is in.
	Float int
	// Pinned stays while the page scrolls. Slack is how far up the element can still be scrolled.
	Pinned bool
	Slack  float64
	// Scenery lies behind a modal. It can hide things, but nothing is wrong with it.
	Scenery bool

	// Doubt says why it cannot be judged.
	Doubt string
	// Blocker takes this share of its clicks.
	Blocker string
	Blocked float64
	// Overflow is how far it makes the page scroll sideways.
	Overflow float64
	// Errors are what the scripts of its document threw.
	Errors []string
}

// InLayout reports whether the item is a part of a page's layout, and no card.
func (i *Item) InLayout() bool { return i.Node != nil && !i.Node.Card }

// Backs reports whether the item's surfaces are painted before the words of other.
func (i *Item) Backs(other *Item) bool {
	return other.Above(i) ||
		i.Node != nil && i.Node.Background && i != other && i.Rank.Layer == other.Rank.Layer && i.Rank.Z == other.Rank.Z
}

// PassesOver reports whether the item lies over other only for now: it is a menu, or a bar that other scrolls out from under.
func (i *Item) PassesOver(other *Item) bool {
	if i.Node == nil || !i.Above(other) {
		return false
	}
	if i.Node.Float != 0 && i.Node.Float != other.Node.Float {
		return true
	}
	return i.Node.Pinned && !other.Node.Pinned && other.Node.Slack > 0 &&
		other.Node.Slack >= other.Bounds.Bottom()-i.Bounds.Y && i.Bounds.Y > other.Bounds.Height
}

// Nests reports whether inner is a descendant of outer in a page.
func (s *Scene) Nests(outer, inner *Item) bool {
	for at := inner; at != nil && at.Node != nil; {
		if at = s.Item(at.Node.Parent); at == outer {
			return true
		}
	}
	return false
}

// Holder returns the item whose outline the item's words should keep within, or nil if a person sees none.
func (s *Scene) Holder(item *Item) *Item {
	if item.Outlined {
		return item
	}
	if item.InLayout() {
		if container := s.Item(item.Node.Container); container != nil && container.Outlined {
			return container
		}
	}
	return nil
}
