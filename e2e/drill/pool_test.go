package drill

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/program"
)

// topUpPool is the body of an order that the load sends now and then, so that the pool keeps running out and coming back.
const topUpPool = `{"pool_no": "drill", "package_code": "pool-more"}`

// stockPool puts the pooled cards in one pool, with a package queued for month-end.
func stockPool(api program.API) {
	api.Call(http.MethodPost, "/api/admin/packages", `{"name": "Drill", "code": "each", "real_data_mb": 100, "per_card": true,
		"package_type": "formal", "calendar_type": "natural_month", "duration_months": 1}`)
	api.Call(http.MethodPost, "/api/admin/packages", `{"name": "Drill", "code": "pool-more", "real_data_mb": 200, "package_type": "addon"}`)
	var members []string
	for card := range cardsPerKind * len(kinds) {
		if kindOf(card) == pooled {
			members = append(members, iccidOf(card))
		}
	}
	iccids, _ := json.Marshal(members) // Strings always marshal.
	api.Call(http.MethodPost, "/api/admin/pools", fmt.Sprintf(`{"pool_no": "drill", "card_limit_mb": 600, "iccids": %s}`, iccids))
	for range 2 {
		api.Call(http.MethodPost, "/api/admin/orders", `{"pool_no": "drill", "package_code": "each"}`)
	}
}

// checkPool adds to checkCards, which has compared each member with its carrier.
func checkPool(s *site) {
	assert.Equal(s, s.count("select sum(bytes) from usage_entries where card_id in (select card_id from pool_members) and usage_id <> 0"),
		s.count("select sum(bytes) from pool_entries"), "the pool is charged what its members are")
	assert.Positive(s, s.count("select count(*) from operations where type = 'hold_lifted' and reason = 'quota' and subject_id in (select card_id from pool_members)"),
		"the load never had the pool run out and come back")
}
