package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	finish(t, boardshot(t)).expect(t, 0, "serve", "mcp", "run", "shot", "check", "fix", "doctor")
	finish(t, boardshot(t, "--version")).expect(t, 0, "boardshot v0-test\n")
	finish(t, boardshot(t, "paint")).expect(t, exitUsage, "paint", "--help")
	for _, node := range newParser().Model.Children {
		finish(t, boardshot(t, node.Name, "--help")).expect(t, 0, "Usage: boardshot "+node.Name)
	}
}

func TestEveryFlagIsDocumentedAndThoseOfServeAreVariables(t *testing.T) {
	t.Parallel()
	manual := string(must(os.ReadFile(repositoryFile("docs/commands.md"))))
	for _, node := range newParser().Model.Children {
		for _, flag := range node.Flags {
			variable := "BOARDSHOT_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
			if node.Name == "serve" && !slices.Contains(flag.Envs, variable) {
				t.Errorf("serve --%s does not read %s", flag.Name, variable)
			}
			if !strings.Contains(manual, "--"+flag.Name) {
				t.Errorf("docs/commands.md leaves out %s --%s", node.Name, flag.Name)
			}
		}
	}
}
