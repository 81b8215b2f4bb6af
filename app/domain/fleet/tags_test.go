package fleet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
)

func TestTagsAreBoundedAndLoggedOnce(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	full, other := w.Card(w.AddCard()).ID, w.Card(w.AddCard()).ID
	add := func(typed string) error {
		return fleet.AddTags(w.Ctx, w.DB, customer.Everyone, apptest.Staff, full, typed)
	}

	require.NoError(t, add("vip， 华南、vip;"))
	require.NoError(t, add("vip"))
	assert.Len(t, w.Entries(oplog.Tagged), 2)
	apptest.Refused(t, add(" , "), "error.required")
	apptest.Refused(t, add(strings.Repeat("长", fleet.MaxTagLength+1)), "error.too_long")
	for i := range fleet.MaxTags - 3 {
		require.NoError(t, add(fmt.Sprint("tag ", i)))
	}
	apptest.Refused(t, add("one, two"), "error.tags_full")
	require.NoError(t, add("last"))

	require.NoError(t, w.DB.Tx(w.Ctx, func(tx bun.Tx) error {
		tags := []*fleet.Tag{fleet.NewTag(customer.Everyone, full, "new"), fleet.NewTag(customer.Everyone, other, "new"), fleet.NewTag(customer.Everyone, other, "new")}
		refused, err := fleet.AddTagsIn(w.Ctx, tx, apptest.Staff, w.Clock.Now(), tags)
		assert.Equal(t, tags[:1], refused)
		return err
	}))
	for range 2 {
		require.NoError(t, fleet.RemoveTag(w.Ctx, w.DB, customer.Everyone, apptest.Staff, full, "vip"))
	}
	assert.Len(t, w.Entries(oplog.Untagged), 1)
	tags, err := fleet.TagsOf(w.Ctx, w.DB, customer.Everyone, full, other)
	require.NoError(t, err)
	assert.Len(t, tags[full], fleet.MaxTags-1)
	assert.Equal(t, []string{"new"}, tags[other])
}

func TestNotes(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	id := w.Card(w.AddCard()).ID
	apptest.Refused(t, fleet.AddNote(w.Ctx, w.DB, apptest.Staff, id, " \n"), "error.required")
	apptest.Refused(t, fleet.AddNote(w.Ctx, w.DB, apptest.Staff, id, strings.Repeat("x", oplog.MaxNote+1)), "error.too_long")
	require.NoError(t, fleet.AddNote(w.Ctx, w.DB, apptest.Staff, id, "called\r\ntwice"))
	assert.Equal(t, "called\ntwice", w.Entries(oplog.Noted)[0].Note)
}
