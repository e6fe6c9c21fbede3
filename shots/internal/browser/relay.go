package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	maxRelayedBytes = 32 << 20
	maxPending      = 2048
	// An intercepted answer cannot be streamed, so an event stream is handed over with what it has said by then.
	streamPatience = 300 * time.Millisecond
)

type pausedRequest struct {
	ID      proto.FetchRequestID `json:"requestId"`
	Frame   proto.PageFrameID    `json:"frameId"`
	Type    string               `json:"resourceType"`
	Request struct {
		URL, Method string
		Headers     map[string]string
		Body        []struct{ Bytes []byte } `json:"postDataEntries"`
	}
}

// relay answers one request of the page with what the app says. A redirect comes back as a new request.
func (s *session) relay(event json.RawMessage) {
	var paused pausedRequest
	if json.Unmarshal(event, &paused) != nil {
		return
	}
	v := s.visit
	fulfil, err := v.fetch(paused)
	if v.life.Err() != nil {
		return
	}
	if paused.Type == "Document" && paused.Frame == v.frame {
		v.mu.Lock()
		v.state.URL, v.state.Status, v.state.Failure = paused.Request.URL, fulfil.ResponseCode, err
		v.mu.Unlock()
	} else if (err != nil || fulfil.ResponseCode >= http.StatusBadRequest) && !strings.HasSuffix(paused.Request.URL, "/favicon.ico") {
		v.config.Journal.noteRequest(paused.Request.URL, fulfil.ResponseCode, err)
	}
	var reply proto.Request = fulfil
	if err != nil {
		reply = proto.FetchFailRequest{RequestID: paused.ID, ErrorReason: proto.NetworkErrorReasonBlockedByClient}
	}
	_ = s.call(v.life, reply, nil) // the page may have stopped waiting
}

func (v *Visit) fetch(paused pausedRequest) (proto.FetchFulfillRequest, error) {
	fulfil := proto.FetchFulfillRequest{RequestID: paused.ID}
	ctx, cancel := context.WithCancel(v.life)
	defer cancel()
	var body []byte
	for _, part := range paused.Request.Body {
		body = append(body, part.Bytes...)
	}
	request, err := http.NewRequestWithContext(ctx, paused.Request.Method, paused.Request.URL, bytes.NewReader(body))
	if err != nil {
		return fulfil, errors.New("its address cannot be read")
	}
	for name, value := range paused.Request.Headers {
		request.Header.Set(name, value)
	}
	request.Header.Del("Accept-Encoding") // the browser takes a fulfilled body as it is
	done, err := v.await(request)
	if err != nil {
		return fulfil, err
	}
	defer done()
	response, err := v.config.Relay.RoundTrip(request)
	if err != nil {
		return fulfil, err
	}
	defer response.Body.Close()
	stream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
	if stream {
		defer time.AfterFunc(streamPatience, cancel).Stop()
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxRelayedBytes+1))
	switch {
	case len(content) > maxRelayedBytes:
		return fulfil, fmt.Errorf("it is past the limit of %d MiB", maxRelayedBytes>>20)
	case err != nil && !stream:
		return fulfil, err
	}
	fulfil.ResponseCode, fulfil.ResponsePhrase, fulfil.Body = response.StatusCode, "-", append([]byte{}, content...)
	for name, values := range response.Header {
		for _, value := range values {
			if !slices.Contains([]string{"Content-Length", "Transfer-Encoding", "Connection", "Alt-Svc"}, name) {
				fulfil.ResponseHeaders = append(fulfil.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
			}
		}
	}
	return fulfil, nil
}

// await counts a request as pending until done is called.
func (v *Visit) await(request *http.Request) (done func(), err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.pending) >= maxPending {
		return nil, fmt.Errorf("the page has over %d requests open", maxPending)
	}
	v.pending[request] = true
	return func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		delete(v.pending, request)
	}, nil
}
