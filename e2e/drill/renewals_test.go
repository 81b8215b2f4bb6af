package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/oplog"
	"simdesk/e2e/program"
)

// unfundedRenewals is how many of its cards' renewals the late payer has no money for at first.
const unfundedRenewals = cardsPerKind / 2

// stockRenewals switches automatic renewal on. The drill's clock jumps to just before month-end, so the renewals
// and the hand-overs that need them come due together, among the faults. The underfunded cards' packages end two days later.
func stockRenewals(api program.API) {
	for _, iccid := range slices.Concat(iccidsOf(renewing), iccidsOf(underfunded)) {
		api.Call(http.MethodPatch, "/api/admin/cards/"+iccid, `{"auto_renew": true}`)
	}
}

// topUp pays for one more renewal, once the feed has told the shop that they are failing.
func (l *load) topUp(dice *rand.Rand, f *follower) {
	if done := l.topUps.Load(); f.heardRenewalFail.Load() && done < unfundedRenewals {
		assert.Equal(l, http.StatusCreated, l.insist(dice, payment(latePayerID, listPriceFen, fmt.Sprint(done)), nil))
		l.topUps.Add(1)
	}
}

func (l *load) awaitTopUps() {
	l.until(func() error {
		if done := l.topUps.Load(); done < unfundedRenewals {
			return fmt.Errorf("the late payer has paid for %d of the renewals that were to fail", done)
		}
		return nil
	})
}

// checkRenewals adds to checkStops and checkMoney, which have seen that none of these cards was stopped, and that each renewal was paid for once.
func checkRenewals(s *site, f *follower) {
	told := func(of oplog.Type, iccid string) int {
		return f.heard(func(e event) bool { return e.Type == of && e.ICCID == iccid })
	}
	for _, iccid := range slices.Concat(iccidsOf(renewing), iccidsOf(underfunded)) {
		assert.Equal(s, 2, told(oplog.Ordered, iccid), "orders of %s", iccid)
		assert.Equal(s, 2, told(oplog.Activated, iccid), "packages of %s that started", iccid)
		assert.Zero(s, told(oplog.HoldSet, iccid), "holds of %s", iccid)
	}
	for _, iccid := range iccidsOf(renewing) {
		assert.Zero(s, told(oplog.RenewalFailed, iccid), "failed renewals of %s", iccid)
	}
	s.exercised("automatic renewals", s.count("select count(*) from orders where created_by = ''"))
	s.exercised("renewals that failed until a payment came", f.heard(func(e event) bool { return e.Type == oplog.RenewalFailed }))
}
