package apptest

import (
	"time"

	"github.com/stretchr/testify/require"

	"simdesk/app/sandbox/simulator"
)

// Misbehave sets the faults of the carrier of the account "mobile".
func (w *World) Misbehave(faults simulator.Faults) {
	w.T.Helper()
	require.NoError(w.T, w.Carrier.SetFaults(w.Ctx, "onelink", faults))
}

// TripBrake has a unit error take n cards from 10 MB to 10,240 MB of a package
// of 1,000. The first is read and stopped before the rest trip the brake.
func (w *World) TripBrake(n int) (iccids []string) {
	w.T.Helper()
	w.Exec("update settings set brake_trips = ?", n)
	w.Sell(Months("UNIT", 1, 1000))
	iccids = w.AddCards("mobile", n)
	w.OrderForAll(iccids, "UNIT")
	for _, iccid := range iccids {
		w.Use(iccid, 10)
	}
	w.Wait(time.Hour)
	w.Misbehave(simulator.Faults{UnitError: true})
	w.Read(iccids[0], 10)
	w.Wait(time.Hour)
	return iccids
}
