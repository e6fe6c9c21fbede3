package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/bridge/internal/service"
)

const (
	// maxPageBytes keeps a result under Claude Code's 25,000 tokens even at a token a byte.
	maxPageBytes = 24_000
	maxHeadBytes = 2_000
	// maxElementBytes leaves room on a page for the head and the closing lines.
	maxElementBytes = maxPageBytes - maxHeadBytes - 1_000
	// listedStringBytes is where a string is cut unless its element was asked for by id.
	listedStringBytes = 2_000
	dataURIBytes      = 40
)

// boardText returns one page of a board as JSON, an element a line. Lines after the JSON say what was left out.
func boardText(board *boards.Board, ids []string, offset int) (string, error) {
	elements, missing := choose(board, ids)
	if len(elements) == 0 && len(missing) > 0 {
		return "", service.Errorf(service.NotFound, "No element has the id %s. Call %s without ids to list them.", showIDs(missing), readTool)
	}
	if err := checkOffset(offset, len(elements), "elements"); err != nil {
		return "", err
	}
	head, wasCut, err := boardHead(board)
	if err != nil {
		return "", err
	}
	stringBytes := listedStringBytes
	if len(ids) > 0 {
		stringBytes = maxElementBytes - 1_000
	}
	var lines []string
	room := maxElementBytes
	for _, element := range elements[offset:] {
		line, lineCut, err := elementLine(element, stringBytes)
		if err != nil {
			return "", err
		}
		if room -= len(line) + len(",\n"); room < 0 && len(lines) > 0 {
			break
		}
		lines, wasCut = append(lines, line), wasCut || lineCut
	}

	text := head + "\"elements\":[\n" + strings.Join(lines, ",\n") + "\n]}"
	if next := offset + len(lines); next < len(elements) {
		text += fmt.Sprintf("\nElements %d to %d of %d. For more, call again with {\"offset\":%d}.", offset+1, next, len(elements), next)
	}
	if wasCut {
		text += "\nWhat ends in [cut …] is not whole: never write it back. Asking by ids gives more of a long text."
	}
	if len(missing) > 0 {
		text += "\nNo element has the id " + showIDs(missing) + "."
	}
	return text, nil
}

func choose(board *boards.Board, ids []string) (elements []*boards.Element, missing []string) {
	if len(ids) == 0 {
		return board.Elements, nil
	}
	for _, id := range ids {
		if element := board.Element(id); element != nil {
			elements = append(elements, element)
		} else {
			missing = append(missing, id)
		}
	}
	return elements, missing
}

func showIDs(ids []string) string { return cut(fmt.Sprintf("%.80q", ids[:min(len(ids), 20)]), 150) }

// boardHead returns the board's own keys as the start of a JSON object, the version first.
func boardHead(board *boards.Board) (head string, wasCut bool, err error) {
	document, err := board.MarshalJSON()
	if err != nil {
		return "", false, err
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(document, &keys); err != nil {
		return "", false, err
	}
	delete(keys, "elements")
	delete(keys, "version")
	head = fmt.Sprintf(`{"version":%d,`, board.Version)
	// Short values first, so that an app's bulky settings cannot crowd out the title or the size.
	names := slices.Sorted(maps.Keys(keys))
	slices.SortStableFunc(names, func(a, b string) int { return len(keys[a]) - len(keys[b]) })
	for i, name := range names {
		value, valueCut := shorten(keys[name], 500)
		pair := quote(name) + ":" + value + ","
		if len(head)+len(pair) > maxHeadBytes {
			return head + fmt.Sprintf(`"…":"[cut %d keys]",`, len(names)-i), true, nil
		}
		head, wasCut = head+pair, wasCut || valueCut
	}
	return head, wasCut, nil
}

func elementLine(element *boards.Element, stringBytes int) (line string, wasCut bool, err error) {
	whole, err := element.MarshalJSON()
	if err != nil {
		return "", false, err
	}
	for _, limit := range []int{stringBytes, 200} {
		if line, wasCut = shorten(whole, limit); len(line) <= maxElementBytes {
			return line, wasCut, nil
		}
	}
	return fmt.Sprintf(`{"id":%s,"type":%s,"x":%v,"y":%v,"…":"[cut %d bytes]"}`,
		quote(cut(element.ID, 200)), quote(cut(element.Type, 40)), element.X, element.Y, len(whole)), true, nil
}

// shorten cuts the long strings in valid JSON, and data URIs, which tell a model nothing. All else keeps its order.
func shorten(value []byte, stringBytes int) (short string, wasCut bool) {
	var compact, out bytes.Buffer
	if json.Compact(&compact, value) == nil {
		value = compact.Bytes()
	}
	for {
		start := bytes.IndexByte(value, '"')
		if start < 0 {
			return out.String() + string(value), wasCut
		}
		end := start + 1
		for ; value[end] != '"'; end++ {
			if value[end] == '\\' {
				end++
			}
		}
		literal, limit := value[start:end+1], stringBytes
		if len(literal) > 200 && bytes.HasPrefix(literal, []byte(`"data:`)) && bytes.Contains(literal[:50], []byte("/")) {
			limit = dataURIBytes
		}
		out.Write(value[:start])
		var text string
		if len(literal) > limit && json.Unmarshal(literal, &text) == nil {
			kept := strings.ToValidUTF8(text[:len(text)*limit/len(literal)], "")
			out.WriteString(quote(fmt.Sprintf("%s[cut %d characters]", kept, chars(text)-chars(kept))))
			wasCut = true
		} else {
			out.Write(literal)
		}
		value = value[end+1:]
	}
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
