package browser

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
)

const (
	// Many more are noted than told, since the browser takes back each rejection that is handled late.
	maxNoted      = 10_000
	maxExceptions = 20
	maxLogs       = 50
	maxLogText    = 300
)

// Journal is what went wrong in a page. It outlives a visit, so that a second try forgets no error of the first.
type Journal struct {
	mu         sync.Mutex
	exceptions []Exception
	logs       []Log
}

// Exception is an error or a rejection that nothing caught.
type Exception struct {
	Text string
	URL  string
	Line int

	id string // by which the browser takes back a rejection that is handled after all
}

// Log is a call of console.error or, with a URL, a request that failed.
type Log struct {
	Text   string
	URL    string
	Status int
	// Cause is the relay's error, if the request got no answer.
	Cause error
	Count int
}

// Exceptions returns the first few different ones.
func (j *Journal) Exceptions() []Exception {
	j.mu.Lock()
	defer j.mu.Unlock()
	var distinct []Exception
	for _, e := range j.exceptions {
		if len(distinct) < maxExceptions && !slices.ContainsFunc(distinct, func(other Exception) bool { return other.Text == e.Text }) {
			distinct = append(distinct, e)
		}
	}
	return distinct
}

// Logs returns the first few different ones.
func (j *Journal) Logs() []Log {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.logs)
}

func (j *Journal) noteError(e Exception) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if e.Text, e.URL = firstLine(e.Text), Redact(e.URL); len(j.exceptions) < maxNoted {
		j.exceptions = append(j.exceptions, e)
	}
}

func (j *Journal) noteRequest(address string, status int, cause error) {
	entry := Log{URL: Redact(address), Status: status, Cause: cause, Text: fmt.Sprintf("HTTP %d", status)}
	if withURL := new(url.Error); errors.As(cause, &withURL) {
		cause = withURL.Err
	}
	if cause != nil {
		entry.Text = firstLine(cause.Error())
	}
	j.noteLog(entry)
}

func (j *Journal) noteLog(entry Log) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if at := slices.IndexFunc(j.logs, func(other Log) bool { return other.Text == entry.Text && other.URL == entry.URL }); at >= 0 {
		j.logs[at].Count++
	} else if entry.Count = 1; len(j.logs) < maxLogs {
		j.logs = append(j.logs, entry)
	}
}

// remoteValue is a value of the page, as the browser describes it.
type remoteValue struct {
	Type        string
	Value       any
	Description string
}

func (v remoteValue) String() string {
	if v.Value != nil {
		return fmt.Sprint(v.Value)
	}
	return cmp.Or(v.Description, v.Type)
}

func (j *Journal) noteEvent(session string, event *cdp.Event) {
	var told struct {
		Type        string
		Args        []remoteValue
		ExceptionID int
		Details     struct {
			ExceptionID, LineNumber int
			Text, URL               string
			Exception               *remoteValue
		} `json:"exceptionDetails"`
	}
	if json.Unmarshal(event.Params, &told) != nil {
		return
	}
	switch details := told.Details; {
	case event.Method == "Runtime.exceptionThrown":
		if details.Exception != nil {
			details.Text = details.Exception.String()
		}
		j.noteError(Exception{Text: details.Text, URL: details.URL, Line: details.LineNumber + 1, id: fmt.Sprint(session, details.ExceptionID)})
	case event.Method == "Runtime.exceptionRevoked":
		j.mu.Lock()
		defer j.mu.Unlock()
		j.exceptions = slices.DeleteFunc(j.exceptions, func(e Exception) bool { return e.id == fmt.Sprint(session, told.ExceptionID) })
	case told.Type == "error" || told.Type == "assert":
		j.noteLog(Log{Text: consoleLine(told.Args)})
	}
}

// consoleLine fills in a format as the console does. React's warnings are unreadable without that.
func consoleLine(arguments []remoteValue) string {
	if len(arguments) == 0 {
		return ""
	}
	rest := arguments[1:]
	line := regexp.MustCompile(`%[sdifoOc]`).ReplaceAllStringFunc(arguments[0].String(), func(verb string) string {
		if len(rest) == 0 {
			return verb
		}
		value := firstLine(rest[0].String())
		if rest = rest[1:]; verb == "%c" {
			return ""
		}
		return value
	})
	line = firstLine(line)
	for _, argument := range rest {
		line += " " + firstLine(argument.String())
	}
	return firstLine(line)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return fmt.Sprintf("%.*s", maxLogText, line)
}

// Redact returns an address without the parts that may hold a credential.
func Redact(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	parsed.User, parsed.RawQuery, parsed.Fragment = nil, "", ""
	return fmt.Sprintf("%.*s", maxLogText, parsed)
}
