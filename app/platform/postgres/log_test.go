package postgres

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheLogOfARunningServerIsRotated(t *testing.T) {
	t.Parallel()
	dir := folder(t.TempDir())
	url := start(t, string(dir)).URL()
	logs := func(text string, padding int) {
		mustAsk(t, url, "do $$ begin raise log '"+text+"'; end $$; select 1")
		require.NoError(t, appendTo(string(dir), "postgres.log", strings.Repeat("\n", padding)))
	}
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(text), "\n", "")
	}
	size := func(path string) int64 {
		info, err := os.Stat(path)
		require.NoError(t, err)
		return info.Size()
	}
	rotated := func() bool { return size(dir.logPath()) < maxLogBytes }

	logs("first line", maxLogBytes)
	eventually(t, rotated)
	logs("second line", 0)
	assert.Contains(t, read(dir.olderLogPath()), "first line")
	assert.Contains(t, read(dir.logPath()), "second line")
	assert.Less(t, size(dir.logPath()), int64(4096), "PostgreSQL carries on at the start of the file")

	logs("third line", maxLogBytes)
	eventually(t, rotated)
	assert.Contains(t, read(dir.olderLogPath()), "second line")
	assert.NotContains(t, read(dir.olderLogPath()), "first line")

	require.NoError(t, os.Truncate(dir.logPath(), 100*maxLogBytes))
	eventually(t, rotated)
	assert.Less(t, size(dir.olderLogPath()), int64(3*maxLogBytes), "of a huge log only the end is kept")
}
