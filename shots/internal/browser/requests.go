package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// Picture is the bytes of an image that a board shows.
type Picture struct {
	MediaType string
	Data      []byte
}

// Offer lets the tab load a picture, and returns its address. name must identify the content.
func (t *Tab) Offer(name string, picture Picture) string {
	path := "/pictures/" + name
	t.pictures.Store(path, picture)
	return path
}

// Withdraw undoes Offer.
func (t *Tab) Withdraw(address string) { t.pictures.Delete(address) }

// answer serves one request of the tab. Nothing that it asks for reaches a network.
func (t *Tab) answer(event json.RawMessage) {
	var paused struct {
		ID      proto.FetchRequestID `json:"requestId"`
		Request struct {
			URL string `json:"url"`
		} `json:"request"`
	}
	if json.Unmarshal(event, &paused) != nil {
		return
	}
	ctx, cancel := context.WithTimeout(t.life, writeTimeout)
	defer cancel()
	var reply proto.Request = proto.FetchFailRequest{RequestID: paused.ID, ErrorReason: proto.NetworkErrorReasonBlockedByClient}
	if request, err := http.NewRequestWithContext(ctx, http.MethodGet, paused.Request.URL, nil); err == nil && strings.HasPrefix(paused.Request.URL, origin+"/") {
		recorded := httptest.NewRecorder()
		t.serve(recorded, request)
		fulfil := proto.FetchFulfillRequest{RequestID: paused.ID, ResponseCode: recorded.Code, Body: append([]byte{}, recorded.Body.Bytes()...)}
		for name := range recorded.Header() {
			fulfil.ResponseHeaders = append(fulfil.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: recorded.Header().Get(name)})
		}
		reply = fulfil
	}
	_ = t.call(ctx, reply, nil) // the page may have stopped waiting; whoever waits for the page has a deadline
}

func (t *Tab) serve(w http.ResponseWriter, request *http.Request) {
	offered, _ := t.pictures.Load(request.URL.Path)
	picture, found := offered.(Picture)
	if !found {
		t.site.ServeHTTP(w, request)
		return
	}
	// Chromium tells the other formats by their content.
	w.Header().Set("Content-Type", "application/octet-stream")
	if picture.MediaType == "image/svg+xml" {
		w.Header().Set("Content-Type", picture.MediaType)
	}
	_, _ = w.Write(picture.Data)
}
