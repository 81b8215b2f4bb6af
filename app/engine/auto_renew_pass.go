package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/health"
	"simdesk/app/platform/store"
)

// RenewalsDue selects a row if an automatic renewal is due. None is while more than a batch of hand-overs waits.
func RenewalsDue(db bun.IDB, now time.Time) *bun.SelectQuery {
	first := db.NewSelect().Table("holders").Column("renew_at").Where("renew_at is not null").Order("renew_at").Limit(1)
	pastOneBatch := db.NewSelect().Table("holders").Column("due_at").Where("due_at <= ?", now).Order("due_at").Offset(BatchSize).Limit(1)
	return db.NewSelect().ColumnExpr("1").Where("(?) <= ? and (?) is null", first, now, pastOneBatch)
}

// RenewStep tries one batch of the automatic renewals that are due, and reports whether it found any. Steps may overlap.
func (e *Engine) RenewStep(ctx context.Context) (found bool, err error) {
	now := e.db.Clock.Now()
	due, err := RenewalsDue(e.db, now).Exists(ctx)
	if err != nil {
		return false, fmt.Errorf("look for renewals that are due: %w", err)
	}
	if !due {
		return false, nil
	}
	longestDue := lock{which: fmt.Sprintf("renew_at <= $1 order by renew_at limit %d", BatchSize), args: []any{now}, mode: skipBusy}
	c, err := e.attempt(ctx, request{doing: "renew the holders that are due", lock: longestDue, work: (*Change).renewDue})
	if len(c.holders) == 0 || store.Unavailable(err) {
		return false, err
	}
	if err == nil {
		return true, nil
	}
	ids := make([]int64, len(c.holders))
	for i, h := range c.holders {
		ids[i] = h.ID
	}
	return true, e.renewHolders(ctx, ids)
}

// RetryRenewals has a customer's failed renewals tried again at once, those that end soonest first.
// It tries one batch itself, and leaves the rest to the workers. It locks holders, so call it after a payment has committed.
func (e *Engine) RetryRenewals(ctx context.Context, customerID int64) error {
	var ids []int64
	err := e.db.NewRaw(`with failing as (
			select id from holders where renewal_failure is not null and renew_at is not null and customer_id = ?0
			order by is_pool, id for no key update),
		hastened as (
			update holders set renew_at = least(renew_at, ?1) where id = any(array(select id from failing))
			returning id, coalesce(ends_at, lapsed_at) as ends_at)
		select id from hastened order by ends_at, id limit ?2`, customerID, e.db.Clock.Now(), BatchSize).Scan(ctx, &ids)
	if err != nil {
		return fmt.Errorf("bring the failed renewals of customer %d forward: %w", customerID, err)
	}
	return e.renewHolders(ctx, ids)
}

// renewHolders tries the due renewals of some holders. An error that one meets even alone counts as a failed try.
func (e *Engine) renewHolders(ctx context.Context, ids []int64) error {
	failed := make(map[int64]error)
	build := func(part []int64) request {
		return request{doing: fmt.Sprintf("renew %d holders", len(part)), lock: holdersByID(part...), work: (*Change).renewDue}
	}
	if err := e.runHalving(ctx, ids, build, failed); err != nil {
		return err
	}
	for id, cause := range failed {
		e.log.Error("renewal failed", "holder_id", id, "error", cause)
		e.db.Health.CountError(health.Job, cause)
		r := request{doing: fmt.Sprintf("record the failed renewal of holder %d", id), lock: holdersByID(id), work: (*Change).failDueRenewals}
		if err := e.runAlone(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// dueRenewal is a holder with the main package to renew.
type dueRenewal struct {
	holder *holder
	main   *subscription.PackageUsage
}

func (c *Change) renewDue() error {
	due, err := c.dueRenewals()
	if err != nil {
		return err
	}
	offers := make(renewalOffers)
	for _, r := range due {
		if renewal.TooLate(r.main.EndsAt, c.Now) {
			r.holder.RenewAt = time.Time{}
		} else if err := c.tryRenewal(r.holder, r.main, offers); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) failDueRenewals() error {
	due, err := c.dueRenewals()
	for _, r := range due {
		c.failRenewal(r.holder, r.main, renewal.Other)
	}
	return err
}

// dueRenewals has the soonest end first, since a customer's money may not reach to the last.
func (c *Change) dueRenewals() (due []dueRenewal, err error) {
	holders := slices.DeleteFunc(slices.Clone(c.holders), func(h *holder) bool { return h.RenewAt.IsZero() || h.RenewAt.After(c.Now) })
	var ended []int64
	for _, h := range holders {
		if h.packages.Main() == nil {
			ended = append(ended, h.RenewalUsageID)
		}
	}
	if err := c.loadEnded(nil, time.Time{}, ended); err != nil {
		return nil, fmt.Errorf("load the %d ended packages to renew: %w", len(ended), err)
	}
	for _, h := range holders {
		main := h.packages.Main()
		if main == nil {
			main = h.packages.Find(h.RenewalUsageID)
		}
		due = append(due, dueRenewal{holder: h, main: main})
	}
	slices.SortStableFunc(due, func(a, b dueRenewal) int { return a.main.EndsAt.Compare(b.main.EndsAt) })
	return due, nil
}
