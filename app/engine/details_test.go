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
	assert.Equal(t, []string{"customer: >Acme", "imei: >490154203237518", "imei: 490154203237518>", "customer: >Beta", "customer: >Beta"}, logged)
}

func TestAnotherNumberIsAnotherCounterWhereTheCarrierKnowsCardsByNumber(t *testing.T) {
	w, card := startOn(t, "telecom")
	w.Order(card, "M1000")
	w.Read(card, 100)

	w.Use(card, 1500) // What the other number has used.
	w.Do(card, engine.EditCard(fleet.Details{MSISDN: "14499999999"}))
	w.Read(card, 1500, 1520)

	assert.Equal(t, []float64{120}, w.UsedMB(card))
	assert.Zero(t, w.Simulated(card).StopCalls)
	requireSound(w)
}

func TestEditThatLeavesTheCarriersAddressKeepsTheMark(t *testing.T) {
	for adapter, edit := range map[string]func(*fleet.Details){
		"telecom": func(d *fleet.Details) { d.Customer = "Acme" },
		"unicom":  func(d *fleet.Details) { d.MSISDN = "14499999999" },
	} {
		t.Run(adapter, func(t *testing.T) {
			w, card := startOn(t, adapter)
			w.Order(card, "M1000")
			w.Read(card, 100)

			w.Use(card, 300)
			w.Do(card, engine.ReviseCard(edit))
			w.Read(card, 300)
			assert.Equal(t, []float64{300}, w.UsedMB(card))
		})
	}
}
