package secret_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"simdesk/app/platform/secret"
)

func newBox(t *testing.T, fill byte) *secret.Box {
	t.Helper()
	box, err := secret.NewBox(bytes.Repeat([]byte{fill}, secret.KeySize))
	require.NoError(t, err)
	return box
}

func TestBoxOpensOnlyWhatItsKeySealed(t *testing.T) {
	plain := []byte("密码 password")
	sealed := newBox(t, 1).Seal(plain)
	assert.NotContains(t, string(sealed), "password")
	assert.NotEqual(t, sealed, newBox(t, 1).Seal(plain))

	opened, err := newBox(t, 1).Open(sealed)
	require.NoError(t, err)
	assert.Equal(t, plain, opened)

	_, err = newBox(t, 2).Open(sealed)
	require.ErrorIs(t, err, secret.ErrUnreadable)
	for _, damaged := range [][]byte{nil, sealed[:5], sealed[1:], append(bytes.Clone(sealed), 0)} {
		_, err = newBox(t, 1).Open(damaged)
		require.ErrorIs(t, err, secret.ErrUnreadable)
	}
}

func TestBoxRefusesAShortKey(t *testing.T) {
	_, err := secret.NewBox(make([]byte, 16))
	assert.ErrorContains(t, err, "needs 32")
}

func TestFingerprintFollowsTheKey(t *testing.T) {
	first, again := newBox(t, 1), newBox(t, 1)
	assert.Equal(t, first.Fingerprint(), again.Fingerprint())
	assert.NotEqual(t, first.Fingerprint(), newBox(t, 2).Fingerprint())
}

func TestSimultaneousStartsShareOnePrivatePairOfKeys(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	loaded := make([]secret.Keys, 16)
	var starts errgroup.Group
	for i := range loaded {
		starts.Go(func() (err error) {
			loaded[i], err = secret.Load(secret.Source{Dir: dir})
			return err
		})
	}
	require.NoError(t, starts.Wait())
	for _, keys := range loaded {
		assert.Equal(t, loaded[0], keys)
	}
	assert.NotEqual(t, loaded[0].Encryption, loaded[0].Cookie)

	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, files, 2)
	for _, file := range files {
		info, err := file.Info()
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestAGivenKeyIsUsedAndNotWritten(t *testing.T) {
	dir := t.TempDir()
	keys, err := secret.Load(secret.Source{Encryption: strings.Repeat("0a", 32), Dir: dir})
	require.NoError(t, err)
	assert.Equal(t, bytes.Repeat([]byte{10}, 32), keys.Encryption)
	assert.NoFileExists(t, filepath.Join(dir, "encryption.key"))
}

func TestMissingKeysAreAllNamed(t *testing.T) {
	_, err := secret.Load(secret.Source{})
	for _, want := range []string{"SIMDESK_ENCRYPTION_KEY", "SIMDESK_COOKIE_KEY", "openssl rand -hex 32"} {
		assert.ErrorContains(t, err, want)
	}
}

func TestABadKeyIsNamedButNotShown(t *testing.T) {
	_, err := secret.Load(secret.Source{Cookie: "c0ffee", Dir: t.TempDir()})
	require.ErrorContains(t, err, "SIMDESK_COOKIE_KEY must be 64 hexadecimal digits")
	assert.NotContains(t, err.Error(), "c0ffee")
}

func TestADamagedKeyFileIsNotReplaced(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "encryption.key")
	require.NoError(t, os.WriteFile(path, []byte("abc"), 0o600))
	_, err := secret.Load(secret.Source{Dir: dir})
	require.ErrorContains(t, err, path+" is damaged")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "abc", string(text))
}
