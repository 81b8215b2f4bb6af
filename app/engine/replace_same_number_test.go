package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
	"simdesk/app/work/verify"
)

func replaceUnder(w *apptest.World, number, old, spare string) error {
	return w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: old, New: fleet.Draft{ICCID: spare, MSISDN: number}, Reason: "lost"})
}

func requireSound(w *apptest.World) {
	w.T.Helper()
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { w.T.Error(f) })
	require.NoError(w.T, err)
}

func TestTelecomSIMIsReplacedUnderItsOwnNumber(t *testing.T) {
	for name, spareOf := range map[string]func(*apptest.World) string{
		"an unknown SIM": (*apptest.World).NextICCID,
		"one from stock": func(w *apptest.World) string { return w.AddCards("telecom", 1)[0] },
	} {
		t.Run(name, func(t *testing.T) {
			w, old := startOn(t, "telecom")
			number, spare := w.Card(old).MSISDN, spareOf(w)
			w.Order(old, "M1000")
			w.Read(old, 600)
			w.Use(old, 610)
			w.Clock.Set(apptest.Time("2026-03-10 10:10"))
			require.NoError(t, replaceUnder(w, number, old, spare))
			assert.Zero(t, w.Number("select count(*) from calls where card_id = ?", w.Card(old).ID))
			w.Settle()
			assert.Equal(t, []float64{610}, w.UsedMB(spare))

			w.Use(spare, 700)
			w.Wait(48 * time.Hour)
			assert.Equal(t, []float64{700}, w.UsedMB(spare))
			assert.Equal(t, number, w.Card(spare).MSISDN)
			assert.Equal(t, hold.Running, w.Card(spare).State)
			assert.Equal(t, hold.Retired, w.Card(old).State)
			assert.Zero(t, w.Simulated(spare).StopCalls+w.Simulated(old).StopCalls)
			requireSound(w)
		})
	}
}

func TestStopOfALostSIMEndsWhenItsNumberPassesOn(t *testing.T) {
	w, old := startOn(t, "telecom")
	w.Order(old, "M1000")
	w.Do(old, engine.Stop("lost"))
	w.Exec("update accounts set enforcing = false")
	spare := w.NextICCID()
	require.NoError(t, replaceUnder(w, w.Card(old).MSISDN, old, spare))
	w.Settle()

	assert.Equal(t, 1, w.Simulated(spare).ResumeCalls)
	assert.Equal(t, hold.Running, w.Card(spare).State)
	requireSound(w)
}

func TestQuotaStopPassesOnWithTheNumberAndEndsWithATopUp(t *testing.T) {
	w, old := startOn(t, "telecom")
	w.Order(old, "M1000")
	w.Read(old, 1200)
	spare := w.NextICCID()
	require.NoError(t, replaceUnder(w, w.Card(old).MSISDN, old, spare))
	w.Settle()
	require.Equal(t, hold.Stopped, w.Card(spare).State)

	w.Order(spare, "A500")
	assert.Equal(t, hold.Running, w.Card(spare).State)
	assert.Equal(t, []float64{1200, 0}, w.UsedMB(spare))
	requireSound(w)
}

// afterClaim runs something once, between a batch's claim and its calls.
type afterClaim struct {
	poll.Gateways
	happen *func()
}

func (a afterClaim) Gateway(on *carrieraccount.Account) (carrier.Gateway, error) {
	if happen := *a.happen; happen != nil {
		*a.happen = nil
		happen()
	}
	return a.Gateways.Gateway(on)
}

func TestReadingUnderWayAsTheNumberPassesOnIsChargedOnce(t *testing.T) {
	w, old := startOn(t, "telecom")
	w.Order(old, "M1000")
	w.Read(old, 100)
	w.Use(old, 600)
	spare := w.NextICCID()
	w.Poller.Gateways = afterClaim{w.Accounts, new(func() { require.NoError(t, replaceUnder(w, w.Card(old).MSISDN, old, spare)) })}
	w.Clock.Set(apptest.Time("2026-03-10 10:10"))
	w.Check(old, schedule.Usage)

	assert.Equal(t, []float64{600}, w.UsedMB(spare))
	assert.Zero(t, w.Number("select count(*) from calls where card_id = ?", w.Card(old).ID))
}

func TestNewSIMTakesOnlyTheOldOnesNumberAndOnlyOnItsAccount(t *testing.T) {
	w, old := startOn(t, "telecom")
	third := w.AddCards("telecom", 1)[0]

	apptest.Refused(t, replaceUnder(w, w.Card(third).MSISDN, old, w.NextICCID()), "error.msisdn_taken")
	apptest.Refused(t, replaceUnder(w, "", old, w.NextICCID()), "error.msisdn_needed")
	apptest.Refused(t, replaceUnder(w, w.Card(old).MSISDN, old, w.AddCard()), "error.number_stays_on_account")
}
