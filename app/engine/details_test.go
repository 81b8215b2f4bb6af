package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
)

func TestEditingLogsEachChangeAndKeepsCardsAddressable(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("telecom", "telecom")
	c := w.AddCards("telecom", 2)
	number := w.Card(c[0]).MSISDN
	edit := func(d fleet.Details) error { return w.Engine.Do(w.Ctx, apptest.Staff, c[0], engine.EditCard(d)) }

	apptest.Refused(t, edit(fleet.Details{Customer: "Acme"}), "error.msisdn_needed")
	apptest.Refused(t, edit(fleet.Details{MSISDN: w.Card(c[1]).MSISDN}), "error.msisdn_taken")
	apptest.Refused(t, edit(fleet.Details{MSISDN: number, IMEI: "12"}), "error.bad_imei")
	require.NoError(t, edit(fleet.Details{MSISDN: number, IMEI: "4901 5420 3237 518", Customer: " Acme "}))
	assert.Equal(t, "490154203237518", w.Card(c[0]).IMEI)
	require.NoError(t, edit(fleet.Details{MSISDN: number, Customer: "Acme"}))
	assert.EqualValues(t, 2, w.Number("select count(*) from cards where imei is null"))
	w.AddDevice("D-1", c[1])
	require.NoError(t, w.Engine.EditDevice(w.Ctx, apptest.Staff, "D-1", "Beta"))
	assert.Equal(t, "Beta", w.Card(c[1]).Holder.Device.Customer)

	var logged []string
	for _, e := range w.Entries(oplog.Edited) {
		logged = append(logged, fmt.Sprintf("%s: %s>%s", e.Reason, e.Note, e.Target))
	}
	assert.Equal(t, []string{"imei: >490154203237518", "customer: >Acme", "imei: 490154203237518>", "customer: >Beta"}, logged)
}
