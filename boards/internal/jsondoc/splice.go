package jsondoc

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	utf "golang.org/x/text/encoding/unicode"
)

// Namer returns the clean name of a written key, and whether the format knows it. An unknown key is its own name.
type Namer func(key string) (name string, known bool)

// writtenMember is a member's bytes. lead is what stands before its key: white space, with a comma after the first.
type writtenMember struct{ lead, key, colon, value string }

func membersOf(object string) []writtenMember {
	var members []writtenMember
	end := 1
	if parsed := gjson.Parse(object); parsed.IsObject() {
		parsed.ForEach(func(key, value gjson.Result) bool {
			members = append(members, writtenMember{object[end:key.Index], key.Raw, object[key.Index+len(key.Raw) : value.Index], value.Raw})
			end = value.Index + len(value.Raw)
			return true
		})
	}
	return members
}

func spliceObject(out *strings.Builder, object string, changes Object, name Namer) {
	values, present := map[string]string{}, map[string]bool{}
	for _, change := range changes {
		values[change.Key] = change.Value
	}
	var members []writtenMember
	var knownKeys []string
	first, last, end := "", writtenMember{colon: ": "}, 1
	for i, member := range membersOf(object) {
		if last = member; i == 0 {
			first = last.lead
		}
		end += len(last.lead) + len(last.key) + len(last.colon) + len(last.value)
		key, value := gjson.Parse(last.key), gjson.Parse(last.value)
		clean, known := name(key.Str)
		changed, isChanged := values[clean]
		if present[clean] = true; known {
			knownKeys, changed = append(knownKeys, key.Str), spelledLike(value, changed)
		}
		if !isChanged {
			members = append(members, last)
		} else if changed != "null" {
			members = append(members, writtenMember{last.lead, last.key, last.colon, changed})
		}
	}
	for _, change := range changes {
		if key, value := change.Key, values[change.Key]; !present[key] && value != "null" {
			if _, known := name(key); known {
				key = casedLike(knownKeys, key)
			}
			present[change.Key], members = true, append(members, writtenMember{last.separator(), Quote(key), last.colon, value})
		}
	}
	out.WriteByte('{')
	for i, member := range members {
		if i == 0 {
			member.lead = first
		}
		out.WriteString(member.lead + member.key + member.colon + member.value)
	}
	out.WriteString(object[end:])
}

// separator returns the lead of a member that follows this one.
func (m writtenMember) separator() string {
	switch {
	case strings.Contains(m.lead, ","):
		return m.lead
	case m.lead == "" && strings.HasSuffix(m.colon, " "):
		return ", "
	}
	return "," + m.lead
}

// spelledLike writes a number as a string, with its unit, where the one that it replaces was written so.
func spelledLike(old gjson.Result, value string) string {
	digits := strings.TrimRight(old.Str, "pxPX ")
	if _, err := strconv.ParseFloat(digits, 64); err != nil || gjson.Parse(value).Type != gjson.Number {
		return value
	}
	return Quote(value + old.Str[len(digits):])
}

// casedLike writes a camelCase key as its neighbours are written: FontSize, font_size, font-size or FONTSIZE.
func casedLike(neighbours []string, key string) string {
	all := strings.Join(neighbours, "")
	if at := strings.IndexAny(all, "_-"); at >= 0 {
		if hump := strings.IndexFunc(key, unicode.IsUpper); hump > 0 {
			key = key[:hump] + all[at:at+1] + strings.ToLower(key[hump:])
		}
	}
	for _, neighbour := range neighbours {
		if unicode.IsLower(rune(neighbour[0])) {
			return key
		}
	}
	switch {
	case all == "":
		return key
	case all == strings.ToUpper(all):
		return strings.ToUpper(key)
	}
	return strings.ToUpper(key[:1]) + key[1:]
}

// EditText returns a file with its text passed through edit, in the encoding and with the byte order mark that it had.
func EditText(data []byte, edit func(text string) string) ([]byte, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	if mark, plain := bytes.CutSuffix(data, []byte(text)); plain {
		return append(bytes.Clone(mark), edit(text)...), nil
	}
	order := utf.BigEndian
	if data[0] == 0xff {
		order = utf.LittleEndian
	}
	encoder := utf.UTF16(order, utf.UseBOM).NewEncoder()
	if same, err := encoder.Bytes([]byte(text)); err != nil || !bytes.Equal(same, data) {
		return nil, errors.New("the text holds broken characters, which writing it would change: save it as UTF-8")
	}
	return encoder.Bytes([]byte(edit(text)))
}
