package render

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newObsidianMarkdown adds what Obsidian's dialect has: wikilinks, tags, highlights, callouts and some HTML.
func newObsidianMarkdown() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList),
		goldmark.WithParserOptions(
			parser.WithInlineParsers(
				util.Prioritized(wikilinks{}, -1), util.Prioritized(tags{}, 600), util.Prioritized(highlights{}, 600)),
			parser.WithParagraphTransformers(util.Prioritized(callouts{regexp.MustCompile(`^\[!([^\]|]+)[^\]]*\]([+-]?)\s*`)}, 50)),
		),
		goldmark.WithRendererOptions(html.WithHardWraps(),
			renderer.WithNodeRenderers(util.Prioritized(inertNodes{}, 2), util.Prioritized(tamedMarkup{}, 1))),
	)
}

// styled returns words as a node that inertNodes draws in a class of its own.
func styled(class string, words []byte) ast.Node {
	link := ast.NewLink()
	link.SetAttributeString("class", class)
	if len(words) > 0 {
		content := ast.NewString(words)
		content.SetRaw(true)
		link.AppendChild(link, content)
	}
	return link
}

// wikilinks reads [[Note#Heading|words]]. An embed, ![[…]], is drawn as a link too.
type wikilinks struct{}

func (wikilinks) Trigger() []byte { return []byte("![") }

func (wikilinks) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longest = 512
	line, _ := block.PeekLine()
	rest, embed := bytes.CutPrefix(line, []byte("!"))
	rest, opened := bytes.CutPrefix(rest, []byte("[["))
	if !opened {
		return nil
	}
	inner, _, closed := bytes.Cut(rest[:min(len(rest), longest)], []byte("]]"))
	if !closed || len(inner) == 0 {
		return nil
	}
	block.Advance(len(line) - len(rest) + len(inner) + 2)
	target, alias, _ := strings.Cut(strings.ReplaceAll(string(inner), `\|`, "|"), "|")
	if alias == "" || embed { // an embed's alias is its size
		alias = strings.ReplaceAll(strings.TrimPrefix(target, "#"), "#", " > ")
	}
	return styled("link", []byte(alias))
}

// tags reads #a/tag, which must start a word and not be a number.
type tags struct{}

func (tags) Trigger() []byte { return []byte("#") }

func (tags) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	if !unicode.IsSpace(block.PrecendingCharacter()) {
		return nil
	}
	line, _ := block.PeekLine()
	after := bytes.TrimLeftFunc(line[1:], func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-/", r)
	})
	tag := line[:len(line)-len(after)]
	if len(bytes.Trim(tag, "#0123456789")) == 0 {
		return nil
	}
	block.Advance(len(tag))
	return styled("tag", tag)
}

// highlights reads ==words==.
type highlights struct{}

func (highlights) Trigger() []byte                           { return []byte("=") }
func (highlights) IsDelimiter(c byte) bool                   { return c == '=' }
func (highlights) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }
func (highlights) OnMatch(int) ast.Node                      { return styled("html-mark", nil) }

func (h highlights) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	if before == '=' {
		return nil
	}
	line, segment := block.PeekLine()
	delimiter := parser.ScanDelimiter(line, before, 2, h)
	if delimiter == nil || delimiter.OriginalLength != 2 {
		return nil
	}
	delimiter.Segment = segment.WithStop(segment.Start + 2)
	block.Advance(2)
	context.PushDelimiter(delimiter)
	return delimiter
}

// callouts turns a quote that starts with [!kind] into a callout, and the rest of that line into its title.
type callouts struct{ opening *regexp.Regexp }

func (c callouts) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	first = first.TrimLeftSpace(reader.Source())
	match := c.opening.FindSubmatch(first.Value(reader.Source()))
	if match == nil {
		return
	}
	class := "callout " + calloutHue(strings.ToLower(string(match[1])))
	if string(match[2]) == "-" {
		class += " folded"
	}
	quote.SetAttributeString("class", []byte(class))
	title := ast.NewParagraph()
	words := first.WithStart(min(first.Stop, first.Start+len(match[0])))
	if words.IsEmpty() {
		words = text.NewSegment(first.Start+len("[!"), first.Start+len("[!")+len(match[1]))
		title.SetAttributeString("class", []byte("kind"))
	}
	title.Lines().Append(words.TrimRightSpace(reader.Source()))
	quote.InsertBefore(quote, paragraph, title)
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}

func calloutHue(kind string) string {
	switch kind {
	case "failure", "fail", "missing", "danger", "error", "bug":
		return "red"
	case "question", "help", "faq", "warning", "caution", "attention":
		return "orange"
	case "success", "check", "done":
		return "green"
	case "abstract", "summary", "tldr", "tip", "hint", "important":
		return "cyan"
	case "example":
		return "purple"
	case "quote", "cite":
		return "grey"
	}
	return "blue"
}
