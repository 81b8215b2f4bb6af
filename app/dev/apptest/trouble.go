package apptest

import (
	"time"

	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/schedule"
)

// Misbehave sets the faults of the carrier of the account "mobile".
func (w *World) Misbehave(faults simulator.Faults) {
	w.T.Helper()
	require.NoError(w.T, w.Carrier.SetFaults(w.Ctx, "onelink", faults))
}

// TripBrake has false figures, too small to be suspect, take n cards from 10 MB to 2,560 MB
// of a package of 1,000. The first is read and stopped before the rest trip the brake.
func (w *World) TripBrake(n int) (iccids []string) {
	w.T.Helper()
	w.Exec("update settings set brake_trips = ?", n)
	iccids = w.addCardsAt10MB(n)
	for _, iccid := range iccids {
		w.Use(iccid, 2560)
	}
	w.Check(iccids[0], schedule.Usage)
	w.Wait(time.Hour)
	return iccids
}

// PutInDoubt has a unit error report n cards at 10,240 MB, where they have used 10 of 1,000.
func (w *World) PutInDoubt(n int) (iccids []string) {
	w.T.Helper()
	iccids = w.addCardsAt10MB(n)
	w.Misbehave(simulator.Faults{UnitError: true})
	w.Wait(time.Hour)
	return iccids
}

func (w *World) addCardsAt10MB(n int) (iccids []string) {
	w.T.Helper()
	w.Sell(Months("UNIT", 1, 1000))
	iccids = w.AddCards("mobile", n)
	w.OrderForAll(iccids, "UNIT")
	for _, iccid := range iccids {
		w.Use(iccid, 10)
	}
	w.Wait(time.Hour)
	return iccids
}
