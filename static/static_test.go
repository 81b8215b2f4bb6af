package static_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A class that is renamed in the views alone takes a page's layout with it.
func TestEveryStyledClassIsUsed(t *testing.T) {
	words := make(map[string]bool)
	word := regexp.MustCompile(`[\w-]+`)
	views := os.DirFS("../views")
	sources, err := fs.Glob(views, "*/*.*")
	require.NoError(t, err)
	for _, name := range sources {
		if strings.HasSuffix(name, "_templ.go") {
			continue
		}
		source, err := fs.ReadFile(views, name)
		require.NoError(t, err)
		for _, found := range word.FindAllString(string(source), -1) {
			words[found] = true
		}
	}

	styles, err := os.ReadFile("console.css")
	require.NoError(t, err)
	for _, class := range regexp.MustCompile(`(?m)^\s*\.([a-z][\w-]*)`).FindAllStringSubmatch(string(styles), -1) {
		assert.True(t, words[class[1]], "no view has the class %s", class[1])
	}
}
