package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type runCommand struct {
	Board  string        `required:"" placeholder:"ID" help:"The board that the agent may look at."`
	Access string        `enum:"read,edit" default:"read" help:"One of ${enum}."`
	Shots  int           `default:"5" help:"How many shots the agent may take."`
	TTL    time.Duration `name:"ttl" default:"1h" help:"How long the session lasts at most."`
	sidecarFlag
	dataFlag
	Command []string `arg:"" passthrough:"partial" help:"The agent's command line, after --."`
}

type session struct {
	ID      string `json:"id"`
	Token   string `json:"token"`
	ViewURL string `json:"viewUrl"`
}

func (*runCommand) Help() string {
	return "Mints a session with BOARDSHOT_ADMIN_TOKEN (for a sidecar on this machine, else the one in the data folder), " +
		"runs the command with BOARDSHOT_URL and BOARDSHOT_TOKEN and no other BOARDSHOT_* variable, and revokes the " +
		"session when it ends. Signals and the exit code are passed on."
}

func (c *runCommand) Run() error {
	argv := c.Command
	if argv[0] == "--" {
		argv = argv[1:]
	}
	if len(argv) == 0 {
		return badInput(errors.New("name the agent's command: boardshot run --board ID -- COMMAND"))
	}
	address, err := c.parse()
	if err != nil {
		return err
	}
	keys, err := takeCredentials()
	if err != nil {
		return exitError{code: exitNoSession, cause: err}
	}
	if keys.adminToken == "" {
		if keys.adminToken, err = c.localAdminToken(address); err != nil {
			return badInput(err)
		}
	}
	child, err := newChild(argv)
	if err != nil {
		return err
	}

	// From here on a signal waits for the child, so that none can skip the revocation.
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, forwardedSignals()...)
	defer signal.Stop(signals)

	sidecar := sidecarClient{base: address, token: keys.adminToken}
	var minted session
	terms := map[string]any{"board": c.Board, "access": c.Access, "shots": c.Shots, "ttl": c.TTL.String()}
	if err := sidecar.call(context.Background(), http.MethodPost, "/v1/sessions", terms, &minted); err != nil {
		return exitError{code: exitNoSession, cause: fmt.Errorf("cannot mint a session: %w", err)}
	}
	defer revoke(sidecar, minted)
	if minted.ViewURL != "" {
		fmt.Fprintln(os.Stderr, "boardshot: watch the board at", minted.ViewURL)
	}

	child.Env = append(withoutSecrets(os.Environ(), keys), "BOARDSHOT_URL="+address.String(), "BOARDSHOT_TOKEN="+minted.Token)
	return supervise(child, signals)
}

// localAdminToken reads the token that `serve` generated. It is never sent to another machine.
func (c *runCommand) localAdminToken(sidecar *url.URL) (string, error) {
	if host := sidecar.Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("set BOARDSHOT_ADMIN_TOKEN to the admin token of the sidecar at %s", sidecar.Redacted())
	}
	token, err := os.ReadFile(filepath.Join(c.Data, "admin-token"))
	if err != nil {
		return "", fmt.Errorf("set BOARDSHOT_ADMIN_TOKEN, or name the sidecar's folder with --data (%w)", err)
	}
	return strings.TrimSpace(string(token)), nil
}

func revoke(sidecar sidecarClient, minted session) {
	if err := sidecar.call(context.Background(), http.MethodDelete, "/v1/sessions/"+url.PathEscape(minted.ID), nil, nil); err != nil {
		complain(fmt.Errorf("session %s was not revoked and works until it expires: %w", minted.ID, err))
	}
}

// withoutSecrets drops our own variables, and any other that holds a copy of a credential.
func withoutSecrets(environment []string, keys credentials) []string {
	secrets := append([]string{keys.adminToken}, keys.secrets...)
	return slices.DeleteFunc(environment, func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return isOurs(name) || slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(value, secret) })
	})
}
