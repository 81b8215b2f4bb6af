package secret

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const nextKeyVariable = "SIMDESK_NEW_ENCRYPTION_KEY"

// Present returns the box of the encryption key that is there, and generates none.
func (src Source) Present() (*Box, error) {
	if path := filepath.Join(src.Dir, encryptionFile); src.Encryption == "" && src.Dir != "" {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%s is not set, and there is no %s", encryptionVariable, path)
		}
	}
	return boxOf(loadKey(encryptionVariable, src.Encryption, src.Dir, encryptionFile))
}

// Rotate has reseal move what is stored to a new key. A key that is given in hexadecimal needs
// its successor given too. One in Dir is replaced there, and kept under the name that is
// returned, for older backups. After an interruption, rotating again finishes the work.
func (src Source) Rotate(next string, reseal func(from, to *Box) error) (keptAs string, err error) {
	const nextFile = encryptionFile + ".new"
	from, err := src.Present()
	if err != nil {
		return "", err
	}
	if src.Encryption != "" && next == "" {
		return "", fmt.Errorf("%s is not set: %s and keep it", nextKeyVariable, howToMake)
	}
	if src.Encryption == "" && next != "" {
		return "", fmt.Errorf("%s is set, but the key is the data folder's, which makes its own", nextKeyVariable)
	}
	to, err := boxOf(loadKey(nextKeyVariable, next, src.Dir, nextFile))
	if err != nil {
		return "", err
	}
	if err := reseal(from, to); err != nil || next != "" {
		return "", err
	}
	path := filepath.Join(src.Dir, encryptionFile)
	keptAs = path + "." + from.Fingerprint()
	if err := os.Link(path, keptAs); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	return keptAs, os.Rename(filepath.Join(src.Dir, nextFile), path)
}

func boxOf(key []byte, err error) (*Box, error) {
	if err != nil {
		return nil, err
	}
	return NewBox(key)
}
