package engine_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/work/verify"
)

// newMoneyShop sells "month" for ¥10 and the add-on "extra" for ¥3.
func newMoneyShop(t *testing.T) *apptest.World {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.Costing(apptest.Months("month", 1, 100), 1000), apptest.Costing(apptest.AddOn("extra", 50), 300))
	return w
}

func assertMoneyAddsUp(t *testing.T, w *apptest.World) {
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { assert.NotEqual(t, verify.Money, f.Invariant, f.String()) })
	require.NoError(t, err)
}

func tryOrder(w *apptest.World, r engine.OrderRequest, holder, code string) (*subscription.Order, error) {
	r.Target = apptest.Target(holder)
	r.PackageCode = code
	return w.Engine.Order(w.Ctx, apptest.Staff, r)
}

func TestFortyOrdersAtOnceSpendTheBalanceExactly(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 100_00, 40)

	refusals := make([]error, len(cards))
	var orders sync.WaitGroup
	for i, card := range cards {
		orders.Go(func() {
			// On a slow machine the last in line are told to try again, as a shop would.
			for again := true; again; again = fault.As(refusals[i]) != nil && fault.As(refusals[i]).RetryAfter > 0 {
				_, refusals[i] = tryOrder(w, engine.OrderRequest{}, card, "month")
			}
		})
	}
	orders.Wait()

	placed := 0
	for _, err := range refusals {
		if err == nil {
			placed++
		} else {
			apptest.Refused(t, err, "error.short_of_money")
		}
	}
	assert.Equal(t, 10, placed)
	assert.Zero(t, w.Balance(id))
	assert.EqualValues(t, 10, w.Number("select count(*) from orders"))
	assert.EqualValues(t, 10, w.Number("select count(*) from package_usages"), "a refused order stores nothing")
	assert.Len(t, w.Entries(oplog.Ordered), 10)
	assertMoneyAddsUp(t, w)
}

func TestTheSameOrderPaymentOrVoidTwiceMakesOneEntry(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 0, 1)
	twiceAtOnce := func(send func() error) (errs [2]error) {
		var sent sync.WaitGroup
		for i := range errs {
			sent.Go(func() { errs[i] = send() })
		}
		sent.Wait()
		return errs
	}

	payment := billing.PaymentRequest{CustomerID: id, AmountFen: 1000, Reason: "transfer", Key: "one"}
	assert.Zero(t, twiceAtOnce(func() error { _, err := w.Engine.Pay(w.Ctx, apptest.Staff, payment); return err }))
	// The repeat is answered although the money is gone.
	assert.Zero(t, twiceAtOnce(func() error { _, err := tryOrder(w, engine.OrderRequest{Key: "one"}, cards[0], "month"); return err }))
	usageID := w.Packages(cards[0])[0].ID
	voids := twiceAtOnce(func() error { return w.Engine.Void(w.Ctx, apptest.Staff, usageID, "a mistake") })
	assert.NotEqual(t, voids[0] == nil, voids[1] == nil, "%v", voids)
	assert.Equal(t, []string{"payment 1000", "order -1000", "refund 1000"}, w.Ledger(id))

	payment.AmountFen++
	_, err := w.Engine.Pay(w.Ctx, apptest.Staff, payment)
	apptest.Refused(t, err, "error.payment_key_reused")
	for _, other := range []engine.OrderRequest{{Key: "one", PriceFen: new(int64(1))}, {Key: "one", ExternalNo: "X"}} {
		_, err = tryOrder(w, other, cards[0], "month")
		apptest.Refused(t, err, "error.key_reused")
	}
	assertMoneyAddsUp(t, w)
}

func TestTheLimitOfEachKindOfCustomer(t *testing.T) {
	w := newMoneyShop(t)
	for i, c := range []struct {
		prepaid bool
		limit   *int64
		orders  int
	}{{false, nil, 5}, {false, new(int64(0)), 0}, {false, new(int64(2999)), 2}, {true, nil, 0}, {true, new(int64(3000)), 3}} {
		id, cards := w.AddPrepaid(fmt.Sprint("Customer ", i), 0, 1)
		w.Exec("update customers set prepaid = ?, credit_limit_fen = ? where id = ?", c.prepaid, c.limit, id)
		for n := range 5 {
			_, err := tryOrder(w, engine.OrderRequest{}, cards[0], "month")
			assert.Equal(t, n >= c.orders, billing.IsShortOfMoney(err), "order %d of customer %d: %v", n, i, err)
		}
		assert.EqualValues(t, -1000*c.orders, w.Balance(id))
	}

	w.Order(w.AddCard(), "month")
	assert.EqualValues(t, 10, w.Number("select count(*) from balance_entries"), "a card with no customer makes no entry")
}

func TestArrearsStopNothingThatIsPaidFor(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 2000, 1)
	w.Order(cards[0], "month", "month")
	w.Pay(id, -5000)

	_, err := tryOrder(w, engine.OrderRequest{}, cards[0], "extra")
	assert.Equal(t, []string{"Acme", "¥3.00", "¥0.00"}, apptest.Refused(t, err, "error.short_of_money").Args)
	_, err = tryOrder(w, engine.OrderRequest{PriceFen: new(int64(0))}, cards[0], "extra")
	require.NoError(t, err, "a gift needs no money")

	w.GoTo("2026-04-01 00:05")
	assert.Equal(t, subscription.Active, w.Packages(cards[0])[1].Status)
	assert.Zero(t, w.Simulated(cards[0]).StopCalls)
}

func TestAnOrderTakesTheGivenPriceOrTheCustomersOrTheList(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 100_00, 1)
	other, others := w.AddPrepaid("Other", 100_00, 1)
	w.Order(cards[0], "month")
	w.SetPrice(billing.Price{CustomerID: id, PackageCode: "month", PriceFen: new(int64(700))})
	w.SetPrice(billing.Price{CustomerID: id, PackageCode: "extra", Withheld: true})
	w.Order(cards[0], "month")
	order, err := tryOrder(w, engine.OrderRequest{PriceFen: new(int64(450)), ExternalNo: " TB-1 "}, cards[0], "month")
	require.NoError(t, err)
	assert.Equal(t, "TB-1", order.ExternalNo)
	assert.Equal(t, []string{"payment 10000", "order -1000", "order -700", "order -450"}, w.Ledger(id))

	_, err = tryOrder(w, engine.OrderRequest{PriceFen: new(int64(1))}, cards[0], "extra")
	apptest.Refused(t, err, "error.package_withheld")
	_, err = tryOrder(w, engine.OrderRequest{PriceFen: new(int64(-1))}, cards[0], "month")
	apptest.Refused(t, err, "error.price_out_of_range")
	w.Order(others[0], "month", "extra")
	assert.EqualValues(t, 8700, w.Balance(other))
	assertMoneyAddsUp(t, w)
}

func TestARefundGoesToWhoeverPaidWhatTheyPaid(t *testing.T) {
	w := newMoneyShop(t)
	payer, cards := w.AddPrepaid("Acme", 100_00, 1)
	next, _ := w.AddPrepaid("Next", 0, 0)
	current := w.Order(cards[0], "month")
	w.Order(cards[0], "extra")
	queued := w.Order(cards[0], "month")
	w.SetPrice(billing.Price{CustomerID: payer, PackageCode: "month", PriceFen: new(int64(1))})
	w.Assign("Next", cards...)

	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, queued))
	apptest.Refused(t, w.Engine.VoidRefunding(w.Ctx, apptest.Staff, current, "unwanted", new(int64(1001))), "error.refund_out_of_range")
	require.NoError(t, w.Engine.VoidRefunding(w.Ctx, apptest.Staff, current, "unwanted", new(int64(400))))

	assert.Equal(t, []string{"payment 10000", "order -1000", "order -300", "order -1000", "refund 1000", "refund 400"}, w.Ledger(payer))
	assert.Empty(t, w.Ledger(next))
	assertMoneyAddsUp(t, w)
}

func TestAnOrderWithNoEntryIsRefundedNothing(t *testing.T) {
	w := newMoneyShop(t)
	card := w.AddCard()
	usageID := w.Order(card, "month")
	id, _ := w.AddPrepaid("Acme", 0, 0)
	w.Assign("Acme", card)

	apptest.Refused(t, w.Engine.VoidRefunding(w.Ctx, apptest.Staff, usageID, "unwanted", new(int64(1))), "error.refund_out_of_range")
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, usageID, "unwanted"))
	assert.Empty(t, w.Ledger(id))
}

func TestALowBalanceIsLoggedOnceUntilItIsToppedUp(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 100_00, 1)
	var logged []int
	order := func(times int) {
		for range times {
			_, err := tryOrder(w, engine.OrderRequest{}, cards[0], "month")
			require.NoError(t, err)
		}
		logged = append(logged, len(w.Entries(oplog.BalanceLow)))
	}
	order(7)
	order(1)
	order(2)
	w.Pay(id, 50_00)
	order(3)
	order(1)
	assert.Equal(t, []int{0, 1, 1, 1, 2}, logged)
	low := w.Entries(oplog.BalanceLow)[0]
	assert.Equal(t, id, low.CustomerID)
	assert.Equal(t, "2000", low.Changes[0].New)
}

func TestAPreviewSaysWhatAnOrderCostsAndLeaves(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 1200, 2)
	w.SetPrice(billing.Price{CustomerID: id, PackageCode: "month", PriceFen: new(int64(700))})
	ordering := func(card string) engine.Operation {
		return func(e *engine.Engine) error {
			_, err := e.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(card), PackageCode: "month"})
			return err
		}
	}
	o, err := w.Engine.Preview(ordering(cards[0]))
	require.NoError(t, err)
	assert.EqualValues(t, 700, o.CostFen)
	assert.EqualValues(t, 700, o.Packages[0].PriceFen)
	assert.EqualValues(t, 500, o.Balances[0].BalanceFen)
	assert.Equal(t, "700", o.Shown().Get("price_fen").Text)
	assert.EqualValues(t, 1200, w.Balance(id))

	_, err = w.Engine.After(o).Preview(ordering(cards[1]))
	apptest.Refused(t, err, "error.short_of_money")
}

func TestAnAgentOrdersAtItsOwnPriceWithItsOwnKeys(t *testing.T) {
	w := newMoneyShop(t)
	acme, acmeCards := w.AddPrepaid("Acme", 100_00, 1)
	other, otherCards := w.AddPrepaid("Other", 100_00, 1)
	w.SetPrice(billing.Price{CustomerID: acme, PackageCode: "extra", Withheld: true})
	order := func(scope customer.Scope, card, code string, price *int64) (*subscription.Order, error) {
		return w.Engine.Scoped(scope).Order(w.Ctx, "agent", engine.OrderRequest{Target: apptest.Target(card), PackageCode: code, Key: "1", PriceFen: price})
	}

	_, err := order(customer.Only(acme), acmeCards[0], "month", new(int64(1000)))
	apptest.Refused(t, err, "error.forbidden")
	_, err = order(customer.Only(acme), acmeCards[0], "month", nil)
	require.NoError(t, err)
	_, err = order(customer.Only(other), otherCards[0], "month", nil)
	require.NoError(t, err)
	queued, err := order(customer.Everyone, otherCards[0], "month", nil)
	require.NoError(t, err)
	assert.EqualValues(t, 3, w.Number("select count(*) from orders"))

	_, err = w.Engine.Scoped(customer.Only(acme)).Order(w.Ctx, "agent", engine.OrderRequest{Target: apptest.Target(acmeCards[0]), PackageCode: "extra"})
	apptest.Refused(t, err, "error.package_unknown")

	w.Assign("Acme", otherCards...)
	_, err = w.Engine.Scoped(customer.Only(acme)).Preview(func(e *engine.Engine) error { return e.Cancel(w.Ctx, "agent", queued.UsageID) })
	apptest.Refused(t, err, "error.staff_cancels") // So it learns nothing of who paid before.
}

func TestAMergedCustomersMoneyAndRefundsGoToTheOneThatRemains(t *testing.T) {
	w := newMoneyShop(t)
	merged, cards := w.AddPrepaid("Acme Ltd", 30_00, 1)
	remains, _ := w.AddPrepaid("Acme", 5_00, 0)
	usageID := w.Order(cards[0], "month")
	payment := billing.PaymentRequest{CustomerID: merged, AmountFen: 100, Reason: "transfer", Key: "one"}
	_, err := w.Engine.Pay(w.Ctx, apptest.Staff, payment)
	require.NoError(t, err)
	require.NoError(t, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return billing.Merge(w.Ctx, tx, w.Clock.Now(), apptest.Staff, merged, remains) }))
	w.Exec("update customers set merged_into = ? where id = ?", remains, merged)

	receipt, err := w.Engine.Pay(w.Ctx, apptest.Staff, payment)
	require.NoError(t, err)
	assert.True(t, receipt.Repeated)
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, usageID, "a mistake"))
	w.Order(cards[0], "month") // The card has yet to move.

	assert.Equal(t, []string{"payment 3000", "order -1000", "payment 100", "merge -2100"}, w.Ledger(merged))
	assert.Equal(t, []string{"payment 500", "merge 2100", "refund 1000", "order -1000"}, w.Ledger(remains))
	assertMoneyAddsUp(t, w)
}

func TestAPaymentRetriesFailedRenewalsAtOnce(t *testing.T) {
	w := newMoneyShop(t)
	id, cards := w.AddPrepaid("Acme", 2000, 2)
	for _, card := range cards {
		w.Order(card, "month")
		require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Card(card).ID, true))
	}
	w.GoTo("2026-03-30 12:00")
	const failing = "select count(*) from holders where renewal_failure is not null"
	require.EqualValues(t, 2, w.Number(failing))

	w.Pay(id, 1500)
	assert.EqualValues(t, 1, w.Number(failing))
	w.Pay(id, 500)
	assert.Zero(t, w.Number(failing))
	assert.Equal(t, []string{"payment 1500", "order -1000", "payment 500", "order -1000"}, w.Ledger(id)[3:])
	assertMoneyAddsUp(t, w)
}
