package postgres

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheClientIsTheOldestThatSuitsTheServer(t *testing.T) {
	root := t.TempDir()
	for _, major := range []string{"14", "16", "17"} {
		require.NoError(t, os.Mkdir(filepath.Join(root, major), 0o700))
		script := "#!/bin/sh\necho 'pg_dump (PostgreSQL) " + major + ".2'\n"
		require.NoError(t, os.WriteFile(filepath.Join(root, major, "pg_dump"), []byte(script), 0o700))
	}
	installed := sources{installed: []string{filepath.Join(root, "*")}}

	path, err := installed.client(t.Context(), "pg_dump", 15)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(root, "16", "pg_dump"), path)
	_, err = installed.client(t.Context(), "pg_dump", 18)
	require.ErrorContains(t, err, "pg_dump is of version 17, which is too old")
	require.ErrorContains(t, err, "apt-get install postgresql-client-18")
	_, err = installed.client(t.Context(), "psql", 15)
	require.ErrorContains(t, err, "psql is not installed")
}
