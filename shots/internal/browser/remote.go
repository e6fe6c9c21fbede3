package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
)

const (
	writeTimeout = 10 * time.Second
	dialTimeout  = 5 * time.Second
	maxMessage   = 512 << 20
)

// parseAddress reads a --browser value: http://host:port, host:port, or a DevTools ws:// URL.
func parseAddress(address string) (*url.URL, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || !strings.Contains(" http https ws wss ", " "+parsed.Scheme+" ") {
		return nil, errors.New("--browser must be a URL such as http://browser:9222")
	}
	return parsed, nil
}

// socket is a sibling Chromium. rod's own websocket panics on a ping, so it gets this one.
type socket struct{ conn *websocket.Conn }

// dial reaches address at ip, if that is given: Chromium refuses a Host header that is a name.
func dial(ctx context.Context, address *url.URL, ip string) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	// A proxy from the environment has no business between us and the browser.
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	direct := *address
	if ip != "" {
		direct.Host = net.JoinHostPort(ip, cmp.Or(address.Port(), "80"))
	}
	endpoint, err := debuggerURL(ctx, client, direct)
	if err == nil {
		var conn *websocket.Conn
		if conn, _, err = websocket.Dial(ctx, endpoint, &websocket.DialOptions{HTTPClient: client}); err == nil { //nolint:bodyclose // Dial closes it
			conn.SetReadLimit(maxMessage)
			return &socket{conn}, nil
		}
	}
	if withURL := new(url.Error); errors.As(err, &withURL) {
		err = withURL.Err // the URL may hold a key
	}
	return nil, fmt.Errorf("the browser at %s does not answer (%w): start it, or correct --browser", address.Host, err)
}

// debuggerURL is asked anew for every connection: a restarted browser has another id.
func debuggerURL(ctx context.Context, client *http.Client, address url.URL) (string, error) {
	if strings.HasPrefix(address.Scheme, "ws") {
		return address.String(), nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.JoinPath("json/version").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		URL string `json:"webSocketDebuggerUrl"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&version) // anything else leaves URL empty
	given, err := url.Parse(version.URL)
	if err != nil || version.URL == "" {
		return "", fmt.Errorf("it is no Chromium: /json/version gave %s", response.Status)
	}
	address.Path = given.Path
	return address.String(), nil
}

func (s *socket) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, message)
}

func (s *socket) Read() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	if err != nil {
		return nil, fmt.Errorf("the connection to the browser broke: %w", err)
	}
	if !json.Valid(message) { // rod would panic
		return nil, errors.New("the browser's answer is not the DevTools protocol")
	}
	return message, nil
}

// Close only hangs up: the sibling serves others too.
func (s *socket) Close() { _ = s.conn.CloseNow() }
