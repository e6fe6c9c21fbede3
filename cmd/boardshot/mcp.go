package main

import (
	"errors"
	"os"

	"boardshot/bridge"
)

type mcpCommand struct {
	sidecarFlag
}

func (*mcpCommand) Help() string {
	return "BOARDSHOT_TOKEN holds a session token, which names the board. `boardshot run` sets it and BOARDSHOT_URL."
}

func (c *mcpCommand) Run() error {
	address, err := c.parse()
	if err != nil {
		return err
	}
	token := takeVariable("BOARDSHOT_TOKEN")
	if token == "" {
		return badInput(errors.New("BOARDSHOT_TOKEN is not set. Set it to a session token from POST /v1/sessions, " +
			"or start the agent with `boardshot run --board ID -- COMMAND`"))
	}
	ctx, stop := untilStopped()
	defer stop()
	err = bridge.ServeRemoteMCP(ctx, bridge.Remote{URL: address.String(), Token: token, Version: buildVersion()}, os.Stdin, os.Stdout)
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}
