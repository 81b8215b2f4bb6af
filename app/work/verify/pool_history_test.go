package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/work/verify"
)

// With fixed packages and the same members throughout, a pool is to the model just a device.
func TestRandomHistoriesOfAPoolAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		h := &history{World: newShop(trial), holders: []*modelHolder{{name: "pool"}}}
		iccids := h.AddCards("mobile", 3)
		h.AddPool("pool", iccids...)
		for _, iccid := range iccids {
			h.cards = append(h.cards, &modelCard{iccid: iccid, holder: h.holders[0], readAt: h.Clock.Now()})
		}
		h.run(trial)
	})
}

func TestTheSelfCheckFindsWhatIsWrongInAPool(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.PerCard(apptest.Months("each", 1, shareMB), 100))
	cards := w.AddCards("mobile", 2)
	w.AddPool("pool", cards...)
	w.OrderForPool("pool", "each")
	w.Read(cards[0], 30)
	for _, damage := range [][2]string{
		{"update pools set members = members + 1", "update pools set members = members - 1"},
		{"update pools set stopped = 1", "update pools set stopped = 0"},
		{"update pool_entries set bytes = bytes + 1", "update pool_entries set bytes = bytes - 1"},
		{"update pool_members set used_bytes = 2 * used_bytes", "update pool_members set used_bytes = used_bytes / 2"},
		{"update package_usages set shares = 1", "update package_usages set shares = 2"},
		{"update pools set card_limit_bytes = 1", "update pools set card_limit_bytes = null"},
	} {
		require.Empty(t, findings(w))
		w.Exec(damage[0])
		var broken []verify.Invariant
		_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { broken = append(broken, f.Invariant) })
		require.NoError(t, err)
		assert.Contains(t, broken, verify.Pools, damage[0])
		w.Exec(damage[1])
	}
}
