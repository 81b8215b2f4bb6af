package demo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
)

func TestTheDemosCardsHaveGroupsAndFiguresThatFollowTheirTraffic(t *testing.T) {
	t.Parallel()
	w, box := filled(t, "2026-03-10 00:00")
	const strays = "from simulated_cards where iccid not in (select iccid from cards)"
	assert.EqualValues(t, 3, w.Number("select count(*) "+strays+" and group_id in (select id from simulated_groups where allowance_bytes > 0)"))
	assert.Zero(t, w.Number(`select count(*) from cards join simulated_cards using (iccid) join accounts on accounts.id = account_id
		where (adapter = 'onelink') <> (group_id <> '')`))

	var busiest struct {
		ICCID      string `bun:"iccid"`
		UsageBytes int64
	}
	require.NoError(t, w.DB.NewRaw("select iccid, usage_bytes from simulated_cards where group_id <> '' order by 2 desc limit 1").Scan(w.Ctx, &busiest))
	require.Positive(t, busiest.UsageBytes)
	cards := []carrier.Card{{ICCID: busiest.ICCID}}
	mobile, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(t, err)
	gateway, err := w.Accounts.Gateway(mobile)
	require.NoError(t, err)

	// The clock is frozen, so no more is used.
	morning := apptest.Time("2026-03-10 03:00")
	require.NoError(t, box.MoveClock(w.Ctx, morning))
	assert.Equal(t, busiest.UsageBytes, gateway.(carrier.DayEndReader).DayEnds(w.Ctx, cards, morning)[0].Bytes)
	require.NoError(t, box.MoveClock(w.Ctx, apptest.Time("2026-04-05")))
	march := carrier.Period{Start: apptest.Time("2026-03-01"), End: apptest.Time("2026-04-01")}
	assert.Equal(t, busiest.UsageBytes, gateway.(carrier.ClosingReader).Closings(w.Ctx, cards, march)[0].Bytes)
	assert.Zero(t, w.Number("select sum(usage_bytes) "+strays), "they are reset with their account")
}
