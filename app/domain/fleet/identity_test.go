package fleet_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
)

func TestICCIDAsPeopleWriteIt(t *testing.T) {
	for typed, want := range map[string]string{
		"8986 04b7 1922 7100 0456":       "898604B7192271000456",
		"８９８６０６２５０００００００００９９９":           "89860625000000000999",
		"\u200b8986-1125-0000-0000-077f": "8986112500000000077",
		"898604A719227100045F":           "898604A719227100045F",
		"898611250000000007F":            "898611250000000007F",
	} {
		iccid, err := fleet.ParseICCID(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, iccid)
	}
	for typed, key := range map[string]string{
		"":                      "error.required",
		"898604000000000001":    "error.bad_iccid",
		"898604000000000000001": "error.bad_iccid",
		"8986040000000000000ı":  "error.bad_iccid",
		"8.98604E+19":           "error.rounded_by_excel",
	} {
		_, err := fleet.ParseICCID(typed)
		assert.Equal(t, "iccid", apptest.Refused(t, err, key).Field)
	}
}

func FuzzParseICCID(f *testing.F) {
	f.Add("8986 1125 0000 0000 077f")
	f.Add("８９８６０６２５０００００００００９９９")
	f.Fuzz(func(t *testing.T, typed string) {
		iccid, err := fleet.ParseICCID(typed)
		if err != nil {
			return
		}
		require.Regexp(t, `^[0-9A-Z]{19,20}$`, iccid)
		again, err := fleet.ParseICCID(iccid)
		require.NoError(t, err)
		require.Equal(t, iccid, again)
	})
}

func TestAddingACardStopsNothingAndAsksTheCarrierAtOnce(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	draft := fleet.Draft{ICCID: w.NextICCID(), Account: "mobile"}
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, draft)
	require.NoError(t, err)
	w.Settle()

	card := w.Card(draft.ICCID)
	assert.Empty(t, card.Holds.List())
	assert.Equal(t, []time.Time{w.Clock.Now(), w.Clock.Now(), w.Clock.Now()}, []time.Time{card.Meter.ReadAt, card.NetworkChangedAt, card.VerifiedAt})
	_, err = fleet.AddCard(w.Ctx, w.DB, apptest.Staff, draft)
	apptest.Refused(t, err, "error.card_exists")
}

func TestCarrierThatAddressesByMSISDNNeedsOneOfItsOwnForEachCard(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("telecom", "telecom")
	add := func(msisdn string) error {
		_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: w.NextICCID(), Account: "telecom", MSISDN: msisdn})
		return err
	}

	apptest.Refused(t, add(""), "error.msisdn_needed")
	require.NoError(t, add("141 0000 0001"))
	apptest.Refused(t, add("14100000001"), "error.msisdn_taken")
}
