package verify_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/work/verify"
)

func findings(w *apptest.World) (found []string) {
	w.T.Helper()
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { found = append(found, f.String()) })
	require.NoError(w.T, err)
	return found
}

// soundWorld has cards 1 to 4: one that was stopped, resumed and stopped again, with a closed period, an add-on and a
// package queued; one over its limit; one whose package has ended; and one that never had any.
func soundWorld(t *testing.T) *apptest.World {
	w := apptest.New(t, "2026-02-10")
	w.Sell(apptest.Months("two", 2, 100), apptest.Days("day", 1, 100), apptest.AddOn("extra", 50))
	cards := w.AddCards("mobile", 4)
	w.Order(cards[0], "two", "two", "extra")
	w.Order(cards[1], "two")
	w.Order(cards[2], "day")
	w.Read(cards[0], 160)
	w.Use(cards[0], 0)
	w.GoTo("2026-03-10")
	w.Wait(5 * time.Minute)
	w.Read(cards[0], 120)
	w.Wait(5 * time.Minute)
	w.Read(cards[1], 100)
	require.Empty(t, findings(w))
	return w
}

func TestEachBrokenInvariantIsNamed(t *testing.T) {
	for _, broken := range []struct{ sql, want string }{
		{`drop index one_current_main_package;
			update package_usages set status = 1, activated_at = ?0, starts_at = ?0, period_start = ?0, ends_at = '2026-05-01' where id = 2`,
			"one_main_package: card #1: package usages 1, 2 are all current"},
		{"update package_usages set status = 3 where id = 1", "one_main_package: card #1: add-on 3 is current, and its main package 1 is not"},
		{"update package_usages set status = 3 where id in (1, 3)", "rollover: card #1: package usage 2 is pending, and should have started"},
		{"update package_usages set ends_at = '2026-03-09' where id = 4", "rollover: card #2: package usage 4 should have ended at 2026-03-09 00:00:00+08"},
		{"update holders set due_at = null where id = 2", "rollover: card #2: package usage 4 ends at 2026-04-01 00:00:00+08, and no sweep is due by then"},
		{"update package_usages set used_bytes = 7 where id = 1",
			"balance: card #1: package usage 1 has a balance of 7 bytes in the period from 2026-03-01 00:00:00+08, and its entries add up to 125829120"},
		{"delete from past_periods",
			"balance: card #1: package usage 1 has a balance of 0 bytes in the period from 2026-02-10 00:00:00+08, and its entries add up to 115343360"},
		{"delete from usage_entries where usage_id = 3",
			"balance: card #1: package usage 3 has a balance of 52428800 bytes in the period from 2026-02-10 00:00:00+08, and its entries add up to 0"},
		{"insert into usage_entries values (4, ?0, 1, ?0, 0, 5)", "balance: card #4: it has usage entries for package usage 1, which it never used"},
		{"update package_usages set status = 1 where id = 4", "holds: card #2: package usage 4 has status 1, with 104857600 of 104857600 bytes used"},
		{"update cards set holds = 1 where id = 4", "holds: card #4: it has the quota hold, and its data is not used up"},
		{"update cards set holds = 0 where id = 2", "holds: card #2: its data is used up, and it has no quota hold"},
		{"update cards set holds = holds | 2 where id = 1", "holds: card #1: it has the no_package hold, and a package"},
		{"update cards set holds = 2 where id = 4", "holds: card #4: it has the no_package hold, and no package of its has ended"},
		{"update cards set holds = 0, lapsed_at = null where id = 3", "holds: card #3: its last package has ended, and it has no no_package hold"},
		{"delete from calls where card_id = 4 and kind = 'usage'", "next_check: card #4: it has no usage call scheduled"},
		{"update calls set account_id = 9 where card_id = 4 and kind = 'status'", "next_check: card #4: it has no status call scheduled"},
		{"update cards set state = 'stopping' where id = 2", "next_check: card #2: it has no command call scheduled"},
		{"delete from operations where subject_id = 2 and type = 'stopped'", "command_log: card #2: the log lacks a stop before its present status"},
		{"delete from operations where subject_id = 1 and type = 'resumed'", "command_log: card #1: the log lacks a resume before entry"},
	} {
		t.Run(broken.want, func(t *testing.T) {
			t.Parallel()
			w := soundWorld(t)
			w.Exec(broken.sql, w.Clock.Now())
			assert.Contains(t, strings.Join(findings(w), "\n"), strings.Replace(broken.want, "#", "8986040000000000000", 1))
		})
	}
}

func TestASweepMayBeSecondsLateButNotMinutes(t *testing.T) {
	w := soundWorld(t)
	w.Clock.Set(apptest.Time("2026-04-01 00:00:50"))
	assert.Empty(t, findings(w))
	w.Clock.Set(apptest.Time("2026-04-01 00:01:10"))
	assert.Len(t, findings(w), 3, "two should have ended, and one started")
	w.Settle()
	assert.Empty(t, findings(w))
}

func TestPackagesThatWaitOrMoveAreSound(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	named := apptest.Months("named", 1, 100)
	named.RequiresRealName = true
	w.Sell(apptest.Months("month", 1, 100), named)
	w.AtCarrier("89860400000000000001", simulator.Edit{RealName: new(false)})
	cards := w.AddCards("mobile", 4)
	w.Order(cards[0], "named", "month")

	w.AddDevice("gate", cards[1], cards[2])
	w.Order("gate", "month")
	w.Read(cards[1], 30)
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, cards[1]))

	sim, usageID := cards[3], w.Order(cards[3], "month")
	for _, corrected := range []float64{5, 8} {
		w.Read(sim, 10)
		require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usageID, corrected, "goodwill"))
		spare := w.NextICCID()
		require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: sim, New: fleet.Draft{ICCID: spare}, Reason: "broken"}))
		assert.Empty(t, findings(w))
		w.Settle()
		sim = spare
	}
	assert.Empty(t, findings(w))
}

func TestWorkThatGoesOnMeanwhileRaisesNoAlarm(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100), apptest.AddOn("extra", 50))
	card := w.AddCard()
	w.Order(card, "month")

	var checker sync.WaitGroup
	done := make(chan struct{})
	checker.Go(func() {
		for {
			_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { t.Error(f) })
			assert.NoError(t, err)
			select {
			case <-done:
				return
			default:
			}
		}
	})
	defer checker.Wait()
	defer close(done)
	for round := range 8 {
		w.Read(card, float64(100+50*round))
		w.Wait(5 * time.Minute)
		w.Order(card, "extra")
		w.Wait(5 * time.Minute)
	}
	assert.Equal(t, 8, w.Simulated(card).ResumeCalls)
}

func TestTheNightlyPassFiresAndResolvesItsAlert(t *testing.T) {
	w := soundWorld(t)
	w.Exec("insert into holders (id) select generate_series(1001, 2500)")
	at := func(now string) (steps int) {
		w.Clock.Set(apptest.Time(now))
		for more := true; more; steps++ {
			var err error
			more, err = verify.Step(w.Ctx, w.DB, w.Log)
			require.NoError(t, err)
		}
		return steps
	}
	assert.Equal(t, 2, at("2026-03-10 04:00"))
	w.Exec("update cards set holds = 1 where id = 4")
	at("2026-03-11 03:59")
	assert.Empty(t, w.Alerts(alert.VerifyFailed))

	at("2026-03-11 04:00")
	fired := w.Alerts(alert.VerifyFailed)
	require.Len(t, fired, 1)
	assert.EqualValues(t, 1, fired[0].Value)
	assert.Contains(t, fired[0].Detail, "89860400000000000004")
	assert.Contains(t, w.Logged(), `"subject":"card 89860400000000000004"`)

	w.Exec("update cards set holds = 0 where id = 4")
	at("2026-04-02 04:00") // After downtime, before the sweep has caught up.
	assert.False(t, w.Alerts(alert.VerifyFailed)[0].ResolvedAt.IsZero())
}
