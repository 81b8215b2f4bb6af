package drill

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/e2e/program"
)

// The card limit keeps rising, so that members meet it and come back.
const (
	firstCardLimitMB = 200
	cardLimitStepMB  = 10
)

// stockPool puts the pooled cards in one pool, with a package queued for month-end.
func stockPool(api program.API) {
	iccids, _ := json.Marshal(iccidsOf(pooled)) // Strings always marshal.
	api.Call(http.MethodPost, "/api/admin/pools", fmt.Sprintf(`{"pool_no": "drill", "card_limit_mb": %d, "iccids": %s}`, firstCardLimitMB, iccids))
	for range 2 {
		api.Call(http.MethodPost, "/api/admin/orders", poolOrder("each"))
	}
}

// topUpEmptyPool waits for the pool to run out, so that it does so again and again.
func (l *load) topUpEmptyPool(dice *rand.Rand) {
	isEmpty, err := l.db.NewSelect().Table("cards").Where("pool_id is not null and holds & 1 = 1").Exists(l.Context())
	if err == nil && isEmpty {
		l.poolRanOut.Store(true)
		l.order(dice, poolOrder("pool-more"))
	}
}

func (l *load) awaitEmptyPool() {
	l.until(func() error {
		if !l.poolRanOut.Load() {
			return errors.New("the pool has not run out")
		}
		return nil
	})
}

func (l *load) raiseCardLimit(dice *rand.Rand) {
	l.cardLimitMB += cardLimitStepMB
	edit := request{method: http.MethodPatch, path: "/api/admin/pools/drill", body: fmt.Sprintf(`{"card_limit_mb": %d}`, l.cardLimitMB)}
	assert.Equal(l, http.StatusOK, l.insist(dice, edit, nil))
}

// checkPool wants each month's packages charged what the carriers counted for the members.
func checkPool(s *site, f *follower) {
	var marchBytes, aprilBytes int64
	for i, card := range s.cardsAtCarriers() {
		if kindOf(i) == pooled {
			marchBytes += card.MarchBytes
			aprilBytes += card.AprilBytes
		}
	}
	const ofPool = usedWithAddOns + "(select id from pools)"
	assert.EqualValues(s, marchBytes, s.count(ofPool, 1), "the pool's packages of March")
	assert.EqualValues(s, aprilBytes, s.count(ofPool, 2), "the pool's packages of April")

	members := iccidsOf(pooled)
	lifted := func(h hold.Hold) int {
		return f.heard(func(e event) bool {
			return e.Type == oplog.HoldLifted && e.Reason == string(h) && slices.Contains(members, e.ICCID)
		})
	}
	s.exercised("members that came back after the pool ran out", lifted(hold.Quota))
	s.exercised("members that came back from the card limit", lifted(hold.CardLimit))
}
