package postgres

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheServerShutsDownWithAKilledOwner(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	owner, _ := startOwner(t, dir)
	require.NoError(t, owner.Kill())
	// Only an orderly shutdown removes the file.
	eventually(t, func() bool { return folder(dir).readPostmaster() == postmaster{} })
}
