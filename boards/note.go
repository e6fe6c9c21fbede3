package boards

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"boardshot/boards/internal/jsondoc"
)

// Shown returns the Markdown that a card in CanvasStyle shows: its text, or the part of its note that Subpath names,
// without front matter. It reports false if there is no such note or part.
func (e *Element) Shown() (markdown string, found bool) {
	if e.Type != File {
		return withoutFrontMatter(e.Text), true
	}
	if e.Attachment == nil || e.Attachment.MediaType != "text/markdown" {
		return "", false
	}
	note, err := jsondoc.Text(e.Attachment.Data)
	if err != nil {
		return "", false
	}
	note = withoutFrontMatter(strings.ToValidUTF8(note, "\ufffd"))
	for name := range strings.SplitSeq(e.Subpath, "#") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		part := section
		if name[0] == '^' {
			part = block
		}
		if note = part(note, name); note == "" {
			return "", false
		}
	}
	return firstCharacters(note, maxCharacters), true
}

func firstCharacters(text string, count int) string {
	for at := range text {
		if count--; count < 0 {
			return text[:at]
		}
	}
	return text
}

func withoutFrontMatter(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	end := 0
	for line := range strings.Lines(text) {
		fence := strings.TrimRight(line, " \t\n") == "---"
		if end == 0 && !fence {
			break
		}
		if end > 0 && fence {
			return text[end+len(line):]
		}
		end += len(line)
	}
	return text
}

// namesClasses reports whether text has front matter with a "cssclasses" that is not empty.
func namesClasses(text string) bool {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	matter := text[:len(text)-len(withoutFrontMatter(text))]
	if matter == "" {
		return false
	}
	named, _ := regexp.MatchString(`(?m)^cssclass(es)?:([ \t\["']*|\s*\n\s*- +["']?)[\pL_]`, matter)
	return named
}

// section returns a heading and what follows it, up to the next of its level or above.
func section(note, name string) string {
	start, at, depth, fence, want := -1, 0, 0, "", headingKey(name)
	for line := range strings.Lines(note) {
		trimmed := strings.TrimSpace(line)
		title := strings.TrimLeft(line, "#")
		switch level := len(line) - len(title); {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) {
				fence = ""
			}
		case strings.HasPrefix(trimmed, "```"), strings.HasPrefix(trimmed, "~~~"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case level == 0 || level > 6 || !strings.HasPrefix(title, " "):
		case start >= 0 && level <= depth:
			return note[start:at]
		case start < 0 && headingKey(title) == want:
			start, depth = at, level
		}
		at += len(line)
	}
	if start < 0 {
		return ""
	}
	return note[start:]
}

// headingKey drops letter case and punctuation, some of which a link to a heading cannot hold.
func headingKey(title string) string {
	apart := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) || strings.ContainsRune("|^`~=", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(title)), apart), " ")
}

// block returns the paragraph or list item that ends in ^id, or the block above an ^id that stands alone.
func block(note, id string) string {
	lines := strings.Split(note, "\n")
	end := slices.IndexFunc(lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line == id || strings.HasSuffix(line, " "+id)
	})
	if end < 0 {
		return ""
	}
	lines[end] = strings.TrimSuffix(strings.TrimSpace(lines[end]), id)
	if item, _ := regexp.MatchString(`^([-*+]|\d+[.)]) `, lines[end]); item {
		return lines[end]
	}
	for end > 0 && strings.TrimSpace(lines[end]) == "" {
		end--
	}
	start := end
	for start > 0 && strings.TrimSpace(lines[start-1]) != "" && !strings.HasPrefix(lines[start-1], "#") {
		start--
	}
	return strings.Join(lines[start:end+1], "\n")
}
