package render

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Markdown past one of these is drawn as plain text. docs/format.md states them.
const (
	maxMarkdownNodes = 10_000
	maxMarkdownDepth = 64
	// maxInlineMarks is for the lines between two blank ones: from each mark, the parser may scan all the others.
	maxInlineMarks = 2_000
	// maxLinksInAWord is there because an address that is never closed is read to the next space.
	maxLinksInAWord = 64
)

// cheapToParse rules out, in one pass, the texts on which goldmark's work grows faster than their length.
// It knows nothing of code blocks, and so can only overestimate.
func cheapToParse(text string) bool {
	// unwritten is the work that no character pays for.
	var lines, marks, columns, deepest, unwritten int
	for line := range strings.Lines(text) {
		lines++
		if line = strings.TrimRight(line, " \t\r\n"); line == "" {
			marks, columns = 0, 0
			unwritten += deepest / 4 // a blank line is offered to every open list
		}
		marks += inlineMarks(line)
		unwritten += columns // a short row is padded to the header's width
		columns, deepest = max(columns, ruledColumns(line)), max(deepest, nesting(line))
		if lines > maxMarkdownNodes || marks > maxInlineMarks || unwritten > len(text) || deepest > maxMarkdownDepth {
			return false
		}
		for word := range strings.SplitSeq(line, " ") {
			if strings.Count(word, "](") > maxLinksInAWord {
				return false
			}
		}
	}
	return true
}

// inlineMarks counts what may open or close emphasis, code, a link or a tag, and escaped pipes.
func inlineMarks(line string) int {
	marks, previous := 0, rune(0)
	for _, c := range line {
		if c == '[' || c == '<' || c == '|' && previous == '\\' || c != previous && strings.ContainsRune("*_~`=", c) {
			marks++
		}
		previous = c
	}
	return marks
}

// ruledColumns returns the columns of a line such as |---|:-:|, and 0 for any other.
func ruledColumns(line string) int {
	if !strings.Contains(line, "-") || strings.Trim(line, "|-:> \t\r\v\f") != "" {
		return 0
	}
	return strings.Count(strings.Trim(line, "|> \t"), "|") + 1
}

// nesting returns the column of the last quote or list marker at a line's start. No more blocks than that can be open.
func nesting(line string) int {
	if strings.Trim(line, "- \t") == "" && strings.Count(line, "-") >= 3 || strings.Trim(line, "* \t") == "" && strings.Count(line, "*") >= 3 {
		return 0 // a rule
	}
	column, deepest := 0, 0
	for i, c := range line {
		column++
		switch {
		case c == '\t':
			column += 3
		case c == '>', strings.ContainsRune("-+*.)", c) && (i+1 == len(line) || line[i+1] <= ' '):
			deepest = column
		case c > ' ' && (c < '0' || c > '9'):
			return deepest
		}
	}
	return deepest
}

// cheapToDraw reports whether a parsed document is small and shallow enough for a browser to lay out and measure.
func cheapToDraw(document ast.Node) bool {
	nodes, depth, within := 0, 0, true
	_ = ast.Walk(document, func(_ ast.Node, entering bool) (ast.WalkStatus, error) { // fails only if this function does
		if !entering {
			depth--
			return ast.WalkContinue, nil
		}
		nodes, depth = nodes+1, depth+1
		if within = nodes <= maxMarkdownNodes && depth <= maxMarkdownDepth; !within {
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
	return within
}
