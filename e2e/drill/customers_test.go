package drill

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/stretchr/testify/assert"
)

// assignAndMerge gives a card that is using data to a new customer, and merges that one into a customer of long standing.
func (l *load) assignAndMerge(dice *rand.Rand) {
	api := l.web(dice.IntN(2))
	api.TryUnderFaults(http.MethodPost, "/api/admin/customers", `{"name": "Group"}`)
	name := fmt.Sprint("Branch ", dice.Uint64())
	status, answer := api.TryUnderFaults(http.MethodPost, "/api/admin/customers", fmt.Sprintf(`{"name": %q}`, name))
	var branch struct{ ID int64 }
	if status != http.StatusCreated || json.Unmarshal([]byte(answer), &branch) != nil {
		return
	}
	api.TryUnderFaults(http.MethodPatch, "/api/admin/cards/"+anyCard(dice, hungry), fmt.Sprintf(`{"customer": %q}`, name))
	api.TryUnderFaults(http.MethodPost, fmt.Sprintf("/api/admin/customers/%d/merge", branch.ID), `{"into": "Group"}`)
}

func checkCustomers(s *site) {
	s.exercised("customers merged", s.count("select count(*) from customers where merged_into is not null"))
	assert.Zero(s, s.count("select count(*) from customer_merges"), "merges that have not finished")
	assert.Zero(s, s.count(`select count(*) from (select customer_id from cards union all select customer_id from orders) named
		join customers on id = customer_id where merged_into is not null`), "cards and orders of a customer that was merged")
}
