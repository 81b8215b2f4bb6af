// Package secret holds the program's keys, and encrypts what the database must
// not keep in the clear.
package secret

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// KeySize is the length of every key, in bytes.
const KeySize = 32

const (
	encryptionVariable = "SIMDESK_ENCRYPTION_KEY"
	encryptionFile     = "encryption.key"
	howToMake          = "make one with `openssl rand -hex 32`"
)

// Keys are the secrets that all processes of one installation share.
type Keys struct {
	Encryption []byte // For a Box.
	Cookie     []byte // Signs the sign-in cookie.
}

// Source says where the keys come from. A key that is not given in hexadecimal
// is kept in Dir, and generated there on first use.
type Source struct {
	Encryption string
	Cookie     string
	Dir        string
}

// Load returns the keys. Its errors name the variable or the file at fault,
// and never repeat a value.
func Load(src Source) (Keys, error) {
	encryption, encryptionErr := loadKey(encryptionVariable, src.Encryption, src.Dir, encryptionFile)
	cookie, cookieErr := loadKey("SIMDESK_COOKIE_KEY", src.Cookie, src.Dir, "cookie.key")
	if err := errors.Join(encryptionErr, cookieErr); err != nil {
		return Keys{}, err
	}
	return Keys{Encryption: encryption, Cookie: cookie}, nil
}

func loadKey(variable, given, dir, name string) ([]byte, error) {
	if given != "" {
		key, ok := decode(given)
		if !ok {
			return nil, fmt.Errorf("%s must be %d hexadecimal digits: %s", variable, 2*KeySize, howToMake)
		}
		return key, nil
	}
	if dir == "" {
		return nil, fmt.Errorf("%s is not set: %s and keep it, or give a data folder with --data", variable, howToMake)
	}

	path := filepath.Join(dir, name)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := generate(path); err != nil {
			return nil, fmt.Errorf("generate %s: %w", path, err)
		}
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	key, ok := decode(string(text))
	if !ok {
		return nil, fmt.Errorf("%s is damaged: restore it from a backup, or set %s", path, variable)
	}
	return key, nil
}

func decode(text string) ([]byte, bool) {
	key, err := hex.DecodeString(strings.TrimSpace(text))
	return key, err == nil && len(key) == KeySize
}

// generate links a finished file into place. A link never replaces a file, so
// of two processes that start at once, both read the winner's whole key.
func generate(path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".key-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())

	key := make([]byte, KeySize)
	rand.Read(key)
	_, err = fmt.Fprintf(draft, "%x\n", key)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}

	// The name must survive a power cut, as the rows sealed with the key will.
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
