package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"boardshot/boards"
)

// fieldMap lets an app keep its own names. docs/source.md describes the file.
type fieldMap struct {
	// Envelope, Elements and Connectors are paths, with dots between their steps.
	Envelope   string `json:"envelope"`
	Elements   string `json:"elements"`
	Connectors string `json:"connectors"`
	Board      names  `json:"board"`
	Keys       names  `json:"keys"`
	Types      names  `json:"types"`
	// KeysByType goes by our type. Once read, each entry includes what it does not replace of Keys.
	KeysByType map[string]names `json:"keysByType"`
	Ignore     []string         `json:"ignore"`
}

// names leads from the app's names to ours.
type names map[string]string

func boardKeys() []string { return []string{"title", "background", "width", "height"} }

func elementKeys() []string {
	return strings.Fields(`id type x y width height z rotation opacity text markdown fontSize fontWeight font align color fill stroke
		wrap overflow shape frame clip src from to fromSide toSide fromEnd toEnd allow source`)
}

func elementTypes() []string {
	return []string{boards.Sticky, boards.Text, boards.Shape, boards.Frame, boards.Image, boards.Connector}
}

func readFieldMap(file string) (*fieldMap, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	m := &fieldMap{}
	decoder := json.NewDecoder(strings.NewReader(decode(data)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil {
		return nil, fmt.Errorf("%w; a field map is a JSON object with envelope, elements, connectors, board, keys, types, keysByType and ignore", err)
	}
	if err := cmp.Or(m.Board.settle("board", boardKeys()), m.Board.checkReversible("board"),
		m.Keys.settle("keys", elementKeys()), m.Keys.checkReversible("keys"), m.Types.settle("types", elementTypes())); err != nil {
		return nil, err
	}
	byType := map[string]names{}
	for kind, own := range m.KeysByType {
		section := "keysByType." + kind
		if err := cmp.Or(own.settle(section, elementKeys()), own.checkReversible(section)); err != nil {
			return nil, err
		}
		merged := names{}
		for theirs, ours := range m.Keys {
			if _, replaced := own.theirs(ours); !replaced {
				merged[theirs] = ours
			}
		}
		maps.Copy(merged, own)
		if kind = m.ourType(kind); byType[kind] != nil {
			return nil, fmt.Errorf("keysByType has two entries for what becomes a %s; keep one", kind)
		}
		byType[kind] = merged
	}
	m.KeysByType = byType
	return m, nil
}

// settle gives our names their clean spelling, and refuses those that are not ours.
func (n names) settle(section string, known []string) error {
	for _, theirs := range slices.Sorted(maps.Keys(n)) {
		i := slices.IndexFunc(known, func(ours string) bool { return strings.EqualFold(ours, strings.TrimSpace(n[theirs])) })
		if i < 0 {
			return fmt.Errorf("%s maps %q to %q, which Boardshot does not know; the app's name goes on the left, and on the right one of %s",
				section, theirs, n[theirs], strings.Join(known, ", "))
		}
		n[theirs] = known[i]
	}
	return nil
}

func (n names) checkReversible(section string) error {
	for _, theirs := range slices.Sorted(maps.Keys(n)) {
		if first, _ := n.theirs(n[theirs]); first != theirs {
			return fmt.Errorf("%s maps both %q and %q to %q, so a patch would not know which to set; give each type's own under keysByType",
				section, first, theirs, n[theirs])
		}
	}
	return nil
}

// theirs returns the first of the app's names for one of ours.
func (n names) theirs(ours string) (name string, found bool) {
	for theirs := range n {
		if n[theirs] == ours && (!found || theirs < name) {
			name, found = theirs, true
		}
	}
	return name, found
}

func (m *fieldMap) ourType(theirs string) string {
	if ours, mapped := m.Types[theirs]; mapped {
		return ours
	}
	for _, name := range slices.Sorted(maps.Keys(m.Types)) {
		if strings.EqualFold(name, theirs) {
			return m.Types[name]
		}
	}
	if lower := strings.ToLower(theirs); slices.Contains(elementTypes(), lower) {
		return lower
	}
	return theirs
}

func (m *fieldMap) keysOf(kind string) names {
	if own, found := m.KeysByType[kind]; found {
		return own
	}
	return m.Keys
}
