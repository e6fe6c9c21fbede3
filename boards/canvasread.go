package boards

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// emptyCanvas is what a file of no bytes stands for, laid out as Obsidian does.
const emptyCanvas = "{\n\t\"nodes\":[],\n\t\"edges\":[]\n}"

func isCanvas(root jsondoc.Object) bool {
	return !root.Get("elements").Exists() && (root.Get("nodes").Exists() || root.Get("edges").Exists())
}

// readCanvas reads JSON Canvas. The board's elements are the nodes and then the edges, each in the file's order.
func readCanvas(written jsondoc.Object) (*Board, *Error) {
	b := &Board{Style: CanvasStyle, members: jsondoc.Object{{Key: "style", Value: jsondoc.Quote(CanvasStyle)}}}
	lists := map[string]string{}
	for _, member := range written {
		folded := jsondoc.Fold(member.Key)
		switch _, read := b.field(member.Key); {
		case folded == "nodes" || folded == "edges":
			if earlier, twice := lists[folded]; twice && earlier != member.Value {
				return nil, invalid("%q is given twice; keep one", folded)
			}
			if lists[folded] = member.Value; b.members.Get("elements").Exists() {
				continue
			}
			member = jsondoc.Member{Key: "elements", Value: "[]"}
		case member.Key == "title" && member.Value[0] == '"' && !b.members.Get("title").Exists():
			b.Title = gjson.Parse(member.Value).Str
			member.Value = jsondoc.Quote(b.Title)
		case read != nil || strings.HasPrefix(member.Key, escape):
			member.Key = escape + member.Key
		}
		b.members = append(b.members, member)
	}
	b.members = b.members.Merge(jsondoc.Object{{Key: "elements", Value: "[]"}})
	nodes, err := readList(gjson.Parse(lists["nodes"]), "node", readNode)
	if err != nil {
		return nil, err
	}
	nodeIDs := make(map[string]bool, len(nodes))
	for _, node := range nodes {
		nodeIDs[node.ID] = true
	}
	edges, err := readList(gjson.Parse(lists["edges"]), "edge", func(edge jsondoc.Object) (*Element, *Error) { return readEdge(edge, nodeIDs) })
	if err != nil {
		return nil, err
	}
	b.Elements = slices.Concat(nodes, edges)
	return b, b.seal()
}

func readNode(members jsondoc.Object) (*Element, *Error) {
	for _, key := range []string{"x", "y", "width", "height"} {
		if members.Get(key).Type != gjson.Null {
			continue
		}
		if members.Get("position").IsObject() {
			return nil, invalid(`it has a "position", as in React Flow; a JSON Canvas node has "x", "y", "width" and "height"`)
		}
		return nil, invalid(`%q is missing; a JSON Canvas node has "x", "y", "width" and "height"`, key)
	}
	for i, member := range members {
		written := gjson.Parse(member.Value).Str
		native := slices.Contains([]string{Sticky, Shape, Frame, Image, Connector}, strings.ToLower(strings.TrimSpace(written)))
		if jsondoc.Fold(member.Key) == "type" && (native || strings.HasPrefix(written, escape)) {
			members[i].Value = jsondoc.Quote(escape + written)
		}
	}
	kind := canvasType(members)
	for i, member := range members {
		members[i].Key = escaped(kind, member.Key)
	}
	return newElement(members, true)
}

// readEdge lets an edge have the id of a node, as Obsidian does.
func readEdge(written jsondoc.Object, nodeIDs map[string]bool) (*Element, *Error) {
	members := make(jsondoc.Object, 0, len(written)+1)
	for _, member := range written {
		member.Key = escaped(Connector, member.Key)
		members = append(members, member)
		if jsondoc.Fold(member.Key) != "id" {
			continue
		}
		if id := gjson.Parse(member.Value).String(); nodeIDs[id] || strings.HasPrefix(id, escape) {
			members[len(members)-1].Value = jsondoc.Quote(escape + id)
		}
		members = append(members, jsondoc.Member{Key: "type", Value: jsondoc.Quote(Connector)})
	}
	return newElement(members, true)
}
