// Package tokens makes and recognises the kinds of token. What each may do is the service's business.
package tokens

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// Kind says who holds a token.
type Kind string

// The kinds of token: for the host app, an embed, an agent and a person.
const (
	Admin   Kind = "admin"
	Render  Kind = "render"
	Session Kind = "session"
	View    Kind = "view"
	// Picture stands in for the admin's in a page, and opens one picture.
	Picture Kind = "picture"
)

// Access says whether a session or view may change its board.
type Access string

// The levels of access.
const (
	Read Access = "read"
	Edit Access = "edit"
)

// The reasons why Verify refuses a token.
var (
	ErrInvalid = errors.New("invalid token")
	ErrExpired = errors.New("expired token")
)

const (
	minSecretBytes = 32
	audience       = "boardshot"
)

// Claims is what a session or view token says.
type Claims struct {
	ID        string
	Board     string
	Kind      Kind
	Access    Access
	ExpiresAt time.Time
}

type payload struct {
	jwt.RegisteredClaims
	Board  string `json:"board"`
	Kind   Kind   `json:"kind"`
	Access Access `json:"access"`
}

func (p payload) claims() Claims {
	return Claims{ID: p.ID, Board: p.Board, Kind: p.Kind, Access: p.Access, ExpiresAt: p.ExpiresAt.Time}
}

// Keyring signs with its first secret and accepts what any of them signed.
type Keyring struct {
	secrets   []string
	jwtKeys   jwt.VerificationKeySet
	adminHash [sha256.Size]byte
}

// NewKeyring checks the secrets and derives the keys.
func NewKeyring(secrets []string, adminToken string) (*Keyring, error) {
	if len(secrets) == 0 || adminToken == "" {
		return nil, errors.New("a secret and an admin token are needed")
	}
	k := &Keyring{secrets: secrets, adminHash: sha256.Sum256([]byte(adminToken))}
	for i, secret := range secrets {
		if len(secret) < minSecretBytes {
			return nil, fmt.Errorf("secret %d of BOARDSHOT_SECRET has %d bytes and needs at least %d: make one with `openssl rand -hex 32`",
				i+1, len(secret), minSecretBytes)
		}
		// With a key of its own, no render token can be part of a JWT's signature.
		key, err := hkdf.Key(sha256.New, []byte(secret), nil, "boardshot session and view tokens", sha256.Size)
		if err != nil {
			return nil, fmt.Errorf("derive the signing key: %w", err)
		}
		k.jwtKeys.Keys = append(k.jwtKeys.Keys, key)
	}
	return k, nil
}

// IsAdmin reports whether token is the admin token.
func (k *Keyring) IsAdmin(token string) bool {
	hash := sha256.Sum256([]byte(token))
	return hmac.Equal(hash[:], k.adminHash[:])
}

// IsRender reports whether token is the board's render token.
func (k *Keyring) IsRender(token, board string) bool {
	given, err := hex.DecodeString(token)
	if err != nil {
		return false
	}
	for _, secret := range k.secrets {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write([]byte(board))
		if hmac.Equal(given, mac.Sum(nil)[:16]) {
			return true
		}
	}
	return false
}

// SignPicture makes a token for one picture of a board.
func (k *Keyring) SignPicture(board, name string) string {
	key, _ := k.jwtKeys.Keys[0].([]byte)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(board + "\x00" + name))
	return hex.EncodeToString(mac.Sum(nil)[:16]) + "-" + name
}

// PictureOf returns the name of the picture that a token opens on this board, or "".
func (k *Keyring) PictureOf(token, board string) string {
	if _, name, _ := strings.Cut(token, "-"); hmac.Equal([]byte(token), []byte(k.SignPicture(board, name))) {
		return name
	}
	return ""
}

// Sign makes a session or view token.
func (k *Keyring) Sign(c Claims) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, payload{
		RegisteredClaims: jwt.RegisteredClaims{ID: c.ID, Audience: jwt.ClaimStrings{audience}, ExpiresAt: jwt.NewNumericDate(c.ExpiresAt)},
		Board:            c.Board, Kind: c.Kind, Access: c.Access,
	}).SignedString(k.jwtKeys.Keys[0])
}

// Verify checks a session or view token's signature and expiry. It knows nothing of revocation.
func (k *Keyring) Verify(token string, now time.Time) (Claims, error) {
	var p payload
	_, err := jwt.ParseWithClaims(token, &p, func(*jwt.Token) (any, error) { return k.jwtKeys, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired(),
		jwt.WithAudience(audience), jwt.WithStrictDecoding(), jwt.WithTimeFunc(func() time.Time { return now }))
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return Claims{}, ErrExpired
	case err != nil:
		return Claims{}, ErrInvalid
	}
	return p.claims(), nil
}

// ClaimedAccess reads a token's access without verifying it, for a client that only has to choose which tools to list.
func ClaimedAccess(token string) Access {
	var p payload
	if _, _, err := jwt.NewParser().ParseUnverified(token, &p); err != nil || p.Access != Edit {
		return Read
	}
	return Edit
}
