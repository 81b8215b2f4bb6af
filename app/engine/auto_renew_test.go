package engine_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

// renewing is a world with one card, whose package "month" ends with March and is renewed automatically.
type renewing struct {
	*apptest.World
	card string
}

func newRenewing(t *testing.T) renewing {
	t.Parallel()
	w := renewing{World: apptest.New(t, "2026-03-10")}
	w.Sell(apptest.Months("month", 1, 1000))
	w.card = w.addRenewing("month")
	return w
}

func (w renewing) addRenewing(code string) string {
	card := w.AddCard()
	w.Order(card, code)
	w.Do(card, engine.AutoRenew(true))
	return card
}

func (w renewing) offer(onSale bool) {
	require.NoError(w.T, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "month", onSale))
}

func (w renewing) expect(card string, want ...subscription.Status) {
	w.T.Helper()
	assert.Equal(w.T, want, w.Statuses(card), "at %s", w.Clock.Now())
}

func TestRenewalIsOrderedOnceThreeDaysAhead(t *testing.T) {
	w := newRenewing(t)
	w.GoTo("2026-03-29 01:59")
	w.expect(w.card, subscription.Active)

	w.Clock.Set(apptest.Time("2026-03-29 08:00"))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			_, err := w.Engine.RenewStep(w.Ctx)
			assert.NoError(t, err)
		})
	}
	workers.Wait()
	w.GoTo("2026-03-31 12:00")
	w.expect(w.card, subscription.Active, subscription.Pending)
	assert.Equal(t, oplog.System, w.Entries(oplog.Ordered)[1].Actor)

	w.GoTo("2026-04-01")
	w.expect(w.card, subscription.Expired, subscription.Active)
	w.GoTo("2026-04-28 08:00")
	w.expect(w.card, subscription.Expired, subscription.Active, subscription.Pending)
	assert.Empty(t, w.Entries(oplog.HoldSet))
}

func TestCancelledRenewalIsNotOrderedAgain(t *testing.T) {
	w := newRenewing(t)
	w.GoTo("2026-03-30")
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Packages(w.card)[1].ID))
	w.Do(w.card, engine.AutoRenew(false))
	w.Do(w.card, engine.AutoRenew(true))
	w.GoTo("2026-04-02 12:00")
	w.expect(w.card, subscription.Expired, subscription.Cancelled)
	assert.Empty(t, w.Alerts(alert.RenewalFailed))

	w.Order(w.card, "month")
	w.GoTo("2026-04-29")
	w.expect(w.card, subscription.Expired, subscription.Cancelled, subscription.Active, subscription.Pending)
}

func TestAutomaticRenewalPassesOverTheHoldersThatABatchSkips(t *testing.T) {
	w := newRenewing(t)
	w.Sell(apptest.Days("six", 6, 100), apptest.Days("seven", 7, 100))
	short := w.addRenewing("six")
	week := w.addRenewing("seven")
	stopped := w.addRenewing("month")
	retired := w.addRenewing("month")
	w.Do(stopped, engine.Stop("unpaid"))
	w.Do(retired, engine.Retire("lost"))
	queued := w.Order(w.card, "seven")

	w.GoTo("2026-03-15")
	w.expect(short, subscription.Active)
	w.expect(week, subscription.Active, subscription.Pending)
	w.GoTo("2026-03-30")
	w.expect(short, subscription.Expired)
	w.expect(stopped, subscription.Active)
	w.expect(retired, subscription.Active)
	w.expect(w.card, subscription.Active, subscription.Pending)
	assert.Empty(t, w.Alerts(alert.RenewalFailed))

	w.Do(stopped, engine.Resume("paid", time.Time{}))
	w.expect(stopped, subscription.Active, subscription.Pending)
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, queued))
	w.Settle()
	w.expect(w.card, subscription.Active, subscription.Cancelled, subscription.Pending)
}

func TestRenewalAfterDowntimeHandsOverWithNoStop(t *testing.T) {
	w := newRenewing(t)
	touched := w.addRenewing("month")
	w.Clock.Set(apptest.Time("2026-04-12 09:00"))

	check := func(e *engine.Engine) error { return e.Do(w.Ctx, apptest.Staff, touched, engine.CheckPackages) }
	previewed, err := w.Engine.Preview(check)
	require.NoError(t, err)
	assert.Empty(t, previewed.Packages, "the renewal is the clock's doing")
	assert.Zero(t, previewed.CostFen)
	require.NoError(t, check(w.Engine))
	w.Settle()

	for _, card := range []string{w.card, touched} {
		w.expect(card, subscription.Expired, subscription.Active)
		assert.Equal(t, apptest.Time("2026-04-01"), w.Packages(card)[1].StartsAt)
	}
	assert.Empty(t, w.Entries(oplog.HoldSet))
	assert.EqualValues(t, 2, w.Number("select count(*) from orders where created_by = ''"))
}

func TestFailedRenewalIsTriedDailyAtTheEndAndForAWeek(t *testing.T) {
	for restored, renewed := range map[string]string{
		"2026-03-29 12:00": "2026-03-30 02:00", "2026-03-31 12:00": "2026-04-01", "2026-04-07 23:00": "2026-04-08 02:00", "2026-04-08 12:00": "",
	} {
		t.Run(restored, func(t *testing.T) {
			w := newRenewing(t)
			w.offer(false)
			w.GoTo("2026-03-29 08:00")
			w.GoTo(restored)
			w.offer(true)
			require.Len(t, w.Alerts(alert.RenewalFailed), 1)
			assert.Equal(t, string(renewal.Withdrawn), w.Alerts(alert.RenewalFailed)[0].Topic)
			assert.Len(t, w.Entries(oplog.RenewalFailed), 1)
			if renewed == "" {
				w.GoTo("2026-04-10 12:00")
				w.expect(w.card, subscription.Expired)
				assert.Equal(t, hold.Stopped, w.Card(w.card).State)
				assert.Zero(t, w.Alerts(alert.RenewalFailed)[0].ResolvedAt, "it stays somebody's task")
				w.Do(w.card, engine.AutoRenew(false))
			} else {
				w.Clock.Set(apptest.Time(renewed).Add(-time.Second))
				w.Settle()
				require.Len(t, w.Packages(w.card), 1)
				w.GoTo(renewed)
				require.Len(t, w.Packages(w.card), 2)
				assert.Zero(t, w.Card(w.card).Holds)
			}
			assert.NotZero(t, w.Alerts(alert.RenewalFailed)[0].ResolvedAt)
		})
	}
}

func TestFailedRenewalEndsWithAnOrderOrAVoid(t *testing.T) {
	w := newRenewing(t)
	w.Sell(apptest.Months("other", 1, 1000))
	voided := w.addRenewing("month")
	w.offer(false)
	w.GoTo("2026-03-30")
	w.Order(w.card, "other")
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Packages(voided)[0].ID, "mistake"))
	w.offer(true)
	w.GoTo("2026-04-02 12:00")
	w.expect(w.card, subscription.Expired, subscription.Active)
	w.expect(voided, subscription.Cancelled)
	assert.Len(t, w.Alerts(alert.RenewalFailed), 2)
	assert.Zero(t, w.Number("select count(*) from alerts where kind = 'renewal_failed' and resolved_at is null"))
}

func TestAnErrorInOneRenewalHoldsUpNoOther(t *testing.T) {
	w := newRenewing(t)
	broken := w.addRenewing("month")
	w.Exec("alter table orders add constraint broken check (holder_id <> ?) not valid", w.Card(broken).ID)
	w.GoTo("2026-03-29 08:00")
	w.expect(w.card, subscription.Active, subscription.Pending)
	assert.Equal(t, renewal.Other, w.Card(broken).Holder.RenewalFailure)

	w.Exec("alter table orders drop constraint broken")
	w.GoTo("2026-03-30 08:00")
	w.expect(broken, subscription.Active, subscription.Pending)
}

func TestAutomaticRenewalFollowsThePackages(t *testing.T) {
	w := newRenewing(t)
	w.offer(false)
	w.GoTo("2026-03-29 08:00")
	spare := w.NextICCID()
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: w.card, New: fleet.Draft{ICCID: spare}, Reason: "broken"}))
	w.offer(true)
	w.GoTo("2026-03-30 08:00")
	w.expect(spare, subscription.Active, subscription.Pending)
	assert.False(t, w.Card(w.card).Holder.AutoRenew)
	assert.NotZero(t, w.Alerts(alert.RenewalFailed)[0].ResolvedAt)

	joining := w.AddCard()
	w.Do(joining, engine.AutoRenew(true))
	w.AddDevice("D1", joining)
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, joining, engine.AutoRenew(true)), "error.auto_renew_for_device")
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, joining))
	assert.False(t, w.Card(joining).Holder.AutoRenew, "its own switch went off as it joined")
}

func TestRenewalsGiveWayToTheMidnightRush(t *testing.T) {
	w := newRenewing(t)
	w.Clock.Set(apptest.Time("2026-03-30"))
	w.Exec("insert into holders (due_at) select ? from generate_series(0, ?)", w.Clock.Now(), engine.BatchSize)
	found, err := w.Engine.RenewStep(w.Ctx)
	require.NoError(t, err)
	assert.False(t, found)
	w.Settle()
	w.expect(w.card, subscription.Active, subscription.Pending)
}

func TestAPoolIsRenewedByTheFirstReadingAfterDowntime(t *testing.T) {
	w := newRenewing(t)
	members := w.AddCards("mobile", 2)
	w.AddPool("P1", members...)
	w.OrderForPool("P1", "month")
	require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Pool("P1").ID, true))
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, members[0], engine.AutoRenew(false)), "error.auto_renew_for_pool")

	w.Clock.Set(apptest.Time("2026-04-12 09:00"))
	w.Use(members[0], 5)
	for more := true; more; {
		var err error
		more, err = w.Poller.Step(w.Ctx, w.Card(members[0]).AccountID)
		require.NoError(t, err)
	}
	w.expect(members[0], subscription.Expired, subscription.Active)
	w.Settle()
	w.expect(members[1], subscription.Expired, subscription.Active)
	assert.Empty(t, w.Entries(oplog.HoldSet))
}

func TestShortMoneyRenewsWhatEndsFirst(t *testing.T) {
	w := newRenewing(t)
	w.Sell(apptest.Costing(apptest.Days("soon", 20, 100), 1000), apptest.Costing(apptest.Months("later", 1, 100), 1000))
	acme, cards := w.AddPrepaid("Acme", 2000, 2)
	later, lapsed := cards[0], cards[1]
	for card, code := range map[string]string{later: "later", lapsed: "soon"} {
		w.Order(card, code)
		w.Do(card, engine.AutoRenew(true))
	}
	w.SetPrice(billing.Price{CustomerID: acme, PackageCode: "soon", PriceFen: new(int64(700))})
	w.GoTo("2026-03-30 12:00")
	assert.Equal(t, hold.Stopped, w.Card(lapsed).State)
	assert.Equal(t, renewal.ShortOfMoney, w.Card(later).Holder.RenewalFailure)

	w.Pay(acme, 1000)
	w.expect(lapsed, subscription.Expired, subscription.Active)
	w.expect(later, subscription.Active)
	assert.EqualValues(t, 300, w.Balance(acme), "the one that ended first is renewed, at the customer's price")

	w.SetPrice(billing.Price{CustomerID: acme, PackageCode: "later", Withheld: true})
	w.Pay(acme, 700)
	assert.Equal(t, renewal.Withheld, w.Card(later).Holder.RenewalFailure)
	assert.EqualValues(t, 1, w.Number("select count(*) from alerts where kind = 'renewal_failed' and resolved_at is null"))
	w.Assign("Other", later)
	assert.Zero(t, w.Card(later).Holder.Automatic, "a new customer has not asked for it")
}
