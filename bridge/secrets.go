package bridge

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"boardshot/bridge/internal/tokens"
)

func keyring(c Config) (*tokens.Keyring, error) {
	secrets, admin := strings.Join(c.Secrets, ","), strings.TrimSpace(c.AdminToken)
	var err error
	if len(splitSecrets(secrets)) == 0 {
		if secrets, err = keptSecret(c, "secret"); err != nil {
			return nil, err
		}
	}
	if admin == "" {
		if admin, err = keptSecret(c, "admin-token"); err != nil {
			return nil, err
		}
	}
	return tokens.NewKeyring(splitSecrets(secrets), admin)
}

func splitSecrets(list string) []string {
	var secrets []string
	for secret := range strings.SplitSeq(list, ",") {
		if secret = strings.TrimSpace(secret); secret != "" {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// keptSecret reads a file of the data folder, and makes it at the first start.
func keptSecret(c Config, name string) (string, error) {
	path := filepath.Join(c.DataDir, name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeSecret(path); err != nil {
			return "", unusableDataDir(err)
		}
		c.Logger.Info("made a secret", "file", path)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", unusableDataDir(err)
	}
	secret := strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff"))
	if secret == "" {
		return "", fmt.Errorf("%s is empty: delete it to have a new one made", path)
	}
	return secret, nil
}

// makeSecret links a finished file into place: a crash leaves no half secret, and of two first starts one wins.
func makeSecret(path string) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".new-") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	random := make([]byte, 32)
	_, _ = rand.Read(random) // documented never to fail
	_, err = file.WriteString(hex.EncodeToString(random) + "\n")
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
