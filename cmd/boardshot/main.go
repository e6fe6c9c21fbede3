// Command boardshot gives AI agents eyes on canvas boards.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

const defaultAddress = "127.0.0.1:7070"

// version is set by the linker: -X main.version=v1.2.3
var version string

type cli struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Serve  serveCommand  `cmd:"" help:"Run the sidecar: the HTTP API and MCP."`
	MCP    mcpCommand    `cmd:"" name:"mcp" help:"Speak MCP on stdio, for a running sidecar or a folder."`
	Run    runCommand    `cmd:"" help:"Start an agent with a session token for one board."`
	Shot   shotCommand   `cmd:"" help:"Take one picture of a board file or a page, and print its findings."`
	Check  checkCommand  `cmd:"" help:"Print the findings of board files or pages."`
	Fix    fixCommand    `cmd:"" help:"Apply the proven fixes to a board file."`
	Doctor doctorCommand `cmd:"" help:"Say whether the browser, the fonts, the store and the source work."`
	Health healthCommand `cmd:"" help:"Ask a running sidecar whether it is well, for a container's health check."`
}

func main() {
	os.Exit(execute(os.Args[1:]))
}

func execute(args []string) int {
	dropEmptyVariables()
	parser := newParser()
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		complain(fmt.Errorf("%w\nSee `%s --help`", err, commandPath(err)))
		return exitUsage
	}
	err = command.Run()
	var exit exitError
	if err != nil && (!errors.As(err, &exit) || exit.cause != nil) {
		complain(err)
	}
	return exitCode(err)
}

func newParser() *kong.Kong {
	return kong.Must(&cli{},
		kong.Name("boardshot"),
		kong.Description("Boardshot gives AI agents eyes on canvas boards."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.ExplicitGroups([]kong.Group{{Key: "source", Title: "For boards that live elsewhere:"}, {Key: "page", Title: "For an app's own page:"}}),
		kong.Vars{"version": "boardshot " + buildVersion(), "address": defaultAddress},
	)
}

// commandPath names the command whose arguments did not parse.
func commandPath(err error) string {
	var parse *kong.ParseError
	if errors.As(err, &parse) && parse.Context.Selected() != nil {
		return parse.Context.Selected().FullPath()
	}
	return "boardshot"
}

// dropEmptyVariables makes `BOARDSHOT_LISTEN=` mean the default, not every interface.
func dropEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && isOurs(name) {
			_ = os.Unsetenv(name) // fails only on a malformed name
		}
	}
}

func isOurs(name string) bool {
	return strings.HasPrefix(strings.ToUpper(name), "BOARDSHOT_")
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// untilStopped ends at the first SIGINT or SIGTERM. A second one kills the process as usual.
func untilStopped() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
