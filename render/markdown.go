package render

import (
	"bufio"
	"fmt"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func newMarkdown() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inertNodes{}, 1))),
	)
}

// drawMarkdown returns nothing for words that are past a limit, which leaves them to be drawn as plain text.
func drawMarkdown(dialect goldmark.Markdown, words string) (template.HTML, error) {
	if !cheapToParse(words) {
		return "", nil
	}
	source := []byte(words)
	document := dialect.Parser().Parse(text.NewReader(source))
	if !cheapToDraw(document) {
		return "", nil
	}
	var out strings.Builder
	err := dialect.Renderer().Render(&markupWriter{Writer: bufio.NewWriter(&out)}, source, document)
	return template.HTML(out.String()), err // inertNodes leaves none of the user's markup
}

// inertNodes draws what could lead or load anywhere as words alone.
type inertNodes struct{}

func (inertNodes) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindLink, drawLink)
	registry.Register(ast.KindImage, drawLink)
	registry.Register(ast.KindAutoLink, drawLink)
	registry.Register(ast.KindRawHTML, drawInlineMarkup)
	registry.Register(ast.KindHTMLBlock, drawMarkupBlock)
}

func drawLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	markup := "</span>"
	if entering {
		markup = `<span class="link">`
		if class, own := node.AttributeString("class"); own { // see styled
			markup = fmt.Sprintf(`<span class="%s">`, class)
		}
		if link, bare := node.(*ast.AutoLink); bare {
			markup += string(util.EscapeHTML(link.Label(source)))
		}
	}
	_, err := w.WriteString(markup)
	return ast.WalkContinue, err
}

func drawInlineMarkup(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	raw, ok := node.(*ast.RawHTML)
	if !ok || !entering {
		return ast.WalkContinue, nil
	}
	_, err := w.Write(util.EscapeHTML(raw.Segments.Value(source)))
	return ast.WalkSkipChildren, err
}

func drawMarkupBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	block, ok := node.(*ast.HTMLBlock)
	if !ok || !entering {
		return ast.WalkContinue, nil
	}
	_, err := w.WriteString("<p>" + string(util.EscapeHTML(markupOf(block, source))) + "</p>")
	return ast.WalkSkipChildren, err
}

func markupOf(block *ast.HTMLBlock, source []byte) []byte {
	markup := block.Lines().Value(source)
	if block.HasClosure() {
		markup = append(markup, block.ClosureLine.Value(source)...)
	}
	return markup
}
