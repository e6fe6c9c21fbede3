package boards

import (
	"fmt"
	"regexp"
)

// The limits on what a caller may send.
const (
	MaxBytes        = 32 << 20
	MaxPictureBytes = 10 << 20
	MaxCoordinate   = 1_000_000

	maxElements      = 20_000
	maxOps           = 20_000
	maxNesting       = 64
	maxCharacters    = 100_000
	maxPicturePixels = 40_000_000
)

// Error is bad input. Its message names the place and the cause.
type Error struct {
	Message string
	// Limit says that the input is past a stated limit.
	Limit bool
}

func (e *Error) Error() string { return e.Message }

func invalid(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

func pastLimit(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...), Limit: true}
}

// within returns e with the place where it happened in front.
func (e *Error) within(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...) + ": " + e.Message, Limit: e.Limit}
}

// CheckID says whether id can name a stored board.
func CheckID(id string) error {
	if ok, _ := regexp.MatchString(`^[\w-][\w.-]*$`, id); !ok || len(id) > 128 {
		return invalid("%.140q is no board id: use 1 to 128 of A-Z a-z 0-9 . _ - and do not start with a dot", id)
	}
	return nil
}
