package jsondoc

import (
	"strings"

	"github.com/tidwall/gjson"
)

// New is the From of an Entry that the list does not have yet.
const New = -1

// Entry is one object of a list as it is to be.
type Entry struct {
	// From is its position in the list as it is written, or New.
	From int
	// Members is all of a new object, and the changes to any other: as in Merge, a new key goes last and null removes one.
	Members Object
	Name    Namer
}

// Splice makes entries the content of one of the root's lists, and leaves every other byte alone.
// New objects are laid out like those that the file has. The text must be a valid JSON object.
func Splice(text, list string, entries []Entry) string {
	root := gjson.Parse(text)
	var out strings.Builder
	out.Grow(len(text))
	copied := 0
	root.ForEach(func(key, objects gjson.Result) bool {
		if Fold(key.Str) == Fold(list) {
			out.WriteString(text[copied:objects.Index])
			spliceList(&out, objects.Raw, entries, root)
			copied = objects.Index + len(objects.Raw)
		}
		return true
	})
	if copied == 0 && len(entries) > 0 {
		var added strings.Builder
		spliceList(&added, "[]", entries, root)
		start := strings.IndexByte(text, '{')
		out.WriteString(text[:start])
		spliceObject(&out, text[start:], Object{{list, added.String()}}, func(key string) (string, bool) { return key, false })
		return out.String()
	}
	out.WriteString(text[copied:])
	return out.String()
}

func spliceList(out *strings.Builder, list string, entries []Entry, root gjson.Result) {
	written := itemsOf(list)
	if len(entries) == 0 {
		if len(written) > 0 {
			list = "[]"
		}
		out.WriteString(list)
		return
	}
	if len(written) == 0 {
		list = modelList(root)
	}
	model := itemsOf(list)
	last := model[len(model)-1]
	members := membersOf(last.value)
	if len(members) > 0 {
		last.colon = members[0].colon
	}
	out.WriteByte('[')
	for i, entry := range entries {
		switch {
		case i == 0:
			out.WriteString(model[0].lead)
		case entry.From > 0:
			out.WriteString(written[entry.From].lead)
		default:
			out.WriteString(last.separator())
		}
		switch {
		case entry.From == New:
			writeLike(out, last.value, members, entry)
		case len(entry.Members) == 0:
			out.WriteString(written[entry.From].value)
		default:
			spliceObject(out, written[entry.From].value, entry.Members, entry.Name)
		}
	}
	out.WriteString(closing(list))
}

func itemsOf(list string) []writtenMember {
	var items []writtenMember
	end := 1
	if parsed := gjson.Parse(list); parsed.IsArray() {
		parsed.ForEach(func(_, item gjson.Result) bool {
			items, end = append(items, writtenMember{lead: list[end:item.Index], value: item.Raw}), item.Index+len(item.Raw)
			return true
		})
	}
	return items
}

// closing returns the last bracket of a list or an object, with the white space before it.
func closing(value string) string {
	return value[len(strings.TrimRight(value[:len(value)-1], " \t\r\n")):]
}

// modelList returns a list of objects from which an empty one can take its layout: another of the root's, or one that is indented as the root is.
func modelList(root gjson.Result) string {
	members := membersOf(root.Raw)
	for _, member := range members {
		if items := itemsOf(member.value); len(items) > 0 && len(membersOf(items[len(items)-1].value)) > 0 {
			return member.value
		}
	}
	line, colon := "", ":"
	if len(members) > 0 {
		line, colon = members[0].lead, members[0].colon
	}
	indent := line[strings.LastIndexByte(line, '\n')+1:]
	switch member := `"id"` + colon + "0"; {
	case !strings.Contains(line, "\n"):
		return "[{" + member + "}]"
	case colon == ":": // Obsidian's way: an object a line
		return "[" + line + indent + "{" + member + "}" + line + "]"
	default:
		return "[" + line + indent + "{" + line + indent + indent + member + line + indent + "}" + line + "]"
	}
}

// writeLike writes a new object with the spacing and letter case of a model.
func writeLike(out *strings.Builder, model string, members []writtenMember, entry Entry) {
	if len(members) == 0 {
		out.WriteString(entry.Members.String())
		return
	}
	var knownKeys []string
	for _, member := range members {
		key := gjson.Parse(member.key).Str
		if _, known := entry.Name(key); known {
			knownKeys = append(knownKeys, key)
		}
	}
	lead, last := "{"+members[0].lead, members[len(members)-1]
	for _, member := range entry.Members {
		if _, known := entry.Name(member.Key); known {
			member.Key = casedLike(knownKeys, member.Key)
		}
		out.WriteString(lead + Quote(member.Key) + last.colon + member.Value)
		lead = last.separator()
	}
	out.WriteString(closing(model))
}
