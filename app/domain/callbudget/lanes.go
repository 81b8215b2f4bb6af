// Package callbudget says which of the calls that are due may go out now, who is making
// them, and how late an account's call budget makes its routine checks.
package callbudget

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
)

// Lane is the calls of one kind and class on one account.
type Lane struct {
	AccountID int64
	Kind      schedule.Kind
	Class     schedule.Class
	// Oldest is when its longest-waiting call came due.
	Oldest time.Time
	Gate
}

// Gate is what can hold an account's calls of one kind back.
type Gate struct {
	Enforcing    bool
	Paused       bool
	QuotaBraked  bool
	LapsesBraked bool
	// BackingOff is set while the carrier is throttling or down.
	BackingOff bool
	// ActivationOff is set while the account's ability to activate is switched off.
	ActivationOff bool
}

// Open reports whether calls of a class may go out.
func (g Gate) Open(class schedule.Class) bool {
	switch {
	case g.BackingOff, class == schedule.ActivateInBulk && g.ActivationOff:
		return false
	case class == schedule.ResumeByHand, class == schedule.StopByHand, class == schedule.OneCard:
		return true // Somebody is waiting for it.
	case class == schedule.StopForQuota && g.QuotaBraked, class == schedule.StopForNoPackage && g.LapsesBraked:
		return false
	case class.Automatic():
		return g.Enforcing
	default:
		return !g.Paused
	}
}

// KeptBack reports whether the lane's calls wait on purpose: paused, braked or only observed.
// Nobody chose a back-off, so what waits for the carrier is backlog.
func (l Lane) KeptBack() bool {
	l.BackingOff = false
	return !l.Open(l.Class)
}

// dueLanes probes the index once for each lane, so it costs the same at any size of fleet or backlog.
// What is not probed is looked up in subqueries, since planning them as joins took longer than the probes.
var dueLanes = `
	select account.id as account_id, due.*, account.adapter, account.cycle_start_day, account.cycle_zone, account.enforcing,
		account.switched_off, coalesce('activation' = any(account.switched_off), false) as activation_off,
		account.paused or (select paused from call_kinds where kind = due.limited_as) as paused,
		(select quota_since is not null from brakes where account_id = account.id) as quota_braked,
		(select lapse_since is not null from brakes where account_id = account.id) as lapses_braked,
		(select coalesce(backoff_until > clock_timestamp(), false) from call_budgets where account_id = account.id) as backing_off
	from accounts account, lateral (
		select name.*, case
			when name.class > 0 then (
				select due_at from calls where account_id = account.id and kind = name.kind and class = name.class order by due_at limit 1)
			else coalesce((select coalesce(due_at, 'infinity') from account_work where account_id = account.id and kind = name.kind), ?0)
			end as oldest
		from ` + laneNames() + ` name (kind, class, limited_as)
		offset 0) due
	where due.oldest <= ?0`

// laneNames is the SQL for every lane that an account can have. Work on a whole account has class 0 there.
func laneNames() string {
	var kinds, classes, limits []string
	add := func(kind schedule.Kind, class schedule.Class) {
		kinds = append(kinds, string(kind))
		classes = append(classes, strconv.Itoa(int(class)))
		limits = append(limits, string(kind.LimitedAs()))
	}
	for _, kind := range schedule.Kinds {
		for _, class := range schedule.ClassesOf(kind) {
			add(kind, class)
		}
	}
	for _, kind := range schedule.AccountKinds {
		add(kind, 0)
	}
	return fmt.Sprintf("unnest('{%s}'::text[], '{%s}'::smallint[], '{%s}'::text[])",
		strings.Join(kinds, ","), strings.Join(classes, ","), strings.Join(limits, ","))
}

// DueLanes returns the lanes that have a call due, open or not. Work on a whole
// account is among them where its carrier offers the calls.
func DueLanes(ctx context.Context, db bun.IDB, now time.Time) (lanes []Lane, err error) {
	var rows []struct {
		Lane
		LimitedAs     schedule.Kind
		Adapter       string
		CycleStartDay int64
		CycleZone     string
		SwitchedOff   []carrier.Ability `bun:",array"`
	}
	if err := db.NewRaw(dueLanes, now).Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("find the calls that are due: %w", err)
	}
	for _, row := range rows {
		if row.Kind.OfAccount() {
			account := carrieraccount.Account{Adapter: row.Adapter, CycleStartDay: row.CycleStartDay, CycleZone: row.CycleZone, SwitchedOff: row.SwitchedOff}
			class, offered := schedule.ClassOfAccountWork(row.Kind, account.Protocol().Abilities)
			if !offered {
				continue
			}
			row.Class = class
		}
		lanes = append(lanes, row.Lane)
	}
	return lanes, nil
}

// OpenLanes returns the lanes that have a call due which may go out.
func OpenLanes(ctx context.Context, db bun.IDB, now time.Time) ([]Lane, error) {
	lanes, err := DueLanes(ctx, db, now)
	return slices.DeleteFunc(lanes, func(l Lane) bool { return !l.Open(l.Class) }), err
}
