package find_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
)

// requireMirrors wants a condition in SQL to pass the same rows as a rule in Go, and those to be some but not all.
func requireMirrors[Row any](w *apptest.World, rows []Row, condition schema.QueryWithArgs, rule func(*Row) bool) {
	w.T.Helper()
	var passed []bool
	require.NoError(w.T, w.DB.NewSelect().With("given", w.DB.NewValues(&rows).WithOrder()).Table("given").
		ColumnExpr("(?) is true", condition).Order("_order").Scan(w.Ctx, &passed))
	for i := range rows {
		require.Equal(w.T, rule(&rows[i]), passed[i], "%s of %+v", condition.Query, rows[i])
	}
	require.Subset(w.T, passed, []bool{true, false}, condition.Query)
}

// vary returns each row once with each of some values.
func vary[Row, Value any](rows []Row, set func(*Row, Value), values ...Value) (varied []Row) {
	for _, row := range rows {
		for _, value := range values {
			set(&row, value)
			varied = append(varied, row)
		}
	}
	return varied
}

func TestEachConditionInSQLPassesWhatItsRuleInGoDoes(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	now := w.Clock.Now()
	var never time.Time

	cards := vary(make([]hold.Service, 1), func(s *hold.Service, state carrier.State) { s.Observe(carrier.Status{State: state}, now) },
		"", carrier.Inactive, carrier.Running, carrier.Stopped, carrier.Cancelled)
	cards = vary(cards, func(s *hold.Service, at time.Time) { s.RetiredAt = at }, never, now)
	cards = vary(cards, func(s *hold.Service, on bool) { s.Holds = s.Holds.With(hold.Manual, on) }, false, true)
	cards = vary(cards, func(s *hold.Service, on bool) { s.LeftToFirstUse = on }, false, true)
	cards = vary(cards, func(s *hold.Service, supply hold.Supply) { s.Settle(supply, 0, now) }, hold.NoSupply, hold.Ample, hold.Low, hold.Spent)
	requireMirrors(w, cards, bun.SafeQuery(hold.ActivationDueSQL), (*hold.Service).ActivationDue)
	requireMirrors(w, cards, bun.SafeQuery(hold.AwaitsCancellationSQL), (*hold.Service).AwaitsCancellation)

	type usage = subscription.PackageUsage
	usages := vary(make([]usage, 1), func(u *usage, status subscription.Status) { u.Status = status },
		subscription.Pending, subscription.Active, subscription.Exhausted, subscription.Expired, subscription.Cancelled)
	usages = vary(usages, func(u *usage, at time.Time) { u.StartsBy = at }, never, now)
	usages = vary(usages, func(u *usage, at time.Time) { u.StartsAt = at }, never, now)
	requireMirrors(w, usages, bun.SafeQuery(subscription.AwaitsFirstUseSQL), (*usage).AwaitsFirstUse)
	requireMirrors(w, usages, bun.SafeQuery(subscription.CurrentOrWaitingSQL), func(u *usage) bool {
		return u.Current() || u.AwaitsFirstUse() || u.Owed() && !u.StartsBy.IsZero()
	})

	renewals := vary(make([]renewal.Automatic, 1), func(a *renewal.Automatic, at time.Time) { a.RenewAt = at }, never, now)
	renewals = vary(renewals, func(a *renewal.Automatic, failure renewal.Failure) { a.RenewalFailure = failure }, "", renewal.ShortOfMoney)
	requireMirrors(w, renewals, bun.SafeQuery(renewal.WillRenewSQL), (*renewal.Automatic).WillRenew)

	groups := make([]cardgroup.Group, 1)
	groups[0].ReadAt = now
	groups[0].CycleStart = apptest.Time("2026-03-01")
	groups = vary(groups, func(g *cardgroup.Group, bytes int64) { g.AllowanceBytes = bytes }, 0, 100)
	groups = vary(groups, func(g *cardgroup.Group, bytes int64) { g.UsedBytes = bytes }, 0, 99, 100)
	groups = vary(groups, func(g *cardgroup.Group, perHour int64) {
		g.PerHour = perHour
		g.Forecast(meter.Billing{CycleStartDay: 1})
	}, 0, 1)
	requireMirrors(w, groups, bun.SafeQuery(cardgroup.IsShortSQL), (*cardgroup.Group).IsShort)

	pool := &fleet.Pool{CardLimitBytes: 100, AllowancePeriod: fleet.AllowancePeriod{UsageID: 2, PeriodStart: now}}
	members := vary(make([]fleet.Member, 1), func(m *fleet.Member, id int64) { m.UsageID = id }, 0, 1, 2)
	members = vary(members, func(m *fleet.Member, at time.Time) { m.PeriodStart = at }, never, now.AddDate(0, -1, 0), now)
	members = vary(members, func(m *fleet.Member, bytes int64) { m.UsedBytes = bytes }, 0, 99, 100, 101)
	requireMirrors(w, members, pool.AllowsNothingSQL(), func(m *fleet.Member) bool {
		left, hasCap := pool.Allows(m)
		return hasCap && left == 0
	})
}
