package stats

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/store"
)

// sources is what the figures of each kind and account are worked out from.
type sources struct {
	now       time.Time
	accounts  carrieraccount.Accounts
	counts    []fleet.Count
	policies  schedule.Policies
	brakes    []*brake.Brake
	lanes     []callbudget.Lane
	leases    []*callbudget.Lease
	limits    []callbudget.Limit
	spent     []callbudget.Spent
	hour, day *rollUp
	backoffs  []struct {
		AccountID int64
		Backoff
	}
	// oldestActivation is the end of the package whose successor has waited longest.
	oldestActivation bun.NullTime
	// anyWaits is set while a package in the fleet waits for first use, so that its cards are read more slowly.
	anyWaits bool

	backlogs                           backlogFigures
	freshness                          freshnessFigures
	outlook                            outlookFigures
	backlogsAt, freshnessAt, outlookAt *time.Time
}

func (in *sources) load(ctx context.Context, tx bun.Tx) error {
	return store.InOrder(
		func() (err error) { in.accounts, err = carrieraccount.All(ctx, tx); return err },
		func() (err error) { in.counts, err = fleet.Counts(ctx, tx); return err },
		func() (err error) { in.policies, err = schedule.LoadPolicies(ctx, tx); return err },
		func() (err error) { in.brakes, err = brake.Holding(ctx, tx); return err },
		func() (err error) { in.lanes, err = callbudget.DueLanes(ctx, tx, in.now); return err },
		func() (err error) { in.limits, err = callbudget.Limits(ctx, tx); return err },
		func() (err error) { in.spent, err = callbudget.LoadSpent(ctx, tx, in.now); return err },
		func() (err error) { in.hour, err = loadRollUp(ctx, tx, in.now, time.Minute, 60); return err },
		func() (err error) { in.day, err = loadRollUp(ctx, tx, in.now, time.Hour, 24); return err },
		func() (err error) { in.backlogs, in.backlogsAt, err = backlogCensus.last(ctx, tx); return err },
		func() (err error) { in.freshness, in.freshnessAt, err = freshnessCensus.last(ctx, tx); return err },
		func() (err error) { in.outlook, in.outlookAt, err = outlookCensus.last(ctx, tx); return err },
		func() (err error) { in.anyWaits, err = subscription.AnyAwaitsFirstUse(ctx, tx); return err },
		func() (err error) { in.leases, err = callbudget.Leases(ctx, tx); return err },
		func() error {
			return tx.NewRaw(`select account_id, backoff_reason as reason, backoff_kind as kind,
				greatest(0, extract(epoch from backoff_until - clock_timestamp()))::float8 as retry_in_seconds
				from call_budgets where backoff_reason is not null`).Scan(ctx, &in.backoffs)
		},
		func() error {
			return tx.NewRaw(`select min(ends_at) from (select * from holders where due_at <= ?0 order by due_at limit ?1) due
				where queued and ends_at <= ?0`, in.now, MaxCounted).Scan(ctx, &in.oldestActivation)
		},
	)
}

func (in *sources) cards(accountID int64) []StateCount {
	cards := make([]StateCount, len(hold.States))
	for i, state := range hold.States {
		cards[i].State = state
		for _, count := range in.counts {
			if count.State == state && within(accountID, count.AccountID) {
				cards[i].Cards += count.Cards
			}
		}
	}
	return cards
}

func (in *sources) activity(accountID int64, kinds ...timing.Kind) Activity {
	return Activity{Hour: in.hour.window(accountID, kinds), Day: in.day.window(accountID, kinds)}
}

func (in *sources) work(accountID int64, kind Kind) Work {
	w := Work{Kind: kind, Activity: in.activity(accountID, kind.timed()...)}
	var limit callbudget.Limit
	if i := slices.IndexFunc(in.limits, func(l callbudget.Limit) bool { return l.Kind == schedule.Kind(kind).LimitedAs() }); i >= 0 {
		limit = in.limits[i]
	}
	w.Paused = limit.Paused
	ofAccount := slices.Contains(AccountKinds, kind)
	if ofAccount || slices.Contains(CallKinds, kind) {
		w.Slots = &Slots{Limit: limit.Concurrency}
		for _, lease := range in.leases {
			if Kind(lease.Kind) == kind && within(accountID, lease.AccountID) {
				w.Slots.InUse += lease.Slots
			}
		}
	}
	switch {
	case in.backlogsAt == nil || kind == PackageCheck || ofAccount:
	case kind == Activation:
		w.Backlog = &Backlog{Due: in.backlogs.Activations.Due, Late: in.backlogs.Activations.Late}
		if !in.oldestActivation.IsZero() {
			w.Backlog.Due = max(1, w.Backlog.Due)
			w.Backlog.OldestSeconds = new(in.now.Sub(in.oldestActivation.Time).Seconds())
		}
	default:
		w.Backlog = in.callBacklog(accountID, kind)
	}
	return w
}

// callBacklog goes by the lanes that are due now, so a backlog that has cleared since its count is gone.
func (in *sources) callBacklog(accountID int64, kind Kind) *Backlog {
	b := new(Backlog)
	for _, lane := range in.lanes {
		if Kind(lane.Kind) != kind || !within(accountID, lane.AccountID) {
			continue
		}
		counted := dueCount{Due: 1}
		for _, c := range in.backlogs.Lanes {
			if c.AccountID == lane.AccountID && c.Kind == lane.Kind && c.Class == lane.Class {
				counted = c.Waiting
			}
		}
		if lane.KeptBack() {
			b.Held += counted.Due
			continue
		}
		b.Due += counted.Due
		b.Late += counted.Late
		if age := in.now.Sub(lane.Oldest).Seconds(); b.OldestSeconds == nil || age > *b.OldestSeconds {
			b.OldestSeconds = &age
		}
	}
	return b
}

func (in *sources) account(a *carrieraccount.Account) Account {
	pace := callbudget.EstimateBeside(a, in.policies, in.counts, in.outlook.Unverified[a.ID], in.spent)
	out := Account{
		ID: a.ID, Code: a.Code, Name: a.Name, Adapter: a.Adapter, Enforcing: a.Enforcing, Paused: a.Paused, Braked: []brake.Cause{},
		Budget: in.budget(a, pace), Cards: in.cards(a.ID),
	}
	for _, kind := range kindsOffered(a) {
		w := in.work(a.ID, kind)
		pausedWithAccount := a.Paused && schedule.Kind(kind).LimitedAs() != schedule.Command
		w.Paused = w.Paused || pausedWithAccount
		out.Work = append(out.Work, w)
	}
	for _, b := range in.brakes {
		if b.AccountID == a.ID {
			out.Braked = b.Causes()
		}
	}
	for _, b := range in.backoffs {
		if b.AccountID == a.ID {
			out.Backoff = &b.Backoff
		}
	}
	if in.freshnessAt != nil {
		out.StaleReadings = new(in.freshness.StaleByAccount[a.ID])
	}
	out.Unseen = in.unseen(a, pace)
	var longest time.Duration
	for _, count := range out.Cards {
		if count.Cards > 0 && count.State != hold.Retired {
			longest = max(longest, pace.Real(in.policies.For(a.ID, count.State)).Usage)
			out.UsageIntervalSeconds = new(longest.Seconds())
		}
	}
	return out
}

func within(scope, accountID int64) bool { return scope == allAccounts || scope == accountID }
