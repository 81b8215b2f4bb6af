package poll_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/schedule"
)

// slotsOfNextBatch is how many slots the next batch of the account "mobile" gets.
func slotsOfNextBatch(w *apptest.World) (slots int64) {
	w.Poller.Gateways = meanwhile{w.Accounts, func() { slots = w.Number("select slots from call_leases where account_id = 1") }}
	step(w)
	return slots
}

func TestBusyAccountGetsEverySlotThatNoOtherWants(t *testing.T) {
	w, _ := start(t, 40)
	w.AddAccount("unicom", "unicom")
	w.AddAccount("telecom", "telecom")
	w.Clock.Set(apptest.Time("2026-03-10 10:30"))
	w.AddCards("telecom", 1)
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	assert.EqualValues(t, 30, slotsOfNextBatch(w))

	w.Clock.Set(apptest.Time("2026-03-10 12:00"))
	assert.EqualValues(t, 15, slotsOfNextBatch(w), "another has a backlog")
}

func TestAnothersCallsThatHangLeaveAnAccountItsPart(t *testing.T) {
	w, _ := start(t, 2)
	other := w.AddAccount("telecom", "telecom")
	w.Settle()
	w.Exec(`insert into call_leases (account_id, kind, class, slots, calls, card_ids, expires_at)
		values (?, 'usage', ?, 30, 30, '{}', clock_timestamp() + interval '1 hour')`, other.ID, schedule.Routine)
	w.Clock.Set(w.Clock.Now().Add(time.Hour))
	w.Exec("update call_leases set taken_at = clock_timestamp() + interval '1 hour'")
	assert.Zero(t, slotsOfNextBatch(w))

	w.Exec("update call_leases set taken_at = clock_timestamp() - interval '5 seconds'")
	assert.EqualValues(t, 2, slotsOfNextBatch(w))
}
