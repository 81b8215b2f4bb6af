package verify_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/statement"
	"simdesk/app/work/verify"
)

const listPriceFen = 1000

// modelPayer is a customer's money, as the rules say that it should be.
type modelPayer struct {
	id       int64
	name     string
	limit    *int64
	price    int64
	withheld bool
	balance  int64
}

type modelSale struct {
	usageID int64
	card    string
	// payer is nil for a card that had no customer.
	payer *modelPayer
	fen   int64
}

// moneyHistory does the same things to the product and to the model: a prepaid customer, one with credit, and one with no limit.
type moneyHistory struct {
	*apptest.World
	payers []*modelPayer
	cards  []string
	owners map[string]*modelPayer
	sales  []modelSale
	// paidIn is all payments and adjustments, and earned what the reseller has kept of its orders.
	paidIn, earned int64
	// refused counts the orders that lacked the money.
	refused int64
	// repeats send earlier requests again.
	repeats []func() error
}

func newMoneyHistory(t historytest.Trial) *moneyHistory {
	h := &moneyHistory{World: apptest.New(t, "2026-03-28 09:00"), owners: make(map[string]*modelPayer)}
	h.Sell(apptest.Costing(apptest.Days("week", 7, 100), listPriceFen))
	for i, limit := range []*int64{new(int64(0)), new(int64(2500)), nil} {
		p := &modelPayer{name: fmt.Sprint("Customer ", i), limit: limit, price: listPriceFen}
		id, cards := h.AddPrepaid(p.name, 0, 1)
		p.id = id
		if i > 0 {
			h.Exec("update customers set prepaid = false, credit_limit_fen = ? where id = ?", limit, id)
		}
		h.payers = append(h.payers, p)
		h.cards = append(h.cards, cards[0])
		h.owners[cards[0]] = p
	}
	return h
}

func (h *moneyHistory) order(t *rapid.T) {
	card := pick(t, "card", h.cards)
	r := engine.OrderRequest{Target: apptest.Target(card), PackageCode: "week", Key: fmt.Sprint("order ", len(h.repeats))}
	sale := modelSale{card: card, payer: h.owners[card], fen: listPriceFen}
	p := sale.payer
	if p != nil {
		sale.fen = p.price
	}
	if r.PriceFen = pick(t, "given price", []*int64{nil, nil, new(int64(0)), new(int64(1234))}); r.PriceFen != nil {
		sale.fen = *r.PriceFen
	}
	order, err := h.Engine.Order(h.Ctx, apptest.Staff, r)
	switch {
	case p != nil && p.withheld:
		require.True(t, billing.IsWithheld(err), "%v", err)
		return
	case p != nil && p.limit != nil && sale.fen > 0 && sale.fen > p.balance+*p.limit:
		require.True(t, billing.IsShortOfMoney(err), "%v", err)
		h.refused++
		return
	case p != nil:
		p.balance -= sale.fen
		h.earned += sale.fen
	}
	require.NoError(t, err)
	require.Equal(t, sale.fen, order.PriceFen)
	sale.usageID = order.UsageID
	h.sales = append(h.sales, sale)
	h.repeats = append(h.repeats, func() error { _, err := h.Engine.Order(h.Ctx, apptest.Staff, r); return err })
}

// withdraw cancels or voids any order, also one that has ended or was withdrawn before.
func (h *moneyHistory) withdraw(t *rapid.T) {
	if len(h.sales) == 0 {
		return
	}
	sale := pick(t, "order", h.sales)
	status := h.Packages(sale.card).Find(sale.usageID).Status
	refund := sale.fen
	var err error
	switch {
	case status == subscription.Pending && rapid.Bool().Draw(t, "cancel"):
		err = h.Engine.Cancel(h.Ctx, apptest.Staff, sale.usageID)
	case sale.payer != nil && rapid.Bool().Draw(t, "in part"):
		refund = rapid.Int64Range(0, sale.fen).Draw(t, "refund")
		err = h.Engine.VoidRefunding(h.Ctx, apptest.Staff, sale.usageID, "unwanted", &refund)
	default:
		err = h.Engine.Void(h.Ctx, apptest.Staff, sale.usageID, "a mistake")
	}
	require.Equal(t, status >= subscription.Expired, err != nil, "%v", err)
	if err == nil && sale.payer != nil {
		sale.payer.balance += refund
		h.earned -= refund
	}
}

func (h *moneyHistory) pay(t *rapid.T) {
	p, fen := pick(t, "customer", h.payers), pick(t, "amount", []int64{1000, 2999, 1, -1500})
	r := billing.PaymentRequest{CustomerID: p.id, AmountFen: fen, Reason: "agreed", Key: fmt.Sprint("payment ", len(h.repeats))}
	send := func() error { _, err := h.Engine.Pay(h.Ctx, apptest.Staff, r); return err }
	require.NoError(t, send())
	p.balance += fen
	h.paidIn += fen
	h.repeats = append(h.repeats, send)
}

func (h *moneyHistory) repeat(t *rapid.T) {
	if len(h.repeats) > 0 {
		require.NoError(t, pick(t, "request", h.repeats)())
	}
}

func (h *moneyHistory) reprice(t *rapid.T) {
	p := pick(t, "customer", h.payers)
	p.price = pick(t, "price", []int64{700, 1, 1500})
	p.withheld = pick(t, "withheld", []bool{false, false, true})
	h.SetPrice(billing.Price{CustomerID: p.id, PackageCode: "week", PriceFen: &p.price, Withheld: p.withheld})
}

func (h *moneyHistory) assign(t *rapid.T) {
	card, p := pick(t, "card", h.cards), pick(t, "customer", append([]*modelPayer{nil}, h.payers...))
	name := ""
	if p != nil {
		name = p.name
	}
	require.NoError(t, h.Engine.Do(h.Ctx, apptest.Staff, card, engine.Assign(name)))
	h.owners[card] = p
}

func (h *moneyHistory) wait(t *rapid.T) {
	h.Clock.Set(h.Clock.Now().AddDate(0, 0, pick(t, "days", []int{2, 8})))
	_, err := h.Engine.Sweep(h.Ctx)
	require.NoError(t, err)
}

func (h *moneyHistory) agrees(t *rapid.T) {
	for _, p := range h.payers {
		require.Equal(t, p.balance, h.Balance(p.id), p.name)
	}
	require.Equal(t, h.paidIn, h.earned+h.Number("select sum(balance_fen) from customers"), "money was made or lost")
}

// statementsFollowOn wants each month to open as the last one closed, and its entries to explain the difference.
func (h *moneyHistory) statementsFollowOn(t *rapid.T) {
	for _, p := range h.payers {
		months, err := statement.UpTo(h.Ctx, h.DB, &billing.Wallet{CustomerID: p.id}, h.Clock.Now(), 6)
		require.NoError(t, err)
		balance := p.balance
		for _, month := range months {
			require.Equal(t, balance, month.ClosingFen)
			for page := (store.PageRequest{Size: 3}); ; {
				lines, err := month.Lines(h.Ctx, h.DB, customer.Everyone, page)
				require.NoError(t, err)
				for _, line := range lines.Items {
					balance -= line.AmountFen
				}
				if page.Cursor = lines.Next; lines.Next == "" {
					break
				}
			}
			require.Equal(t, balance, month.OpeningFen)
		}
	}
}

func TestNoMoneyIsMadeOrLost(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		h := newMoneyHistory(trial)
		rt.Repeat(map[string]func(*rapid.T){
			"order": h.order, "order again": h.order, "withdraw": h.withdraw, "pay": h.pay, "repeat": h.repeat,
			"reprice": h.reprice, "assign": h.assign, "wait": h.wait, "": h.agrees,
		})
		h.statementsFollowOn(rt)
		require.Empty(rt, moneyFindings(h.World))
		trial.CountLogged(h.World, oplog.PaymentRecorded, oplog.BalanceAdjusted, oplog.BalanceLow)
		trial.Count("refunds", h.Number("select count(*) from balance_entries where kind = 'refund' and amount_fen > 0"))
		trial.Count("orders refused for lack of money", h.refused)
	})
}

func moneyFindings(w *apptest.World) string {
	var lines []string
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) {
		if f.Invariant == verify.Money {
			lines = append(lines, f.String())
		}
	})
	require.NoError(w.T, err)
	return strings.Join(lines, "\n")
}

func TestTheSelfCheckHoldsEachBalanceToItsEntries(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.Costing(apptest.Months("month", 1, 100), listPriceFen))
	_, cards := w.AddPrepaid("Acme", 5000, 1)
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Order(cards[0], "month", "month")))
	require.Empty(t, moneyFindings(w))

	_, err := w.DB.ExecContext(w.Ctx, "update balance_entries set amount_fen = 1")
	require.ErrorContains(t, err, "never edited")
	w.Exec("alter table balance_entries disable trigger entries_are_never_edited")
	for damage, want := range map[string]string{
		"update customers set balance_fen = balance_fen + ?":                           "money: customer Acme: it has a balance of 4001 fen, and its entries add up to 4000",
		"update customers set spent_fen = spent_fen + ?":                               "it has spent 1001 fen",
		"update balance_entries set balance_fen = balance_fen + ? where id = 2":        "entry 2 has other totals",
		"update orders set price_fen = price_fen + ?":                                  "cost 1001 fen, and was charged 1000",
		"update balance_entries set amount_fen = amount_fen + ? where kind = 'refund'": "was charged 1000 fen, and refunded 1001",
		"update package_usages set status = status - 4 * ? where priority = 2":         "was reversed, and not cancelled",
	} {
		w.Exec(damage, 1)
		assert.Contains(t, moneyFindings(w), want)
		w.Exec(damage, -1)
	}

	w.Exec("update customers set balance_fen = 0")
	w.Wait(24 * time.Hour)
	_, err = verify.Step(w.Ctx, w.DB, w.Log)
	require.NoError(t, err)
	require.Len(t, w.Alerts(alert.VerifyFailed), 1)
	assert.Contains(t, w.Alerts(alert.VerifyFailed)[0].Detail, "customer Acme")
}
