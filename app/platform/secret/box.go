package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
)

// ErrUnreadable means that a sealed value cannot be opened.
var ErrUnreadable = errors.New("the value was encrypted with another key, or is damaged")

// Box encrypts and authenticates values with AES-256-GCM. It is safe for
// concurrent use.
type Box struct {
	aead        cipher.AEAD
	fingerprint string
}

// NewBox returns a Box for a key of KeySize bytes.
func NewBox(key []byte) (*Box, error) {
	if len(key) != KeySize {
		return nil, fmt.Errorf("the encryption key has %d bytes, and needs %d", len(key), KeySize)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("simdesk key fingerprint"))
	return &Box{aead: aead, fingerprint: hex.EncodeToString(mac.Sum(nil)[:8])}, nil
}

// Seal encrypts plain. Equal values give different results.
func (b *Box) Seal(plain []byte) []byte { return b.aead.Seal(nil, nil, plain, nil) }

// Open returns what was sealed, or ErrUnreadable.
func (b *Box) Open(sealed []byte) ([]byte, error) {
	plain, err := b.aead.Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, ErrUnreadable
	}
	return plain, nil
}

// Fingerprint names the key without revealing it, and may be stored and shown.
func (b *Box) Fingerprint() string { return b.fingerprint }
