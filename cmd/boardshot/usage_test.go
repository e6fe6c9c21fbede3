package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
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

func TestEveryFlagOfServeIsAVariable(t *testing.T) {
	t.Parallel()
	for _, flag := range newParser().Model.Children[0].Flags {
		if variable := "BOARDSHOT_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); !slices.Contains(flag.Envs, variable) {
			t.Errorf("serve --%s does not read %s", flag.Name, variable)
		}
	}
}

// `make flags` has this test write the page.
func TestTheFlagReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	var rows []string
	users := map[string][]string{}
	for _, node := range newParser().Model.Children {
		for _, flag := range node.Flags {
			row := flagRow(flag)
			if users[row] == nil {
				rows = append(rows, row)
			}
			users[row] = append(users[row], "`"+node.Name+"`")
		}
	}
	page := "# Flags\n\n`make flags` generates this page from the program. [Commands](commands.md) has examples, and the variables that have no flag.\n" +
		"A flag wins over its variable, and an empty variable counts as unset. A variable takes a list with commas.\n"
	for len(rows) > 0 {
		commands := users[rows[0]]
		page += "\n## " + strings.Join(commands, ", ") + "\n\n| flag | variable | default | meaning |\n|---|---|---|---|\n"
		rows = slices.DeleteFunc(rows, func(row string) bool {
			if slices.Equal(users[row], commands) {
				page += row
			}
			return slices.Equal(users[row], commands)
		})
	}
	if path := repositoryFile("docs/flags.md"); os.Getenv("WRITE_FLAGS") != "" {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(contentOf(path), page); diff != "" {
		t.Errorf("run `make flags`:\n%s", diff)
	}
}

func flagRow(flag *kong.Flag) string {
	code := func(text string) string {
		if text = strings.TrimSpace(text); text == "" {
			return ""
		}
		return "`" + text + "`"
	}
	name := "--" + flag.Name + " " + flag.PlaceHolder
	if flag.Short != 0 {
		name = "-" + string(flag.Short) + ", " + name
	}
	help := strings.TrimSuffix(flag.Help, " Default: "+flag.Default)
	escape := strings.NewReplacer("|", `\|`, "*", `\*`)
	return fmt.Sprintf("| %s | %s | %s | %s |\n", escape.Replace(code(name)), code(strings.Join(flag.Envs, " ")), code(flag.Default), escape.Replace(help))
}
