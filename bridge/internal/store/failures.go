package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// PostgreSQL's error codes.
const (
	notText     = "22021"
	noSuchRow   = "23503"
	deadlock    = "40P01"
	diskFull    = "53100"
	tooMany     = "53300"
	shutdownAll = "57P"
)

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// IsFull reports whether a write failed for lack of room on the disk.
func IsFull(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return postgresCode(err) == diskFull ||
		ok && slices.Contains([]int{sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}, failure.Code())
}

// IsDown reports whether a database server could not be reached, or hung up.
func IsDown(err error) bool {
	code := postgresCode(err)
	return code == tooMany || strings.HasPrefix(code, shutdownAll) || errors.As(err, new(*pgconn.ConnectError)) ||
		errors.As(err, new(*net.OpError)) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF)
}
