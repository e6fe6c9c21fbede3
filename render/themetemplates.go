package render

import (
	"errors"
	"fmt"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"boardshot/boards"
	"boardshot/templates"
)

// themedView is what a theme's template draws from; docs/themes.md describes it.
type themedView struct {
	*elementView
	Type string
	Keys map[string]string
}

// themeTemplates is our element templates with a theme's over them. It is empty for a theme that has none.
type themeTemplates struct {
	set *template.Template
	// byType gives a template's name for an element type in lower case.
	byType map[string]string
}

func (t theme) ourTemplates() (*template.Template, error) {
	functions := template.FuncMap{"stylesheets": t.stylesheets}
	return template.New("").Funcs(functions).Option("missingkey=zero").ParseFS(templates.Files, "html/*.html")
}

// parseTemplates takes a file's body as the template of the type that it is named after,
// and each of its definitions as that of the type it names, unless another template calls it.
func (t theme) parseTemplates() (themeTemplates, error) {
	names := t.topLevel(".html")
	if len(names) == 0 {
		return themeTemplates{}, nil
	}
	set, err := t.ourTemplates()
	if err != nil {
		return themeTemplates{}, err
	}
	for _, name := range names {
		if !utf8.Valid(t.files[name]) {
			return themeTemplates{}, fmt.Errorf("%s is not UTF-8; save it as that", name)
		}
		if _, err := set.New("theme/" + name).Parse(string(t.files[name])); err != nil {
			return themeTemplates{}, err
		}
	}
	var sources strings.Builder
	var own []string
	for _, one := range set.Templates() {
		if one.Tree == nil || parse.IsEmptyTree(one.Tree.Root) {
			continue
		}
		sources.WriteString(one.Tree.Root.String())
		if strings.HasPrefix(one.Tree.ParseName, "theme/") {
			own = append(own, one.Name())
		}
	}
	slices.Sort(own)
	parsed := themeTemplates{set: set, byType: map[string]string{}}
	for _, name := range own {
		if file, isFile := strings.CutPrefix(name, "theme/"); isFile {
			parsed.byType[strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))] = name
		} else if !strings.Contains(sources.String(), fmt.Sprintf("{{template %q", name)) {
			parsed.byType[strings.ToLower(name)] = name
		}
	}
	return parsed, nil
}

// HasTemplate reports whether the theme has a template of its own for the element's type.
func (r *Renderer) HasTemplate(e *boards.Element) bool {
	return r.themed.byType[strings.ToLower(e.Type)] != ""
}

// draw writes an element with the theme's template for its type, or else with the one of ours that is named.
func (r *Renderer) draw(out *strings.Builder, ours string, e *boards.Element, view *elementView) error {
	if r.themed.set == nil {
		return r.templates.ExecuteTemplate(out, ours, view)
	}
	name := ours
	if r.HasTemplate(e) {
		name = r.themed.byType[strings.ToLower(e.Type)]
	}
	var drawn strings.Builder
	if err := r.themed.set.ExecuteTemplate(&drawn, name, themedView{view, e.Type, keysOf(e)}); err != nil {
		return err
	}
	node := strings.TrimSpace(drawn.String())
	if err := checkNode(node, view); err != nil {
		return fmt.Errorf("the template %q %w", strings.TrimPrefix(name, "theme/"), err)
	}
	out.WriteString(node)
	return nil
}

// keysOf gives null and false as "", so that {{if}} reads them as people expect.
func keysOf(e *boards.Element) map[string]string {
	document, _ := e.MarshalJSON() // it never fails
	keys := map[string]string{}
	for key, value := range gjson.ParseBytes(document).ForEach {
		if value.Type != gjson.False {
			keys[key.Str] = value.String()
		}
	}
	return keys
}

// checkNode holds a template to what the stage relies on. A tag after the node shows whether it was closed.
func checkNode(drawn string, view *elementView) error {
	nodes, err := html.ParseFragment(strings.NewReader(drawn+"<br>"), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return fmt.Errorf("is not HTML: %w", err)
	}
	if len(nodes) != 2 || nodes[0].Type != html.ElementNode || nodes[1].DataAtom != atom.Br {
		return errors.New("must draw exactly one node; wrap all of it in one <div>, and close every tag")
	}
	attributes := map[string]string{}
	for _, attribute := range nodes[0].Attr {
		attributes[attribute.Key] = attribute.Val
	}
	if id := attributes["data-element"]; id == "" || view.ID == sampleID && id != sampleID {
		return errors.New(`must have data-element="{{.ID}}" on its outermost node`)
	}
	if !strings.Contains(attributes["style"], string(view.Style)) {
		return errors.New(`must have style="{{.Style}}" on its outermost node, which puts it in its place`)
	}
	for inner := range nodes[0].Descendants() {
		if slices.ContainsFunc(inner.Attr, func(a html.Attribute) bool { return a.Key == "data-element" }) {
			return errors.New("must have data-element on its outermost node only")
		}
	}
	return nil
}

const sampleID = "sample"

// tryTemplates draws a bare, a worded and a Markdown element of each type, so that a slip shows at the start.
func (r *Renderer) tryTemplates() error {
	if r.themed.set == nil {
		return nil
	}
	ours := []string{boards.Sticky, boards.Text, boards.Shape, boards.Frame, boards.Image, boards.Connector}
	for _, kind := range append(slices.Sorted(maps.Keys(r.themed.byType)), ours...) {
		for _, keys := range []string{``, `,"width":200,"height":80,"text":"Words"`, `,"markdown":"# Title\n\n- item"`} {
			board, err := boards.Parse(fmt.Appendf(nil, `{"elements":[{"id":%q,"type":%q%s}]}`, sampleID, kind, keys))
			if err != nil {
				return fmt.Errorf("%q cannot name a type: %w", kind, err)
			}
			if _, err := r.HTML(NewPiece(board.Elements[0], laidOut{Board: board}, "")); err != nil {
				return errors.Unwrap(err)
			}
		}
	}
	return nil
}
