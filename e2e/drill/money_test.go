package drill

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/e2e/program"
)

const (
	// payer has all of the cards at first. It is prepaid, so that each order locks its balance, with credit for more than a drill can order.
	payer = "Drill Ltd"
	// Every package has a price of the payer's own.
	priceFen = 700
)

func openPayer(api program.API, packageCodes ...string) {
	api.Call(http.MethodPost, "/api/admin/customers", fmt.Sprintf(`{"name": %q, "prepaid": true, "credit_limit_fen": 10000000000}`, payer))
	for _, code := range packageCodes {
		api.Call(http.MethodPut, "/api/admin/customers/1/prices/"+code, fmt.Sprintf(`{"price_fen": %d}`, priceFen))
	}
}

// pay sends one payment with one key, to either web process, until it has an answer.
func (l *load) pay(dice *rand.Rand) {
	key, fen := fmt.Sprint(dice.Uint64()), 1+dice.Int64N(100_00)
	body := fmt.Sprintf(`{"amount_fen": %d, "reason": "drill"}`, fen)
	for ; l.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		api := l.web(dice.IntN(2))
		request, _ := http.NewRequestWithContext(l.Context(), http.MethodPost, api.Base+"/api/admin/customers/1/payments", strings.NewReader(body)) // It is well formed.
		request.Header = http.Header{"Authorization": {"Bearer " + api.Token}, "Idempotency-Key": {key}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue
		}
		var answer struct{ ID int64 }
		err = json.NewDecoder(response.Body).Decode(&answer)
		response.Body.Close()
		if err == nil && response.StatusCode == http.StatusCreated {
			l.paidFen += fen
			return
		}
	}
}

// checkMoney compares the payer's balance with the payments that were acknowledged, and the orders that stand.
func checkMoney(s *site, paidFen int64) {
	require.Positive(s, paidFen)
	theirs := s.count("select count(*) from orders where customer_id = 1")
	require.Positive(s, theirs)
	assert.Equal(s, theirs, s.count("select count(*) from balance_entries where customer_id = 1 and kind = 'order'"), "each order is charged once")
	spent := s.count("select sum(price_fen) from orders where customer_id = 1 and (select status <> 4 from package_usages where id = usage_id)")
	assert.EqualValues(s, paidFen-int64(spent), s.count("select balance_fen from customers where id = 1"))
}
