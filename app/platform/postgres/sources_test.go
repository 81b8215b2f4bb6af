package postgres

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var quiet = slog.New(slog.DiscardHandler)

// machine has the given versions installed, and a repository that answers so.
func machine(t *testing.T, status int, majors ...int) (s sources, root string) {
	t.Helper()
	root = t.TempDir()
	for _, major := range majors {
		bin := filepath.Join(root, strconv.Itoa(major))
		require.NoError(t, os.Mkdir(bin, 0o755))
		script := fmt.Appendf(nil, "#!/bin/sh\necho 'postgres (PostgreSQL) %d.2 (Debian)'\n", major)
		for _, program := range []string{"postgres", "initdb"} {
			require.NoError(t, os.WriteFile(filepath.Join(bin, program), script, 0o755))
		}
	}
	repository := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "not PostgreSQL")
	}))
	t.Cleanup(repository.Close)
	return sources{installed: []string{root + "/*"}, cache: t.TempDir(), repository: repository.URL}, root
}

func TestAnInstalledServerIsPreferred(t *testing.T) {
	s, root := machine(t, http.StatusNotFound, 9, 15, 17)
	for want, folder := range map[int]string{anyMajor: "17", 15: "15"} {
		bin, err := s.find(t.Context(), want, nil, quiet)
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(root, folder), bin)
	}
}

func TestAFailedDownloadSaysWhatToInstall(t *testing.T) {
	for name, c := range map[string]struct {
		installed, want, status int
		cause, cure             string
	}{
		"too old":       {14, anyMajor, http.StatusNotFound, "HTTP 404", "`apt-get install postgresql`"},
		"another major": {17, 16, http.StatusNotFound, "/16.", "`apt-get install postgresql-16`"},
		"wrong file":    {14, anyMajor, http.StatusOK, "SHA-256 mismatch", "`apt-get install postgresql`"},
		"unknown major": {17, 99, http.StatusNotFound, "no build", "`apt-get install postgresql-99`"},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := machine(t, c.status, c.installed)
			_, err := s.find(t.Context(), c.want, nil, quiet)
			require.ErrorContains(t, err, c.cause)
			require.ErrorContains(t, err, c.cure)
		})
	}
}
