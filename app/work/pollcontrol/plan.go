package pollcontrol

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
	"simdesk/app/query/stats"
)

// Plan is what the policies come to on the fleet as it is.
type Plan struct {
	// Rules are in the order in which they are tried. The last has the defaults, and no policy.
	Rules []*Rule
	// Rescheduling is set while checks are still being pulled forward after a change.
	Rescheduling bool
}

// Rule is a policy and the cards that it is the first to match.
type Rule struct {
	Policy *schedule.Policy
	// Account is nil when the rule applies to all.
	Account *carrieraccount.Account
	Asked   schedule.Intervals
	Cards   int64
	// Stretched lists the accounts whose budgets cannot meet the intervals.
	Stretched []Stretch
	// LongestUnread is the most that one of its cards can go without a reading, while its carrier answers.
	LongestUnread time.Duration
	// LongestUnreadWaiting is the same for a card whose package waits for first use. It is zero if none in the fleet does.
	LongestUnreadWaiting time.Duration
}

// Stretch is the intervals that an account's budget really allows.
type Stretch struct {
	Account *carrieraccount.Account
	Real    schedule.Intervals
}

// LoadPlan works the plan out from the card counts, without reading a card.
func LoadPlan(ctx context.Context, db *store.DB) (*Plan, error) {
	// Counts come first, so that every account in them is in the list.
	counts, err := fleet.Counts(ctx, db)
	if err != nil {
		return nil, err
	}
	l, err := loadPolicyList(ctx, db)
	if err != nil {
		return nil, err
	}
	unverified, err := stats.Unverified(ctx, db)
	if err != nil {
		return nil, err
	}
	spent, err := callbudget.LoadSpent(ctx, db, db.Clock.Now())
	if err != nil {
		return nil, err
	}
	anyWaits, err := subscription.AnyAwaitsFirstUse(ctx, db)
	if err != nil {
		return nil, err
	}

	plan := new(Plan)
	for _, p := range l.policies {
		plan.Rules = append(plan.Rules, &Rule{Policy: p, Account: l.accounts.ByID(p.AccountID), Asked: p.Intervals()})
	}
	plan.Rules = append(plan.Rules, &Rule{Asked: schedule.DefaultIntervals})
	for _, count := range counts {
		if count.State == hold.Retired {
			continue
		}
		a := l.accounts.ByID(count.AccountID)
		policy := l.policies.Match(count.AccountID, count.State)
		rule := plan.Rules[slices.IndexFunc(plan.Rules, func(r *Rule) bool { return r.Policy == policy })]
		rule.Cards += count.Cards
		pace := callbudget.EstimateBeside(a, l.policies, counts, unverified[a.ID], spent)
		rule.LongestUnread = max(rule.LongestUnread, pace.LongestUnread(rule.Asked.Usage))
		if anyWaits {
			rule.LongestUnreadWaiting = max(rule.LongestUnreadWaiting, pace.LongestUnreadWaiting(rule.Asked.Usage))
		}
		stretch := Stretch{a, pace.Real(rule.Asked)}
		if stretch.Real != rule.Asked && !slices.Contains(rule.Stretched, stretch) {
			rule.Stretched = append(rule.Stretched, stretch)
		}
	}
	plan.Rescheduling, err = RescheduleDue(db).Exists(ctx)
	if err != nil {
		return nil, fmt.Errorf("look whether checks are being rescheduled: %w", err)
	}
	return plan, nil
}
