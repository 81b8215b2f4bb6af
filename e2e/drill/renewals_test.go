package drill

import (
	"net/http"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/program"
)

// stockRenewals switches automatic renewal on. The drill's clock jumps to just before month-end,
// so the renewals and the hand-overs that need them come due together, among the faults.
func stockRenewals(api program.API) {
	for card := range cardsPerKind * len(kinds) {
		if kindOf(card) == renewing {
			api.Call(http.MethodPatch, "/api/admin/cards/"+iccidOf(card), `{"auto_renew": true}`)
		}
	}
}

func checkRenewals(s *site) {
	const ofRenewing = "in (select id from holders where auto_renew)"
	assert.Equal(s, cardsPerKind, s.count("select count(*) from orders where created_by = '' and holder_id "+ofRenewing), "automatic renewals")
	assert.Equal(s, cardsPerKind, s.count("select count(*) from package_usages where priority = 2 and status = 1 and holder_id "+ofRenewing), "renewals that started")
	assert.Zero(s, s.count("select count(*) from operations where type in ('hold_set', 'stopped', 'renewal_failed') and subject_id "+ofRenewing),
		"holds, stops and failures of cards that renew themselves")
}
