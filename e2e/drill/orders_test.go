package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// order is what the shop was told of one.
type order struct {
	OrderNo  string `json:"order_no"`
	UsageID  int64  `json:"usage_id"`
	Customer string `json:"customer"`
	PriceFen int64  `json:"price_fen"`
}

func cardOrder(iccid, code string) string {
	return fmt.Sprintf(`{"iccid": %q, "package_code": %q}`, iccid, code)
}

func poolOrder(code string) string {
	return fmt.Sprintf(`{"pool_no": "drill", "package_code": %q}`, code)
}

func (l *load) orderAtRandom(dice *rand.Rand) {
	switch n := dice.IntN(10); {
	case n < 1:
		l.topUpEmptyPool(dice)
	case n < 6:
		l.order(dice, cardOrder(anyCard(dice, hungry), "more"))
	default:
		if queued, taken := l.order(dice, cardOrder(anyCard(dice, paid), "large")); taken && n == 9 {
			l.void(dice, queued)
		}
	}
}

// order sends one order with one key. It may be refused, as for a card that is retired just then, and must then leave no trace.
func (l *load) order(dice *rand.Rand, body string) (o order, taken bool) {
	key := fmt.Sprint(dice.Uint64())
	if l.insist(dice, request{http.MethodPost, "/api/admin/orders", body, key}, &o) != http.StatusCreated {
		return o, false
	}
	l.books.orders[key] = o
	l.taken.Add(1)
	return o, true
}

// void takes a queued package back, and refunds a part of its price. A conflict says that a try whose answer was lost has done that.
func (l *load) void(dice *rand.Rand, o order) {
	fen := dice.Int64N(o.PriceFen + 1)
	path := fmt.Sprintf("/api/admin/package-usages/%d/void", o.UsageID)
	status := l.insist(dice, request{method: http.MethodPost, path: path, body: fmt.Sprintf(`{"reason": "drill", "refund_fen": %d}`, fen)}, nil)
	assert.Contains(l, []int{http.StatusOK, http.StatusConflict}, status, path)
	l.books.refunds[o.UsageID] = fen
}

// checkOrders compares the orders with those that the shop was told of, by their keys.
func checkOrders(s *site, b *books) {
	var rows []struct{ IdempotencyKey, OrderNo string }
	require.NoError(s, s.db.NewRaw("select idempotency_key, order_no from orders where idempotency_key is not null").Scan(s.Context(), &rows))
	assert.Len(s, b.orders, len(rows), "orders that were acknowledged")
	for _, row := range rows {
		assert.Equal(s, b.orders[row.IdempotencyKey].OrderNo, row.OrderNo)
	}
	assert.Zero(s, s.count("select count(*) from package_usages where id not in (select usage_id from orders)"), "packages with no order")
	assert.Zero(s, s.count(`select count(*) from package_usages u
		where priority is not null and (activated_at is not null)::int <> (select count(*) from operations where subject_id = u.holder_id and usage_id = u.id and type = 'activated')`),
		"main packages that were not activated exactly once")
	assert.Equal(s, cardsPerKind*4+1, s.count("select count(*) from package_usages where priority = 2 and status in (1, 2)"),
		"hand-overs of the paid, hungry, renewing and underfunded cards, and of the pool")
}
