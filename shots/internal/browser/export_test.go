package browser

import (
	"context"
	"net"
)

func (c Config) WithLookUp(lookUp func(context.Context, string) ([]net.IPAddr, error)) Config {
	c.lookUp = lookUp
	return c
}

func (t *Tab) Connection() any { return t.conn }
