package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/work/verify"
)

const secondCard = "89860400000000000002"

// largeFleet is soundWorld on 15 March, with ids so high that a round takes 30 nights. Its first night has checked everything.
func largeFleet(t *testing.T) *apptest.World {
	t.Parallel()
	w := soundWorld(t)
	w.Exec("insert into holders (id) values (1000000)")
	w.GoTo("2026-03-15")
	require.Zero(t, night(w, 10))
	return w
}

// night runs the next night's pass, as one of the round's 30 turns. The cards are checked whole in turn 0. It returns how many rows are wrong.
func night(w *apptest.World, turn int) (wrong int64) {
	w.T.Helper()
	w.Exec("update verify_pass set nights = 29 + ?", turn)
	w.Clock.Set(apptest.Time(w.Clock.Now().AddDate(0, 0, 1).Format("2006-01-02") + " 04:00"))
	for more := true; more; {
		var err error
		more, err = verify.Step(w.Ctx, w.DB, w.Log)
		require.NoError(w.T, err)
	}
	return w.Number("select found from verify_pass")
}

func TestANightFindsWhatTheDayBroke(t *testing.T) {
	w := largeFleet(t)
	for _, fault := range []struct{ name, breaks, mends string }{
		{"a balance", "update package_usages set used_bytes = used_bytes + 1 where id = 4", "update package_usages set used_bytes = used_bytes - 1 where id = 4"},
		{"an entry", "insert into usage_entries select 2, date_trunc('day', ?0::timestamptz), 4, period_start, 0, 5 from package_usages where id = 4", "delete from usage_entries where bytes = 5"},
		{"another's entry", "insert into usage_entries values (4, ?0, 1, ?0, 0, 5)", "delete from usage_entries where bytes = 5"},
		{"a hold", "update cards set holds = 1 where id = 4", "update cards set holds = 0 where id = 4"},
		{"the log", "insert into operations (at, type, subject_id) values (?0, 'resumed', 4)", "delete from operations where subject_id = 4 and type = 'resumed'"},
	} {
		w.Exec(fault.breaks, w.Clock.Now())
		assert.Positive(t, night(w, 10), fault.name)
		w.Exec(fault.mends, w.Clock.Now())
		assert.Zero(t, night(w, 10), fault.name)
	}
}

func TestAnOldEntryIsReadOnlyInItsHoldersTurnAndThenUntilItIsRight(t *testing.T) {
	w := largeFleet(t)
	w.Exec("update usage_entries set bytes = bytes + 1 where card_id = 2")
	w.Read(secondCard, 101)
	assert.Zero(t, night(w, 10), "the day's charge adds up, so the older entries are not read")
	assert.Len(t, findings(w), 1)

	assert.EqualValues(t, 1, night(w, 0))
	assert.EqualValues(t, 1, night(w, 3))
	w.Exec("update usage_entries set bytes = bytes - 1 where card_id = 2 and day < '2026-03-15'")
	assert.Zero(t, night(w, 4))
	assert.Zero(t, w.Number("select count(*) from wrong_holders"))
}

func TestACreditToAnOldEntryIsNoFault(t *testing.T) {
	w := largeFleet(t)
	w.Read(secondCard, 40, 40, 40)
	assert.Zero(t, night(w, 10))
	assert.EqualValues(t, 40<<20, w.Number("select bytes from verified_balances where holder_id = 2"))
}

func TestANightOnAnotherServerChecksEverything(t *testing.T) {
	w := largeFleet(t)
	w.Exec("update usage_entries set bytes = bytes + 1 where card_id = 2; update verify_pass set started_xid = started_xid + 1000000000")
	assert.EqualValues(t, 1, night(w, 10))
}
