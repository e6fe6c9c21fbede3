package boards

import (
	"strings"

	"boardshot/boards/internal/jsondoc"
)

// foreignTool names the tool whose file this is, if it is one that would pass for a board, or for an empty one.
func foreignTool(root jsondoc.Object) string {
	kind, elements := strings.ToLower(root.Get("type").Str), root.Get("elements")
	switch {
	case strings.HasPrefix(kind, "excalidraw"), elements.Get("0.versionNonce").Exists() && elements.Get("0.strokeColor").Exists():
		return "an Excalidraw"
	case elements.Exists():
		return ""
	case root.Get("tldrawFileFormatVersion").Exists(), strings.Contains(kind, "tldraw"),
		root.Get("schema").IsObject() && (root.Get("records").IsArray() || root.Get("store").IsObject() || root.Get("shapes").IsArray()),
		root.Get("document").Get("store").IsObject(), root.Get("document").Get("pageStates").IsObject():
		return "a tldraw"
	}
	return ""
}

// foreignNote recognises the Markdown files in which Obsidian's plugins keep those tools' drawings.
func foreignNote(text string) string {
	switch head := text[:min(len(text), 1024)]; {
	case !strings.HasPrefix(head, "---"):
	case strings.Contains(head, "excalidraw-plugin:"):
		return "an Excalidraw"
	case strings.Contains(head, "tldraw-file:"):
		return "a tldraw"
	}
	return ""
}

func notOurs(tool string) *Error {
	return invalid("this is %s file, which Boardshot does not read; give it a native board or JSON Canvas", tool)
}
