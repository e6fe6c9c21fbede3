package attach

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"boardshot/boards"
)

const (
	fetchTimeout  = 10 * time.Second
	fetchesAtOnce = 32
	maxRedirects  = 5
	freshFor      = 5 * time.Second
	// A failure is remembered for this many times as long as it took: a quick one is tried again at the next look,
	// and a host that hangs does not hold up every look.
	restAfterFailure = 3
)

// web fetches pictures from allowed hosts.
type web struct {
	guard   *guard
	client  *http.Client
	cache   *cache
	flights singleflight.Group
	slots   *semaphore.Weighted
	timeout time.Duration
	now     func() time.Time
}

func newWeb(g *guard, kept *cache) *web {
	client := &http.Client{Transport: g, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		next.Header.Del("Referer") // it would hand a signed URL to the next host
		if len(earlier) > maxRedirects {
			return denial("its address redirects more than 5 times; use the picture's final address")
		}
		return nil
	}}
	return &web{guard: g, client: client, cache: kept, slots: semaphore.NewWeighted(fetchesAtOnce), timeout: fetchTimeout, now: time.Now}
}

// isURL leaves a colon alone where it may be part of a file's name, as in "Plan: May.md".
func isURL(reference string) bool {
	scheme, rest, found := strings.Cut(strings.ToLower(reference), ":")
	switch scheme {
	case "http", "https", "file", "blob", "data", "javascript":
		return found && !strings.HasPrefix(rest, " ")
	}
	return strings.HasPrefix(reference, "//") || strings.HasPrefix(rest, "//") && !strings.Contains(scheme, "/")
}

// load waits no longer than ctx lasts. The fetch goes on to its own deadline, for other looks and later ones.
func (w *web) load(ctx context.Context, reference string) *boards.Attachment {
	address, err := url.Parse(reference)
	if err != nil {
		return refuse("its URL is malformed; correct it")
	}
	if address.Scheme == "" {
		address.Scheme = "https"
	}
	if _, err := w.guard.admit(address); err != nil {
		return refuse("%v", err)
	}
	address.Fragment, address.RawQuery = "", strings.ReplaceAll(address.RawQuery, " ", "%20")
	key := address.String()
	kept, found := w.cache.get(key)
	if found && w.now().Before(kept.freshUntil) {
		return kept.attachment
	}
	if ctx.Err() == nil {
		done := make(chan *boards.Attachment, 1)
		go func() {
			result, _, _ := w.flights.Do(key, func() (any, error) { return w.refresh(context.WithoutCancel(ctx), address, kept), nil })
			attachment, _ := result.(*boards.Attachment)
			done <- attachment
		}()
		select {
		case attachment := <-done:
			return attachment
		case <-ctx.Done():
		}
	}
	if kept.attachment.IsPicture() {
		return kept.attachment
	}
	return w.whyUnreachable(address, context.DeadlineExceeded)
}

func (w *web) refresh(ctx context.Context, address *url.URL, kept entry) *boards.Attachment {
	ctx, cancel := context.WithTimeout(ctx, w.timeout)
	defer cancel()
	started := w.now()
	next, err := w.fetch(ctx, address, kept)
	if err != nil {
		next = entry{attachment: w.whyUnreachable(address, err)}
	}
	if ended := w.now(); !next.attachment.IsPicture() {
		next = entry{attachment: next.attachment, freshUntil: ended.Add(restAfterFailure * ended.Sub(started))}
	}
	w.cache.put(address.String(), next)
	return next.attachment
}

func (w *web) fetch(ctx context.Context, address *url.URL, kept entry) (entry, error) {
	if err := w.slots.Acquire(ctx, 1); err != nil {
		return entry{}, err
	}
	defer w.slots.Release(1)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return entry{}, err
	}
	request.Header.Set("User-Agent", "boardshot")
	request.Header.Set("Accept", "image/*")
	switch {
	case kept.etag != "":
		request.Header.Set("If-None-Match", kept.etag)
	case kept.lastModified != "":
		request.Header.Set("If-Modified-Since", kept.lastModified)
	}
	response, err := w.client.Do(request)
	if err != nil {
		return entry{}, err
	}
	defer response.Body.Close()

	switch status := response.StatusCode; {
	case status == http.StatusNotModified && kept.attachment.IsPicture():
		kept.freshUntil = w.freshUntil(response)
		return kept, nil
	case status != http.StatusOK:
		return entry{attachment: refuse("%s answers with status %d; correct the URL, or upload the picture", quote(shown(address)), status)}, nil
	case response.ContentLength > boards.MaxPictureBytes:
		return entry{attachment: refuse("%s %s", quote(shown(address)), tooHeavy)}, nil
	}
	data, err := readUpTo(response.Body, response.ContentLength, boards.MaxPictureBytes)
	if err != nil {
		return entry{}, err
	}
	next := entry{attachment: picture(shown(address), data), freshUntil: w.freshUntil(response)}
	// After a redirect, the validators are those of a target that the next redirect may not lead to.
	if response.Request.Response == nil {
		next.etag, next.lastModified = response.Header.Get("ETag"), response.Header.Get("Last-Modified")
	}
	return next, nil
}

func (w *web) freshUntil(response *http.Response) time.Time {
	control := strings.ToLower(response.Header.Get("Cache-Control"))
	if strings.Contains(control, "no-cache") || strings.Contains(control, "no-store") || strings.Contains(control, "max-age=0") {
		return time.Time{}
	}
	return w.now().Add(freshFor)
}

// whyUnreachable never repeats the client's error, which holds the whole URL and the addresses behind a name.
func (w *web) whyUnreachable(address *url.URL, err error) *boards.Attachment {
	var denied denial
	var lookUp *net.DNSError
	var network net.Error
	name := quote(shown(address))
	switch {
	case errors.As(err, &denied):
		return refuse("%s", denied)
	case errors.As(err, &lookUp):
		return refuse("the host of %s cannot be found; correct the URL, or check the sidecar's DNS", name)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return refuse("the host of %s has a certificate that is not trusted; renew it, or name its authority in SSL_CERT_FILE", name)
	case errors.As(err, &network) && network.Timeout():
		return refuse("%s did not arrive in time; look again later, or upload the picture", name)
	}
	return refuse("the connection for %s failed; check that its host is up, and look again", name)
}

// shown leaves out the query, where a signed URL has its secret.
func shown(address *url.URL) string { return address.Scheme + "://" + address.Host + address.Path }
