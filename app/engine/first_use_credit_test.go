package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
)

func TestCreditOfAllTheFirstTrafficMakesThePackageWaitAgain(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Read(w.card, 0.25, 40)
	w.requireRunning("2026-04-08", 39)

	w.GoTo("2026-03-12 09:00")
	w.Read(w.card, 0.5, 0.5, 0.5)
	w.requireWaiting(0.5)
	assert.Equal(t, apptest.Time("2026-06-08"), w.first().StartsBy)
	assert.Len(t, w.Entries(oplog.FirstUseUndone), 1)

	w.GoTo("2026-03-15 09:00")
	w.Read(w.card, 45) // The first figure was right after all.
	w.requireRunning("2026-04-13", 44)
}

func TestCreditThatLeavesSomeUsageOrAnAddOnLeavesThePackageRunning(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Read(w.card, 40, 3, 3, 3)
	w.requireRunning("2026-04-08", 2)

	w.Order(w.card, "EXTRA")
	w.Read(w.card, 0.5, 0.5, 0.5)
	w.requireRunning("2026-04-08", 0)
}

func TestCreditThatIsUndoneAfterACancellationIsNobodys(t *testing.T) {
	w := newBoxed(t)
	id := w.Order(w.card, "BOX")
	w.Read(w.card, 40, 1, 1, 1)
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, id))
	w.Read(w.card, 40)
	assert.Equal(t, []float64{0}, w.UsedMB(w.card))
	w.requireConsistent()
}

// newBoxedWithWitnesses has the card waiting, beside five that have used 10 MB.
func newBoxedWithWitnesses(t *testing.T) (boxed, []string) {
	w := newBoxed(t)
	witnesses := w.AddCards("mobile", 5)
	w.OrderForAll(witnesses, "PLAIN")
	w.Order(w.card, "BOX")
	for _, card := range witnesses {
		w.Read(card, 10)
	}
	return w, witnesses
}

func TestWrongUnitStartsNoPackage(t *testing.T) {
	w, witnesses := newBoxedWithWitnesses(t)
	w.Read(w.card, 0.01)
	w.Wait(2 * time.Hour)

	for _, card := range witnesses {
		w.Use(card, 10*1024)
	}
	w.Read(w.card, 0.01*1024)
	require.NotEmpty(t, w.Entries(oplog.DoubtBegan))
	w.requireWaiting(0.01)
	assert.Empty(t, w.Entries(oplog.FirstUsed))
}

func TestDoubtUndoesAStartByARiseFromZero(t *testing.T) {
	w, witnesses := newBoxedWithWitnesses(t)
	w.Wait(2 * time.Hour)

	w.Read(w.card, 0.01*1024)
	require.True(t, w.first().Current())
	for _, card := range witnesses {
		w.Use(card, 10*1024)
	}
	w.Read(witnesses[0], 10*1024)
	w.requireWaiting(0)
}

func TestSoundWitnessesLetALeapStartThePackage(t *testing.T) {
	w, _ := newBoxedWithWitnesses(t)
	w.Read(w.card, 0.01)
	w.Wait(2 * time.Hour)

	w.Read(w.card, 21)
	assert.Len(t, w.Entries(oplog.SetAside), 1)
	w.requireRunning("2026-04-08", 20)
}
