// Package pollcontrol is what operators do to the polling: its policies, limits and
// pauses. Pollers read them with every batch, so a change needs no restart.
package pollcontrol

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

const (
	maxPolicies = 100
	maxName     = 100
	maxMinutes  = 90 * 24 * 60
)

// States are those that a policy can match. A retired card is not polled.
var States = slices.DeleteFunc(slices.Clone(hold.States), func(s hold.State) bool { return s == hold.Retired })

// PolicyDraft is a polling policy as an operator describes it. A blank account or state matches all.
type PolicyDraft struct {
	Name                                         string
	AccountCode                                  string
	State                                        hold.State
	UsageMinutes, StatusMinutes, RealNameMinutes int64
}

func (d PolicyDraft) fill(p *schedule.Policy, accounts carrieraccount.Accounts) error {
	name, err := fault.RequiredLine("name", d.Name, maxName)
	if err != nil {
		return err
	}
	p.Name = name
	p.AccountID = 0
	p.State = d.State
	if d.AccountCode != "" {
		a, err := accounts.ByCode(d.AccountCode)
		if err != nil {
			return err
		}
		p.AccountID = a.ID
	}
	if d.State != "" {
		err = fault.OneOf("state", d.State, States...)
	}
	p.UsageSeconds = d.UsageMinutes * 60
	p.StatusSeconds = d.StatusMinutes * 60
	p.RealNameSeconds = d.RealNameMinutes * 60
	return cmp.Or(err,
		fault.Between("usage_minutes", d.UsageMinutes, 1, maxMinutes),
		fault.Between("status_minutes", d.StatusMinutes, 1, maxMinutes),
		fault.Between("real_name_minutes", d.RealNameMinutes, 1, maxMinutes))
}

// DraftOf is a policy as an edit starts from it. With an id of zero it has the default intervals.
func DraftOf(ctx context.Context, db bun.IDB, id int64) (PolicyDraft, error) {
	if id == 0 {
		return draftWith(schedule.DefaultIntervals), nil
	}
	l, err := loadPolicyList(ctx, db)
	if err != nil {
		return PolicyDraft{}, err
	}
	i, err := l.find(id)
	if err != nil {
		return PolicyDraft{}, err
	}
	return l.draft(i), nil
}

func draftWith(intervals schedule.Intervals) PolicyDraft {
	return PolicyDraft{
		UsageMinutes:    int64(intervals.Usage / time.Minute),
		StatusMinutes:   int64(intervals.Status / time.Minute),
		RealNameMinutes: int64(intervals.RealName / time.Minute),
	}
}

// draftOf takes a nil account for a policy that applies to all.
func draftOf(p *schedule.Policy, a *carrieraccount.Account) PolicyDraft {
	d := draftWith(p.Intervals())
	d.Name = p.Name
	d.State = p.State
	if a != nil {
		d.AccountCode = a.Code
	}
	return d
}

// AddPolicy puts a policy last in the order.
func AddPolicy(ctx context.Context, db *store.DB, actor oplog.Actor, draft PolicyDraft) error {
	return changePolicies(ctx, db, actor, oplog.PolicyAdded, func(tx bun.Tx, l *policyList) (*schedule.Policy, error) {
		if len(l.policies) >= maxPolicies {
			return nil, fault.Conflict("error.policies_full", strconv.Itoa(maxPolicies))
		}
		p := new(schedule.Policy)
		if err := draft.fill(p, l.accounts); err != nil {
			return nil, err
		}
		l.policies = append(l.policies, p)
		_, err := tx.NewInsert().Model(p).Exec(ctx)
		return p, err
	})
}

// EditPolicy changes a policy, which keeps its position.
func EditPolicy(ctx context.Context, db *store.DB, actor oplog.Actor, id int64, draft PolicyDraft) error {
	return changePolicies(ctx, db, actor, oplog.PolicyEdited, func(_ bun.Tx, l *policyList) (*schedule.Policy, error) {
		i, err := l.find(id)
		if err != nil {
			return nil, err
		}
		if err := shown.Check(ctx, l.draft(i).Shown()); err != nil {
			return nil, err
		}
		return l.policies[i], draft.fill(l.policies[i], l.accounts)
	})
}

// MovePolicy gives a policy another position in the order, the first being 1.
func MovePolicy(ctx context.Context, db *store.DB, actor oplog.Actor, id, position int64) error {
	return changePolicies(ctx, db, actor, oplog.PolicyMoved, func(_ bun.Tx, l *policyList) (*schedule.Policy, error) {
		i, err := l.find(id)
		if err := cmp.Or(err, shown.Check(ctx, PositionShown(i+1)), fault.Between("position", position, 1, int64(len(l.policies)))); err != nil {
			return nil, err
		}
		p := l.policies[i]
		l.policies = slices.Insert(slices.Delete(l.policies, i, i+1), int(position-1), p)
		return p, nil
	})
}

// DeletePolicy leaves a policy's cards to those after it.
func DeletePolicy(ctx context.Context, db *store.DB, actor oplog.Actor, id int64) error {
	return changePolicies(ctx, db, actor, oplog.PolicyDeleted, func(tx bun.Tx, l *policyList) (*schedule.Policy, error) {
		i, err := l.find(id)
		if err != nil {
			return nil, err
		}
		if err := shown.Check(ctx, l.draft(i).Shown()); err != nil {
			return nil, err
		}
		p := l.policies[i]
		l.policies = slices.Delete(l.policies, i, i+1)
		_, err = tx.NewDelete().Model(p).WherePK().Exec(ctx)
		return p, err
	})
}

// changePolicies stores the list as edit leaves it, and starts a reschedule if any interval is now shorter.
func changePolicies(ctx context.Context, db *store.DB, actor oplog.Actor, event oplog.Type, edit func(bun.Tx, *policyList) (*schedule.Policy, error)) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		// The pass's row also keeps two edits apart.
		if _, err := tx.ExecContext(ctx, "select from reschedule_pass for update"); err != nil {
			return err
		}
		l, err := loadPolicyList(ctx, tx)
		if err != nil {
			return err
		}
		before := l.intervals()
		was := l.shownByID()
		changed, err := edit(tx, l)
		if err != nil {
			return err
		}
		for i, p := range l.policies {
			p.Position = i + 1
			if _, err := tx.NewUpdate().Model(p).WherePK().Exec(ctx); err != nil {
				return err
			}
		}
		shortened := !slices.EqualFunc(before, l.intervals(), func(was, now interval) bool { return was.Seconds <= now.Seconds })
		if shortened {
			if _, err := tx.ExecContext(ctx, "update reschedule_pass set last_card_id = 0"); err != nil {
				return err
			}
		}
		changes := shown.Diff(was[changed.ID], l.shownByID()[changed.ID])
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: event, Actor: actor, Target: changed.Name, Changes: changes})
	})
	if err != nil {
		return fmt.Errorf("change the polling policies: %w", err)
	}
	return nil
}

// policyList is the policies, and the accounts that they apply to.
type policyList struct {
	policies schedule.Policies
	accounts carrieraccount.Accounts
}

func loadPolicyList(ctx context.Context, db bun.IDB) (l *policyList, err error) {
	l = new(policyList)
	if l.policies, err = schedule.LoadPolicies(ctx, db); err != nil {
		return nil, err
	}
	l.accounts, err = carrieraccount.All(ctx, db)
	return l, err
}

func (l *policyList) find(id int64) (int, error) {
	i := slices.IndexFunc(l.policies, func(p *schedule.Policy) bool { return p.ID == id })
	if i < 0 {
		return 0, fault.NotFound("error.policy_unknown")
	}
	return i, nil
}

func (l *policyList) draft(i int) PolicyDraft {
	return draftOf(l.policies[i], l.accounts.ByID(l.policies[i].AccountID))
}

// shownByID describes each policy with its position.
func (l *policyList) shownByID() map[int64]shown.Values {
	described := make(map[int64]shown.Values, len(l.policies))
	for i, p := range l.policies {
		described[p.ID] = append(l.draft(i).Shown(), PositionShown(i+1)...)
	}
	return described
}
