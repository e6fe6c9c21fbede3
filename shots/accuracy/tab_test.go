package accuracy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// tab is the oracle's own line to Chromium, so that it shares no capture code with the checks.
type tab struct {
	socket *websocket.Conn
	calls  int
}

func openTab(ctx context.Context, browser string) (*tab, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, browser+"/json/new?about:blank", nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var target struct{ WebSocketDebuggerURL string }
	if err := json.NewDecoder(response.Body).Decode(&target); err != nil {
		return nil, err
	}
	socket, _, err := websocket.Dial(ctx, target.WebSocketDebuggerURL, nil) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	t := &tab{socket: socket}
	clearPaper := keys{"color": keys{"r": 0, "g": 0, "b": 0, "a": 0}}
	return t, t.call(ctx, "Emulation.setDefaultBackgroundColorOverride", clearPaper, new(any))
}

func (t *tab) call(ctx context.Context, method string, params keys, result any) error {
	t.calls++
	if err := wsjson.Write(ctx, t.socket, keys{"id": t.calls, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		reply := struct {
			ID     int
			Result any
			Error  *struct{ Message string }
		}{Result: result}
		switch err := wsjson.Read(ctx, t.socket, &reply); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		case reply.ID == t.calls:
			return nil
		}
	}
}

// run calls a script's function, and reads what it returns into value.
func (t *tab) run(ctx context.Context, value any, function string, arguments ...any) error {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	expression := fmt.Sprintf("(%s)(...%s)", function, encoded)
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	if err := t.call(ctx, "Runtime.evaluate", keys{"expression": expression, "awaitPromise": true, "returnByValue": true}, &reply); err != nil {
		return err
	}
	if reply.ExceptionDetails != nil {
		return fmt.Errorf("the script failed: %s", reply.ExceptionDetails)
	}
	return json.Unmarshal(reply.Result.Value, value)
}

// capture returns the top left of the page, with its transparency.
func (t *tab) capture(ctx context.Context, width, height int) (*image.NRGBA, error) {
	size := keys{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}
	if err := t.call(ctx, "Emulation.setDeviceMetricsOverride", size, new(any)); err != nil {
		return nil, err
	}
	var shot struct{ Data []byte }
	if err := t.call(ctx, "Page.captureScreenshot", keys{"format": "png", "optimizeForSpeed": true}, &shot); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		return nil, err
	}
	pixels, direct := decoded.(*image.NRGBA)
	if !direct {
		pixels = image.NewNRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	}
	return pixels, nil
}
