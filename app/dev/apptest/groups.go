package apptest

import (
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/volume"
)

// Group puts cards, known or not, into a group at the carrier of the account "mobile", and has the groups read again.
func (w *World) Group(id, name string, allowanceMB int64, iccids ...string) {
	w.T.Helper()
	require.NoError(w.T, w.Carrier.SetGroup(w.Ctx, simulator.Group{ID: id, Name: name, AllowanceBytes: allowanceMB * volume.MB}))
	for _, iccid := range iccids {
		w.AtCarrier(iccid, simulator.Edit{Group: &id})
	}
	account, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(w.T, err)
	require.NoError(w.T, cardgroup.Refresh(w.Ctx, w.DB, Staff, account))
	w.Settle()
}
