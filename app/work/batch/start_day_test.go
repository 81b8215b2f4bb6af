package batch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/subscription"
	"simdesk/app/work/batch"
)

func orderOn(day, code string, iccids ...string) batch.Request {
	return batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: code, StartOn: day}, ICCIDs: iccids}
}

func TestBatchOrdersForADay(t *testing.T) {
	w := newWorld(t)
	w.Sell(apptest.AddOn("extra", 10))
	cards := w.AddCards("mobile", 2)
	w.AddDevice("D1", cards[1])
	for key, request := range map[string]batch.Request{
		"error.start_on_past":   orderOn("2026-01-01", "month", cards[0]),
		"error.start_on_format": orderOn("1 April", "month", cards[0]),
		"error.not_for_addon":   orderOn("2026-04-01", "extra", cards[0]),
	} {
		_, err := w.try(request)
		apptest.Refused(t, err, key)
	}

	ofCard := orderOn("2026-04-01", "month", cards[0])
	ofCard.Key = "k"
	w.run(ofCard)
	ofDevice := orderOn("2026-04-01", "month")
	ofDevice.DeviceNos = []string{"D1"}
	w.run(ofDevice)
	for _, card := range cards {
		assert.Equal(t, []subscription.Status{subscription.Pending}, w.Statuses(card))
		assert.Equal(t, apptest.Time("2026-04-01"), w.Packages(card)[0].NotBefore)
	}
	ofCard.StartOn = "2026-05-01"
	_, err := w.try(ofCard)
	apptest.Refused(t, err, "error.batch_key_reused")
}

func TestRetryAfterItsDayOrdersForToday(t *testing.T) {
	w := newWorld(t)
	w.Sell(apptest.Costing(apptest.Days("a", 30, 100), 1000))
	acme, cards := w.AddPrepaid("Acme", 1000, 2)
	first := w.run(orderOn("2026-04-01", "a", cards...))
	w.GoTo("2026-04-02 09:00")
	w.Pay(acme, 1000)
	retry, err := w.Batches.Retry(w.Ctx, apptest.Staff, first.ID)
	require.NoError(t, err)
	assert.Equal(t, batch.Tally{Succeeded: 1}, w.settled(retry).Tally)
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(cards[1]))
}
