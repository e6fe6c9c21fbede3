package render

import (
	"bufio"
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// markupWriter is where one text is drawn, with what its HTML has left open so far.
type markupWriter struct {
	*bufio.Writer
	open []string
	tags int
}

// tamedMarkup draws HTML as Obsidian would lay it out, but passes none of it on. A tag that shapes words becomes a
// span with a class of ours and no other attribute, and a span cannot close or leave what is around it. Other tags are dropped.
type tamedMarkup struct{}

func (tamedMarkup) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindRawHTML, drawTamed)
	registry.Register(ast.KindHTMLBlock, drawTamed)
}

func drawTamed(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	out, ours := w.(*markupWriter)
	if !ours || !entering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.RawHTML:
		out.tame(node.Segments.Value(source))
	case *ast.HTMLBlock:
		out.put(`<div class="html">`)
		out.tame(markupOf(node, source))
		out.put("</div>")
		out.open = nil
	}
	return ast.WalkSkipChildren, nil
}

// put leaves errors to Flush, which repeats them.
func (w *markupWriter) put(markup string) { _, _ = w.WriteString(markup) }

func (w *markupWriter) tame(markup []byte) {
	tokens, unseen := html.NewTokenizer(bytes.NewReader(markup)), false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch token := tokens.Token(); kind {
		case html.TextToken:
			if !unseen {
				w.put(html.EscapeString(token.Data))
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			unseen = slices.Contains([]string{"script", "style", "iframe", "title", "noscript"}, token.Data)
			w.start(token.Data, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			unseen = false
			if at := len(w.open) - 1; at >= 0 && w.open[at] == token.Data {
				w.open = w.open[:at]
				w.put("</span>")
			}
		default:
		}
	}
}

func (w *markupWriter) start(tag string, closed bool) {
	if w.tags++; w.tags > maxMarkdownNodes {
		return
	}
	switch tag {
	case "br", "hr":
		w.put("<" + tag + ">")
	case "b", "strong", "i", "em", "u", "s", "del", "mark", "sub", "sup", "small", "code", "kbd", "a",
		"div", "p", "center", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "pre", "blockquote", "summary", "table", "tr", "th", "td":
		if !closed && len(w.open) < maxMarkdownDepth {
			w.open = append(w.open, tag)
			w.put(`<span class="html-` + tag + `">`)
		}
	}
}
