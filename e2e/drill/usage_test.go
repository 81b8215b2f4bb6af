package drill

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/oplog"
)

// usedWithAddOns is the usage of a holder's first or second main package. The holder's id is to follow.
const usedWithAddOns = `select sum(u.used_bytes) from package_usages main join package_usages u on main.id in (u.id, u.master_usage_id)
	where main.priority = ? and main.holder_id = `

// checkUsage wants each month of each card charged to the byte. March's last traffic was never read live,
// so only its day-end or closing figure can have brought that.
func checkUsage(s *site, f *follower) {
	var charged []struct{ MarchBytes, AprilBytes int64 }
	require.NoError(s, s.db.NewRaw(`select coalesce(sum(bytes) filter (where day < ?0), 0) as march_bytes,
			coalesce(sum(bytes) filter (where day >= ?0), 0) as april_bytes
		from cards left join usage_entries on card_id = cards.id group by iccid order by iccid`, monthEnd).Scan(s.Context(), &charged))
	for i, card := range s.cardsAtCarriers() {
		assert.Equal(s, card.MarchBytes, charged[i].MarchBytes, "%s is charged what it used in March", card.ICCID)
		assert.Equal(s, card.AprilBytes, charged[i].AprilBytes, "%s is charged what it used in April", card.ICCID)
		if of := kindOf(i); of == paid || of == hungry || of == renewing {
			const ofCard = usedWithAddOns + "(select id from cards where iccid = ?)"
			assert.EqualValues(s, card.MarchBytes, s.count(ofCard, 1, card.ICCID), "March's packages of %s", card.ICCID)
			assert.EqualValues(s, card.AprilBytes, s.count(ofCard, 2, card.ICCID), "April's packages of %s", card.ICCID)
		}
	}
	assert.Equal(s, cardCount, s.count("select count(*) from cycle_totals where settled_at is not null and cycle_start = ?", monthEnd.AddDate(0, -1, 0)),
		"cards whose March is settled")
	s.exercised("closing figures that charged or credited", f.heard(func(e event) bool { return e.Type == oplog.CycleSettled }))
}
