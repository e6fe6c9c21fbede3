package service

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"boardshot/boards"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// Code is the kind of an error, for programs.
type Code string

// The codes. docs/api.md says when each comes.
const (
	Invalid            Code = "invalid"
	Unauthorized       Code = "unauthorized"
	Forbidden          Code = "forbidden"
	NotFound           Code = "not_found"
	MethodNotAllowed   Code = "method_not_allowed"
	StaleVersion       Code = "stale_version"
	PreconditionFailed Code = "precondition_failed"
	OverLimit          Code = "over_limit"
	BudgetSpent        Code = "budget_spent"
	RateLimited        Code = "rate_limited"
	ReadOnly           Code = "read_only"
	Unreadable         Code = "unreadable"
	SourceFailed       Code = "source_failed"
	Canceled           Code = "canceled"
	Internal           Code = "internal"
	BrowserUnavailable Code = "browser_unavailable"
	DiskFull           Code = "disk_full"
	Overloaded         Code = "overloaded"
	Unavailable        Code = "unavailable"
)

// Error is a failure in words that are fit for the caller. Its message says what to do next.
type Error struct {
	Code       Code          `json:"code"`
	Message    string        `json:"message"`
	RetryAfter time.Duration `json:"-"`
	// Ending is set if a token was refused because it is over.
	Ending Ending `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func overloaded(cause string) *Error {
	return &Error{Code: Overloaded, Message: cause + " Nothing was charged; try again in 2 s.", RetryAfter: 2 * time.Second}
}

// Refuse explains a failure that ends a call, and counts it.
func (s *Service) Refuse(ctx context.Context, err error) *Error {
	explained := s.Explain(ctx, err)
	s.refusals.WithLabelValues(string(explained.Code)).Inc()
	return explained
}

// Explain turns any failure into what the caller is told. What is not the caller's business goes to the log instead.
func (s *Service) Explain(ctx context.Context, err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if bad, ok := errors.AsType[*boards.Error](err); ok {
		if bad.Limit {
			return Errorf(OverLimit, "%s", bad.Message)
		}
		return Errorf(Invalid, "%s", bad.Message)
	}
	if failure, ok := errors.AsType[*source.Error](err); ok {
		code := map[source.Kind]Code{
			source.Missing: NotFound, source.Unreadable: Unreadable, source.TooLarge: OverLimit,
			source.Failed: SourceFailed, source.ReadOnly: ReadOnly, source.Conflict: StaleVersion,
		}[failure.Kind]
		return &Error{Code: code, Message: failure.Message}
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return Errorf(Canceled, "The caller hung up.")
	case errors.Is(err, shots.ErrBusy):
		return overloaded("Too many looks are waiting for a browser.")
	case errors.Is(err, shots.ErrPage):
		return Errorf(SourceFailed, "%s. No shot was spent.", strings.TrimSuffix(err.Error(), "."))
	case errors.Is(err, shots.ErrBrowser):
		s.logger.WarnContext(ctx, "the browser failed", "error", err)
		return &Error{Code: BrowserUnavailable, Message: err.Error(), RetryAfter: 5 * time.Second}
	case store.IsFull(err):
		s.logger.ErrorContext(ctx, "the store's disk is full", "error", err)
		return Errorf(DiskFull, "The sidecar's disk is full, so nothing was stored or charged. Its operator can free space, or lower --keep-for and --keep-last.")
	case store.IsDown(err):
		s.logger.ErrorContext(ctx, "the database does not answer", "error", err)
		return &Error{Code: Unavailable, Message: "The sidecar's database does not answer. Try again.", RetryAfter: 5 * time.Second}
	}
	s.logger.ErrorContext(ctx, "a request failed", "error", err)
	return Errorf(Internal, "The sidecar failed. Try again; its log says why.")
}
