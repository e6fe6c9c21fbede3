package tokens

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const secret = "0123456789abcdef0123456789abcdef"

func keyring(t *testing.T, secrets ...string) *Keyring {
	t.Helper()
	k, err := NewKeyring(secrets, "admin")
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func TestRenderTokenMatchesOpenSSL(t *testing.T) {
	// printf bakery | openssl dgst -sha256 -hmac 0123456789abcdef0123456789abcdef
	const token = "d53d2aab320af1373344c9f3257ee4bc"
	k := keyring(t, secret)
	if !k.IsRender(token, "bakery") || !k.IsRender(strings.ToUpper(token), "bakery") {
		t.Error("the board's token was refused")
	}
	if k.IsRender(token, "other") || k.IsRender(token[:30], "bakery") || k.IsRender("", "bakery") {
		t.Error("a wrong token was accepted")
	}
}

func TestVerify(t *testing.T) {
	k, now := keyring(t, secret), time.Unix(1_800_000_000, 0)
	want := Claims{ID: "s1", Board: "bakery", Kind: Session, Access: Edit, ExpiresAt: now.Add(time.Hour)}
	token, err := k.Sign(want)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := k.Verify(token, now); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := k.Verify(token, want.ExpiresAt); !errors.Is(err, ErrExpired) {
		t.Errorf("at its expiry: %v", err)
	}
	if ClaimedAccess(token) != Edit || ClaimedAccess("nonsense") != Read {
		t.Error("wrong claimed access")
	}

	sign := func(method jwt.SigningMethod, key any, claims jwt.MapClaims) string {
		signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
		if err != nil {
			t.Fatal(err)
		}
		return signed
	}
	whole, key := jwt.MapClaims{"aud": audience, "exp": want.ExpiresAt.Unix()}, k.jwtKeys.Keys[0]
	for name, bad := range map[string]string{
		"unsigned":       sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, whole),
		"other method":   sign(jwt.SigningMethodHS512, key, whole),
		"underived key":  sign(jwt.SigningMethodHS256, []byte(secret), whole),
		"no expiry":      sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"aud": audience}),
		"other audience": sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"aud": "x", "exp": whole["exp"]}),
		"cut short":      token[:len(token)-2],
	} {
		if _, err := k.Verify(bad, now); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestShortSecretIsRefusedUnquoted(t *testing.T) {
	_, err := NewKeyring([]string{secret, "hunter2"}, "admin")
	if err == nil || !strings.Contains(err.Error(), "secret 2") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
