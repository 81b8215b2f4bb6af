package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/work/importer"
)

func TestASaleIsNotImportedUnderTermsThatItsPreviewDidNotShow(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	cards := w.AddCards("mobile", 2)
	made := w.preview(importer.Packages, text("iccid,package_code,created_at,used_mb\n"+cards[0]+",M,2026-03-02,500\n"+cards[1]+",Y,2026-03-02,500\n"))
	require.NoError(t, catalog.Edit(w.Ctx, w.DB, apptest.Staff, apptest.Months("M", 1, 100)))

	done := w.confirm(made)
	assert.Equal(t, []string{"2 package_code package_edited_since_preview"}, w.listed(done, importer.BadRows))
	assert.Empty(t, w.Packages(cards[0]))
	assert.Len(t, w.Packages(cards[1]), 1)
}
