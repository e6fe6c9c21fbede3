-- Types are spelt as PostgreSQL wants them; SQLite accepts them all. Times are Unix microseconds.

-- +goose Up
-- activity counts the changes to a board's notes; heard is the last of them that any session was told of.
CREATE TABLE boards (
    id       TEXT PRIMARY KEY,
    version  BIGINT NOT NULL,
    activity BIGINT NOT NULL DEFAULT 0,
    heard    BIGINT NOT NULL DEFAULT 0
);

-- links says what each reference of the document led to. report is that of a look at an app's page, which cannot be repeated.
CREATE TABLE versions (
    board      TEXT   NOT NULL REFERENCES boards (id) ON DELETE CASCADE,
    version    BIGINT NOT NULL,
    digest     TEXT   NOT NULL,
    created_at BIGINT NOT NULL,
    links      TEXT   NOT NULL,
    report     BYTEA,
    document   BYTEA  NOT NULL,
    PRIMARY KEY (board, version)
);

-- A file is a picture or a note, named by its content. It may be older than its board.
CREATE TABLE files (
    board      TEXT  NOT NULL,
    name       TEXT  NOT NULL,
    media_type TEXT  NOT NULL,
    content    BYTEA NOT NULL,
    PRIMARY KEY (board, name)
);

CREATE TABLE uploads (
    board      TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (board, name),
    FOREIGN KEY (board, name) REFERENCES files (board, name) ON DELETE CASCADE
);

CREATE TABLE shown_files (
    board   TEXT   NOT NULL,
    version BIGINT NOT NULL,
    name    TEXT   NOT NULL,
    PRIMARY KEY (board, version, name),
    FOREIGN KEY (board, version) REFERENCES versions (board, version) ON DELETE CASCADE,
    FOREIGN KEY (board, name) REFERENCES files (board, name) ON DELETE CASCADE
);
CREATE INDEX shown_files_by_name ON shown_files (board, name);

-- gravity is 1 for pass, 2 for warn and 3 for fail. It only grows.
CREATE TABLE verdicts (
    board         TEXT   NOT NULL,
    version       BIGINT NOT NULL,
    configuration TEXT   NOT NULL,
    gravity       BIGINT NOT NULL CHECK (gravity BETWEEN 1 AND 3),
    PRIMARY KEY (board, version, configuration),
    FOREIGN KEY (board, version) REFERENCES versions (board, version) ON DELETE CASCADE
);

-- A grant is a session or a view. It may be older than its board and may outlive it.
CREATE TABLE grants (
    id            TEXT PRIMARY KEY,
    kind          TEXT    NOT NULL,
    board         TEXT    NOT NULL,
    first_version BIGINT  NOT NULL,
    shot_limit    BIGINT  NOT NULL,
    shots_used    BIGINT  NOT NULL DEFAULT 0 CHECK (shots_used <= shot_limit),
    heard         BIGINT  NOT NULL,
    revoked       BOOLEAN NOT NULL DEFAULT FALSE,
    created_at    BIGINT  NOT NULL,
    expires_at    BIGINT  NOT NULL
);
CREATE INDEX grants_by_board ON grants (board);

CREATE TABLE last_looks (
    session  TEXT PRIMARY KEY REFERENCES grants (id) ON DELETE CASCADE,
    board    TEXT NOT NULL REFERENCES boards (id) ON DELETE CASCADE,
    version  BIGINT NOT NULL,
    digest   TEXT NOT NULL,
    findings TEXT NOT NULL,
    patch    TEXT NOT NULL,
    shot     TEXT NOT NULL
);
CREATE INDEX last_looks_by_board ON last_looks (board);

-- session is empty for the admin's shots; ordinal is the shot's place in its session's budget.
CREATE TABLE shots (
    id            TEXT PRIMARY KEY,
    board         TEXT   NOT NULL,
    version       BIGINT NOT NULL,
    digest        TEXT   NOT NULL,
    configuration TEXT   NOT NULL,
    session       TEXT   NOT NULL,
    ordinal       BIGINT NOT NULL,
    request       TEXT   NOT NULL,
    created_at    BIGINT NOT NULL,
    media_type    TEXT   NOT NULL,
    summary       TEXT   NOT NULL,
    report        BYTEA  NOT NULL,
    FOREIGN KEY (board, version) REFERENCES versions (board, version) ON DELETE CASCADE
);
CREATE INDEX shots_by_version ON shots (board, version);
CREATE INDEX shots_by_request ON shots (session, request, created_at);

-- number is 0 for a shot's main picture, and counts its close-ups from 1.
CREATE TABLE pictures (
    shot   TEXT   NOT NULL REFERENCES shots (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    image  BYTEA  NOT NULL,
    PRIMARY KEY (shot, number)
);

-- shot is empty if the note cites none. place is the note's place in its board's activity.
-- faults lists the findings that the note follows; they are known up to version judged, and went in gone_in, if not 0.
CREATE TABLE notes (
    id         TEXT PRIMARY KEY,
    board      TEXT    NOT NULL,
    version    BIGINT  NOT NULL,
    place      BIGINT  NOT NULL,
    grant_id   TEXT    NOT NULL,
    author     TEXT    NOT NULL,
    words      BYTEA   NOT NULL,
    shot       TEXT    NOT NULL,
    target     TEXT    NOT NULL,
    faults     TEXT    NOT NULL,
    judged     BIGINT  NOT NULL,
    gone_in    BIGINT  NOT NULL DEFAULT 0,
    sticky     TEXT    NOT NULL DEFAULT '',
    resolved   BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT  NOT NULL,
    close_up   BYTEA,
    FOREIGN KEY (board, version) REFERENCES versions (board, version) ON DELETE CASCADE
);
CREATE INDEX notes_by_version ON notes (board, version);
CREATE INDEX notes_by_grant ON notes (grant_id);

-- A remark is a step in a note's thread. kind is wrote, replied, resolved or reopened.
CREATE TABLE remarks (
    board      TEXT   NOT NULL,
    place      BIGINT NOT NULL,
    note       TEXT   NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    kind       TEXT   NOT NULL,
    author     TEXT   NOT NULL,
    words      BYTEA  NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (board, place)
);
CREATE INDEX remarks_by_note ON remarks (note);
