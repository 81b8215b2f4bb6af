package webtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
)

// WhoMay reads the files that match a pattern, where each line is a method, a route and its least role.
func WhoMay(t *testing.T, pattern string) map[string]staff.Role {
	files, err := filepath.Glob(pattern)
	require.NoError(t, err)
	table := map[string]staff.Role{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); len(words) > 0 {
				require.Len(t, words, 3, "%s: %s", file, line)
				table[words[0]+" "+words[1]] = staff.Role(words[2])
			}
		}
	}
	return table
}
