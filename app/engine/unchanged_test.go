package engine_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

// readLocked has the readings that are due taken while another transaction has every holder, which only the short path can do.
func readLocked(w *apptest.World) {
	w.T.Helper()
	tx, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(w.T, err)
	_, err = tx.ExecContext(w.Ctx, "select from holders for no key update")
	require.NoError(w.T, err)
	readDue(w)
	require.NoError(w.T, tx.Rollback())
}

// readDue takes one batch of routine readings, with no sweep before it.
func readDue(w *apptest.World) {
	w.T.Helper()
	w.Poller.AccountWork = nil // The day-end sweep and the groups would take this step.
	w.Exec("update calls set due_at = due_at + interval '10 days' where kind <> ?", schedule.Usage)
	_, err := w.Step(w.Ctx, job.Calls{AccountID: 1})
	require.NoError(w.T, err)
}

func readingsAsText(w *apptest.World) (rows []string) {
	w.T.Helper()
	require.NoError(w.T, w.DB.NewRaw(`select (to_jsonb(meters) - 'leapt_at')::text || to_jsonb(calls)::text
		from meters join calls using (card_id) where kind = ? order by card_id`, schedule.Usage).Scan(w.Ctx, &rows))
	return rows
}

func TestAnUnchangedCounterNeedsNoLockAndEndsAsOnTheLongPath(t *testing.T) {
	t.Parallel()
	// An idle card, one near its limit, one with an add-on, a stopped one, and one with no package.
	begin := func() *apptest.World {
		w := apptest.New(t, "2026-03-10")
		w.Sell(apptest.Months("month", 1, 100), apptest.AddOn("extra", 50))
		cards := w.AddCards("mobile", 5)
		w.OrderForAll(cards[:4], "month")
		w.Order(cards[2], "extra")
		w.Wait(10 * time.Minute)
		for i, mb := range []float64{0, 90, 30, 100} {
			w.Read(cards[i], mb)
		}
		w.Clock.Set(apptest.Time("2026-03-10 02:00"))
		w.Exec("update calls set class = ?, failures = 2, last_error = 'timeout' where kind = ?", schedule.Routine, schedule.Usage)
		return w
	}
	short := begin()
	readLocked(short)
	assert.EqualValues(t, 5, short.Number("select count(*) from meters where marked_at = ?", short.Clock.Now()))

	long := begin()
	long.Exec("insert into memberships (card_id, left_at) select id, '2020-01-01' from cards")
	readDue(long)
	assert.Equal(t, readingsAsText(long), readingsAsText(short))
}

func TestAnUnchangedCounterStillDoesADueHandOverFirst(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Days("day", 1, 100))
	card := w.AddCard()
	w.Order(card, "day", "day")
	w.Read(card, 10)
	w.Clock.Set(apptest.Time("2026-03-11 00:30"))
	readDue(w)
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
}

func TestAnUnchangedCounterStillClosesItsCycle(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-31")
	w.Sell(apptest.Days("long", 90, 100))
	card := w.AddCard()
	w.Order(card, "long")
	w.Read(card, 10)
	w.Clock.Set(apptest.Time("2026-04-01 00:30"))
	readDue(w)
	assert.EqualValues(t, 10<<20, w.Number("select charged_bytes from cycle_totals"))
}

func TestUnchangedCountersBearWitness(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	cards := w.AddCards("mobile", 3)
	w.OrderForAll(cards, "month")
	for _, card := range cards {
		w.Read(card, 2)
	}
	w.Exec("update brakes set sound_at = null, sound_run = 0; update calls set class = ? where kind = ?", schedule.Routine, schedule.Usage)
	w.Clock.Set(apptest.Time("2026-03-10 02:00"))
	readLocked(w)
	assert.EqualValues(t, 1, w.Number("select count(sound_at) from brakes"))
}

// meanwhile runs something while the carrier is being asked for counters.
type meanwhile struct {
	poll.Gateways
	run func()
}

type interruptedGateway struct {
	carrier.Gateway
	run func()
}

func (m meanwhile) Gateway(account *carrieraccount.Account) (carrier.Gateway, error) {
	gateway, err := m.Gateways.Gateway(account)
	return interruptedGateway{gateway, m.run}, err
}

func (g interruptedGateway) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	defer g.run()
	return g.Gateway.Counters(ctx, cards)
}

func TestAnUnchangedCounterKeepsAReadingThatAnOrderAskedForMeanwhile(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	card := w.AddCard()
	w.Clock.Set(apptest.Time("2026-03-10 02:00"))
	ordered := apptest.Time("2026-03-10 02:01")
	w.Poller.Gateways = meanwhile{Gateways: w.Accounts, run: func() {
		w.Clock.Set(ordered)
		_, err := w.Engine.OnCards(w.Ctx, apptest.Staff, []int64{w.Card(card).ID}, func(c *engine.Change, cards []*fleet.Card) error {
			return engine.OrderPackage("month")(c, cards[0])
		})
		assert.NoError(t, err)
	}}
	readDue(w)
	assert.EqualValues(t, 1, w.Number("select count(*) from meters where read_at = ?", apptest.Time("2026-03-10 02:00")))
	assert.EqualValues(t, 1, w.Number("select count(*) from calls where kind = ? and due_at = ? and why = ?", schedule.Usage, ordered, schedule.NewPeriod))
}

func TestTheSweepTakesHoldersWithAHeldCardFirst(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("year", 12, 100))
	cards := w.AddCards("mobile", 3)
	w.AddDevice("gate", cards[2])
	w.Order(cards[0], "year")
	w.Order(cards[1], "year")
	w.Order("gate", "year")
	w.Read(cards[1], 100)
	w.Read(cards[2], 100)

	w.Clock.Set(apptest.Time("2026-04-01"))
	_, err := w.Engine.Sweep(w.Ctx)
	require.NoError(t, err)
	assert.Len(t, w.Entries(oplog.HoldLifted), 2)
	assert.EqualValues(t, 2, w.Number("select count(*) from calls where class = ?", schedule.ResumeAutomatic))
	assert.Equal(t, w.Card(cards[0]).ID, w.Number("select id from holders where due_at <= ?", w.Clock.Now()))

	w.Settle()
	assert.Zero(t, w.Number("select count(*) from holders where has_held_card or due_at <= ?", w.Clock.Now()))
}
