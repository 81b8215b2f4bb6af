package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/work/importer"
)

func TestAKeptUploadIsReadWholeOnceOrDropped(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	note := strings.Repeat("x", 200_000)
	large := text("iccid,customer,note\n" + strings.Repeat("bad,,"+note+"\n", 11) + "$A,\xce\xef\xc1\xaa,\n")
	upload := importer.Upload{Kind: importer.Cards, Name: "fleet.csv", File: large, Account: "mobile"}
	kept, err := w.Imports.Keep(w.Ctx, upload)
	require.NoError(t, err)
	made, err := w.Imports.PreviewKept(w.Ctx, apptest.Staff, kept)
	require.NoError(t, err)
	assert.Equal(t, importer.Summary{New: 1, Bad: 11, Customers: 1}, w.confirm(made).Summary)
	assert.Equal(t, "物联", w.Card(cardA).Customer)
	_, err = w.Imports.PreviewKept(w.Ctx, apptest.Staff, kept)
	apptest.Refused(t, err, "error.upload_not_kept")

	_, err = w.Imports.Keep(w.Ctx, upload)
	require.NoError(t, err)
	w.Wait(importer.PreviewLife)
	assert.Zero(t, w.Number("select count(*) from kept_upload_chunks"))
}
