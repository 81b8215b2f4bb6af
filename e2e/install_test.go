package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/e2e/program"
)

func TestTheInstalledProgramDoesTheMainJobAwayFromTheCheckout(t *testing.T) {
	t.Parallel()
	prefix, dir := t.TempDir(), t.TempDir()
	output, err := exec.Command("make", "-C", "..", "install", "PREFIX="+prefix, "VERSION=1.2.3").CombinedOutput()
	require.NoError(t, err, "%s", output)
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join(prefix, path))
		require.NoError(t, err)
		return string(text)
	}
	installed := filepath.Join(prefix, "bin", "simdesk")
	assert.Contains(t, read("lib/systemd/system/simdesk.service"), "ExecStart="+installed+" serve")
	licences := read("share/doc/simdesk/THIRD-PARTY-LICENSES.txt")
	assert.Contains(t, licences, "== htmx.org@4")
	assert.Contains(t, licences, "== github.com/riverqueue/river@")

	version := program.Env{}.StartOther(t, installed, "--version")
	require.Zero(t, version.Wait())
	assert.Equal(t, "simdesk 1.2.3\n", version.Output())
	demo := program.Env{}.StartOther(t, installed, "demo", "--data", dir, "--cards=0", program.AnyPort, frozen).AsDemo(dir)
	runOut(demo.API)
	demo.GoTo("2026-04-01T00:00:00+08:00")
	assert.Equal(t, []string{"false", "1", "1"}, atCarrier(demo.API))
}
