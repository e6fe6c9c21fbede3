package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// sidecarClient calls a running sidecar's HTTP API.
type sidecarClient struct {
	base  *url.URL
	token string
}

// call sends body as JSON and decodes the reply into answer. Either may be nil.
func (c sidecarClient) call(ctx context.Context, method, path string, body, answer any) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.base.String()+path, &payload)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("no sidecar answers at %s; is `boardshot serve` running there? (%w)", c.base.Redacted(), err)
	}
	defer response.Body.Close()

	reply := json.NewDecoder(io.LimitReader(response.Body, 1<<20))
	if response.StatusCode >= http.StatusMultipleChoices {
		var refusal struct{ Error struct{ Message string } }
		if reply.Decode(&refusal) != nil || refusal.Error.Message == "" {
			return fmt.Errorf("%s answered %s", c.base.Redacted(), response.Status)
		}
		return fmt.Errorf("the sidecar answered %s: %s", response.Status, refusal.Error.Message)
	}
	if answer == nil {
		return nil
	}
	if err := reply.Decode(answer); err != nil {
		return fmt.Errorf("%s does not answer like a sidecar: %w", c.base.Redacted(), err)
	}
	return nil
}
