package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/work/batch"
	"simdesk/app/work/importer"
)

func TestACardAddedAfterThePreviewIsNeitherOverwrittenNorNew(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	made := w.preview(importer.Cards, text("iccid,customer\n$A,mine\n$B,same\n$C,mine\n"))
	w.load(importer.Cards, "iccid,customer\n$A,theirs\n$B,same\n")
	done := w.confirm(made)

	assert.Equal(t, "theirs", w.Card(cardA).Customer)
	assert.Equal(t, importer.Summary{New: 1, Unchanged: 1, Bad: 1, Customers: 1}, done.Summary)
	assert.Equal(t, batch.Tally{Succeeded: 2, Failed: 1}, done.Batch.Tally)
	assert.Equal(t, []string{"2 iccid added_since_preview"}, w.listed(done, importer.BadRows))
	assert.Equal(t, []string{"4 []"}, w.listed(done, importer.Sample))
}

func TestAnEditAfterThePreviewIsNotOverwritten(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.load(importer.Cards, "iccid,customer\n$A,old\n$B,old\n")
	made := w.preview(importer.Cards, text("iccid,customer,tags\n$A,mine,\n$B,mine,north\n"))
	w.load(importer.Cards, "iccid,customer,tags\n$A,theirs,\n$B,,south\n")

	assert.Equal(t, []string{"2 customer changed_since_preview"}, w.listed(w.confirm(made), importer.BadRows))
	assert.Equal(t, []string{"theirs", "mine"}, []string{w.Card(cardA).Customer, w.Card(cardB).Customer})
}
