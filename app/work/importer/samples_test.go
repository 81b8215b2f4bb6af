package importer_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/work/importer"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	contents, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "samples", name))
	require.NoError(t, err)
	return string(contents)
}

// The expected figures are those that docs/moving-in.md tells its reader to look for.
func TestTheManualsSamplesImportAsItSays(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"en", "zh"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w := world{apptest.New(t, "2026-03-10 10:00")}
			w.AddAccount("unicom", "unicom")
			w.AddAccount("telecom", "telecom")
			w.Sell(apptest.Months("month-1g", 1, 1024), apptest.AddOn("extra-500m", 500))

			cards := w.load(importer.Cards, sample(t, "cards."+language+".csv"))
			assert.Equal(t, importer.Summary{New: 7, Devices: 1, Customers: 2}, cards.Summary)
			assert.Empty(t, cards.Ignored)

			packages := w.load(importer.Packages, sample(t, "packages."+language+".csv"))
			assert.Equal(t, importer.Summary{New: 7, Quota: 1, QuotaCards: 1, Ended: 1}, packages.Summary)
			assert.Empty(t, packages.Ignored)
			assert.NotEmpty(t, w.Card("89860400000000001002").Holds.List(), "it is over its limit")
			assert.Empty(t, w.Card("89860400000000001003").Holds.List(), "its add-on has room")
		})
	}
}
