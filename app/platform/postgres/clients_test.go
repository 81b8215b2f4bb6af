package postgres

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachVersionOfAClientIsListedOnceOldestFirst(t *testing.T) {
	root := t.TempDir()
	for bin, major := range map[string]string{"a": "17", "b": "16", "c": "17"} {
		require.NoError(t, os.Mkdir(filepath.Join(root, bin), 0o700))
		script := "#!/bin/sh\necho 'pg_dump (PostgreSQL) " + major + ".2'\n"
		require.NoError(t, os.WriteFile(filepath.Join(root, bin, "pg_dump"), []byte(script), 0o700))
	}
	installed := sources{installed: []string{filepath.Join(root, "*")}}

	assert.Equal(t, []Client{{filepath.Join(root, "b", "pg_dump"), 16}, {filepath.Join(root, "c", "pg_dump"), 17}},
		installed.clients(t.Context(), "pg_dump"))
	assert.Empty(t, installed.clients(t.Context(), "psql"))
}
