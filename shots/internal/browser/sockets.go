package browser

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/go-rod/rod/lib/proto"
)

const (
	maxSockets = 32
	// A page that sends faster than the app reads loses its socket.
	socketBacklog = 256
)

// guardMessage is what guard.js tells us, or is told. The page can forge one, and gains nothing by it.
type guardMessage struct {
	Kind      string   `json:"kind"`
	Socket    int      `json:"socket"`
	URL       string   `json:"url,omitempty"`
	Origin    string   `json:"origin,omitempty"`
	Protocols []string `json:"protocols,omitempty"`
	Protocol  string   `json:"protocol"`
	Binary    bool     `json:"binary"`
	Data      []byte   `json:"data"`
	Code      int      `json:"code,omitempty"`
	Text      string   `json:"text,omitempty"`
	Line      int      `json:"line,omitempty"`
}

type socketKey struct {
	session *session
	world   proto.RuntimeExecutionContextID
	socket  int
}

// sockets holds, for each WebSocket that we keep open for the page, what the page has yet to send on it.
type sockets struct {
	mu   sync.Mutex
	open map[socketKey]chan guardMessage
}

func (s *session) hear(event json.RawMessage) {
	var called proto.RuntimeBindingCalled
	var message guardMessage
	if json.Unmarshal(event, &called) != nil || json.Unmarshal([]byte(called.Payload), &message) != nil {
		return
	}
	if message.Kind == "error" {
		s.visit.config.Journal.noteError(Exception{Text: message.Text, URL: message.URL, Line: message.Line})
		return
	}
	all, key := &s.visit.sockets, socketKey{s, called.ExecutionContextID, message.Socket}
	all.mu.Lock()
	defer all.mu.Unlock()
	outgoing := all.open[key]
	switch {
	case message.Kind == "open" && outgoing == nil && len(all.open) < maxSockets:
		if all.open == nil {
			all.open = map[socketKey]chan guardMessage{}
		}
		all.open[key] = make(chan guardMessage, socketBacklog)
		go s.carry(key, message, all.open[key])
	case outgoing == nil:
	case message.Kind == "send" && len(outgoing) < socketBacklog:
		outgoing <- message
	default:
		close(outgoing)
		delete(all.open, key)
	}
}

// carry is one socket, from its handshake to its end.
func (s *session) carry(key socketKey, opening guardMessage, outgoing <-chan guardMessage) {
	ctx, cancel := context.WithCancel(s.visit.life)
	defer cancel()
	tell := func(news guardMessage) {
		news.Socket = key.socket
		_ = callFunction{World: key.world, Function: "text => boardshotHear(JSON.parse(text))"}.run(ctx, s.call, news, nil) // the page may be gone
	}
	ending := guardMessage{Kind: "close", Code: int(websocket.StatusAbnormalClosure)}
	defer func() {
		s.visit.sockets.forget(key)
		tell(ending)
	}()
	conn, err := s.dial(ctx, opening)
	if err != nil {
		if ctx.Err() == nil {
			s.visit.config.Journal.noteRequest(opening.URL, 0, err)
		}
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRelayedBytes)
	tell(guardMessage{Kind: "open", Protocol: conn.Subprotocol()})
	go func() {
		for message := range outgoing {
			kind := websocket.MessageText
			if message.Binary {
				kind = websocket.MessageBinary
			}
			_ = conn.Write(ctx, kind, message.Data) // the reader learns of a broken socket
		}
		_ = conn.Close(websocket.StatusNormalClosure, "")
	}()
	for {
		kind, data, err := conn.Read(ctx)
		if err != nil {
			if status := websocket.CloseStatus(err); status > 0 {
				ending.Code = int(status)
			}
			return
		}
		tell(guardMessage{Kind: "message", Binary: kind == websocket.MessageBinary, Data: data})
	}
}

func (all *sockets) forget(key socketKey) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if outgoing := all.open[key]; outgoing != nil {
		close(outgoing)
		delete(all.open, key)
	}
}

func (s *session) dial(ctx context.Context, opening guardMessage) (*websocket.Conn, error) {
	address := "http" + strings.TrimPrefix(opening.URL, "ws")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("its address cannot be read")
	}
	done, err := s.visit.await(request)
	if err != nil {
		return nil, err
	}
	defer done()
	var jar struct {
		Cookies []struct{ Name, Value string }
	}
	if err := s.call(ctx, proto.NetworkGetCookies{Urls: []string{address}}, &jar); err != nil {
		return nil, err
	}
	for _, cookie := range jar.Cookies {
		request.AddCookie(&http.Cookie{Name: cookie.Name, Value: cookie.Value})
	}
	request.Header.Set("Origin", opening.Origin)
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPClient: &http.Client{Transport: s.visit.config.Relay}, HTTPHeader: request.Header, Subprotocols: opening.Protocols,
	})
	return conn, err
}
