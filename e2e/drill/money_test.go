package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/e2e/program"
)

const (
	// payer has all of the cards at first, but the underfunded. It is prepaid, so that each order locks its balance,
	// with credit for more than a drill can order.
	payer   = "Drill Ltd"
	payerID = 1
	// latePayer has the underfunded cards. It is prepaid, with no credit.
	latePayer   = "Late Ltd"
	latePayerID = 2

	// Every package costs the payer a price of its own, and any other customer the list price.
	payersPriceFen = 700
	listPriceFen   = 900
)

// books are the shop's own record of what was acknowledged. Each field is written by one task of the load, so read them after it has stopped.
type books struct {
	// orders are by their keys, and refunds by their packages.
	orders  map[string]order
	refunds map[int64]int64
	// payments are the payer's.
	payments []int64
}

func openCustomers(api program.API) {
	api.Call(http.MethodPost, "/api/admin/customers", fmt.Sprintf(`{"name": %q, "prepaid": true, "credit_limit_fen": 10000000000}`, payer))
	for code := range catalogue {
		api.Call(http.MethodPut, fmt.Sprintf("/api/admin/customers/%d/prices/%s", payerID, code), fmt.Sprintf(`{"price_fen": %d}`, payersPriceFen))
	}
	api.Call(http.MethodPost, "/api/admin/customers", fmt.Sprintf(`{"name": %q, "prepaid": true}`, latePayer))
	status, answer := payment(latePayerID, (2*cardsPerKind-unfundedRenewals)*listPriceFen, "opening").try(api)
	require.Equal(api.T, http.StatusCreated, status, string(answer))
}

func payment(customerID int, fen int64, key string) request {
	return request{http.MethodPost, fmt.Sprintf("/api/admin/customers/%d/payments", customerID), fmt.Sprintf(`{"amount_fen": %d, "reason": "drill"}`, fen), key}
}

func (l *load) payAtRandom(dice *rand.Rand) {
	fen := 1 + dice.Int64N(100_00)
	assert.Equal(l, http.StatusCreated, l.insist(dice, payment(payerID, fen, fmt.Sprint(dice.Uint64())), nil))
	l.books.payments = append(l.books.payments, fen)
}

// checkMoney works out every balance from the shop's books and the price list alone.
func checkMoney(s *site, b *books) {
	// Beside the shop's orders, the payer has bought a share in two packages for each member of the pool, the renewals, and the first packages.
	packages := 2*cardsPerKind + cardsPerKind
	for of, codes := range firstPackages {
		if of != underfunded {
			packages += len(codes) * cardsPerKind
		}
	}
	payersFen := -int64(packages) * payersPriceFen
	var othersOrders int
	for _, o := range b.orders {
		if o.Customer == payer {
			assert.EqualValues(s, payersPriceFen, o.PriceFen, o.OrderNo)
			payersFen += b.refunds[o.UsageID] - payersPriceFen
		} else {
			assert.EqualValues(s, listPriceFen, o.PriceFen, o.OrderNo)
			othersOrders++
		}
	}
	for _, fen := range b.payments {
		payersFen += fen
	}
	balanceOf := func(id int) string {
		return s.web(0).Call(http.MethodGet, fmt.Sprint("/api/admin/customers/", id), "")["balance_fen"]
	}
	assert.Equal(s, fmt.Sprint(payersFen), balanceOf(payerID), "the payer's balance")
	assert.Equal(s, "0", balanceOf(latePayerID), "the late payer has paid for exactly two packages for each card")
	assert.Equal(s, -othersOrders*listPriceFen, s.count("select sum(balance_fen) from customers where id > ? and merged_into is null", latePayerID),
		"what the other customers owe, however they were merged")
	assert.Zero(s, s.count("select count(*) from customers where merged_into is not null and balance_fen <> 0"), "merged customers with money left behind")

	s.exercised("payments", len(b.payments))
	s.exercised("refunds", len(b.refunds))
	s.exercised("orders for customers that are being merged", othersOrders)
}
