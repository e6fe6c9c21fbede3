package source

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"boardshot/boards"
)

const (
	maxRedirects    = 5
	checkURL        = "The operator can check --source."
	checkCredential = "The operator can check BOARDSHOT_SOURCE_HEADER and --source."
)

// newClient uses no proxy, which would see the credential.
func newClient(timeout time.Duration) *http.Client {
	return &http.Client{
		Timeout:   timeout,
		Transport: &http.Transport{ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 8, IdleConnTimeout: time.Minute},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			from := via[len(via)-1].URL
			if len(via) > maxRedirects || next.URL.Host != from.Host || next.URL.Scheme != from.Scheme && next.URL.Scheme != "https" {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
}

type answer struct {
	body        []byte
	etag        string
	notModified bool
}

func (a *App) fetch(ctx context.Context, id, etag string) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.address(id), nil)
	if err != nil {
		return answer{}, appFailed("cannot be asked for this board. " + checkURL)
	}
	request.Header, request.Host = a.header.Clone(), a.header.Get("Host")
	if etag != "" {
		request.Header.Set("If-None-Match", etag)
	}
	// A cache on the way must ask the app, or a look would miss the change that was just made.
	request.Header.Set("Cache-Control", "max-age=0")
	response, err := a.client.Do(request)
	if err != nil {
		return answer{}, a.unreachable(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotModified && etag != "" {
		return answer{notModified: true}, nil
	}
	if err := refusal(id, response.StatusCode); err != nil {
		return answer{}, err
	}
	var body []byte
	if response.ContentLength <= boards.MaxBytes {
		if body, err = io.ReadAll(io.LimitReader(response.Body, boards.MaxBytes+1)); err != nil {
			return answer{}, a.unreachable(ctx, err)
		}
	}
	if max(response.ContentLength, int64(len(body))) > boards.MaxBytes {
		return answer{}, appFailed("answered with more than the limit of 32 MiB for a board. Split the board, or shrink its pictures.")
	}
	return answer{body: body, etag: response.Header.Get("ETag")}, nil
}

func refusal(id string, status int) error {
	answered := fmt.Sprintf("answered %d %s", status, http.StatusText(status))
	switch {
	case status/100 == 2:
		return nil
	case status == http.StatusNotFound, status == http.StatusGone:
		return errorf(Missing, "The app has no board %q: it %s.", id, answered)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return appFailed(answered + ", so it does not accept the sidecar's credential. " + checkCredential)
	case status/100 == 3:
		return appFailed(answered + ": a redirect to another host or in a circle, perhaps to a login page, which is not followed. " + checkCredential)
	}
	return appFailed(answered + ". Try again later.")
}

// unreachable never repeats the client's error, which holds the URL.
func (a *App) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	cause := "the connection broke"
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		cause = fmt.Sprintf("no whole answer came within %s (--source-timeout)", a.client.Timeout)
	} else if errors.As(err, new(*net.DNSError)) {
		cause = "its host name is unknown"
	} else if errors.As(err, new(*tls.CertificateVerificationError)) {
		cause = "its certificate is not trusted"
	} else if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		cause = "it takes no connection"
	}
	return appFailed("cannot be reached: " + cause + ". Try again once it is up.")
}

func appFailed(predicate string) error {
	return errorf(Failed, "The app that holds this board %s No shot was spent.", predicate)
}
