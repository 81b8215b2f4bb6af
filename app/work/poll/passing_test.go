package poll_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

func startOn(t *testing.T, adapter string, cards int) (*apptest.World, []string) {
	t.Helper()
	w, _ := start(t, 0)
	w.AddAccount(adapter, adapter)
	return w, w.AddCards(adapter, cards)
}

func TestUnicomPaysOneCallForUsageStatusAndRealName(t *testing.T) {
	w, _ := startOn(t, "unicom", 0)
	for i := range 50 {
		w.AtCarrier(nthICCID(i+1), simulator.Edit{RealName: new(i%2 == 0)})
	}
	cards := w.AddCards("unicom", 50)
	require.Equal(t, 50, inState(w, hold.Running))
	require.EqualValues(t, 25, w.Number("select count(*) from cards where verified_at is not null"))
	w.AtCarrier(cards[0], simulator.Edit{Stopped: new(true)})
	w.Wait(7 * time.Hour)
	require.Equal(t, hold.FoundStopped, w.Card(cards[0]).State)
	for range 4 {
		w.Wait(7 * time.Hour)
	}

	assert.Equal(t, 6, w.Carrier.Peaks("unicom")[simulator.KindAll].Calls)
}

func TestRegistrationThatComesWithAReadingStartsThePackage(t *testing.T) {
	w, _ := startOn(t, "unicom", 0)
	w.AtCarrier(nthICCID(1), simulator.Edit{RealName: new(false)})
	card := w.AddCards("unicom", 1)[0]
	orderNeedingRealName(w, card)
	w.Settle()
	w.AtCarrier(card, simulator.Edit{RealName: new(true)})
	w.Read(card, 1)

	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
}

func TestStatusThatComesWithAReadingDoesNotUndoACommandUnderWay(t *testing.T) {
	w, cards := startOn(t, "unicom", 1)
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, cards[0], engine.Stop("stolen")))
	w.Exec("update cards set sent = 'stop', progress = 'sending', stop_owner = 'us', sent_at = ?; delete from calls where kind = 'command'", w.Clock.Now())
	w.Wait(time.Hour)

	require.Equal(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
	assert.Equal(t, hold.Sending, w.Card(cards[0]).Progress)
}

func TestTelecomsStatusesGoInBatchesAndOnlyNewsCostsACall(t *testing.T) {
	w, cards := startOn(t, "telecom", 30)
	w.AtCarrier(cards[0], simulator.Edit{Stopped: new(true)})
	w.AtCarrier(cards[1], simulator.Edit{Unlisted: new(true)})
	w.Carrier.ResetPeaks()
	w.Wait(24 * time.Hour)

	made := w.Carrier.Peaks("telecom")
	assert.Equal(t, 1, made[simulator.KindStatusBatch].Calls)
	assert.Equal(t, 2, made[simulator.KindStatus].Calls+made[simulator.KindDetails].Calls)
	assert.Equal(t, hold.FoundStopped, w.Card(cards[0]).State)
	assert.Zero(t, w.Number("select count(*) from calls where failures > 0"))
}

// nthICCID is the one that a world gives its nth card.
func nthICCID(n int) string { return fmt.Sprintf("898604%014d", n) }
