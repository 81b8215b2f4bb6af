package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// loadRules reads what every change goes by, so that an edit to it needs no restart.
func (c *Change) loadRules() (err error) {
	tx := c.engine.db.Prepared(c.Tx, c.Now)
	if c.settings, err = settings.Load(c.ctx, tx); err != nil {
		return err
	}
	if c.alertRules, err = alert.LoadRules(c.ctx, tx); err != nil {
		return err
	}
	if c.accounts, err = carrieraccount.All(c.ctx, tx); err != nil {
		return err
	}
	c.policies, err = schedule.LoadPolicies(c.ctx, tx)
	return err
}

// load takes locked holders into the change, with their cards and their
// current and pending packages.
func (c *Change) load(rows []store.Edit[fleet.Holder]) error {
	if len(rows) == 0 {
		return nil
	}
	ids := make([]int64, len(rows))
	for i, row := range rows {
		h := &holder{Holder: row.Now, row: row}
		c.holders = append(c.holders, h)
		c.holdersByID[h.ID] = h
		ids[i] = h.ID
	}

	cards, err := store.LoadAll[fleet.Card](c.ctx, c.bulk, "where holder_id = any($1)", ids)
	if err != nil {
		return err
	}
	for _, row := range cards {
		h := c.holdersByID[row.Now.HolderID]
		added := &card{Card: row.Now, row: row, commandAlertOpen: row.Now.Alarming()}
		c.cards[added.ID] = added
		h.cards = append(h.cards, added)
	}
	if err := c.loadLivePackages(ids); err != nil {
		return err
	}
	return c.loadPools(c.holders[len(c.holders)-len(rows):])
}

// loadLivePackages loads the current packages of some holders, and the pending ones that the request needs.
func (c *Change) loadLivePackages(ids []int64) error {
	if c.request.pending != allPending {
		return c.loadCurrentAndDue(ids)
	}
	return c.loadPackages(currentOrPending, ids)
}

// loadCurrentAndDue loads the current packages, and the pending ones of only those holders on which one could start now.
func (c *Change) loadCurrentAndDue(ids []int64) error {
	if err := c.loadPackages(currentOnly, ids); err != nil {
		return err
	}
	var mayStart []int64
	for _, id := range ids {
		h := c.holdersByID[id]
		main := h.packages.Main()
		h.pendingNotLoaded = main != nil && c.Now.Before(main.EndsAt)
		if !h.pendingNotLoaded {
			mayStart = append(mayStart, id)
		}
	}
	if len(mayStart) == 0 {
		return nil
	}
	return c.loadPackages(currentOrPending, mayStart)
}

// The statuses are spelled out, so that the planner sees that its partial index applies.
// A package that waits for first use is loaded with the current ones.
var (
	currentOrPending = fmt.Sprintf("where holder_id = any($1) and status <= %d", subscription.Exhausted)
	currentOnly      = "where holder_id = any($1) and " + subscription.CurrentOrWaitingSQL
)

// loadEnded adds packages that have ended: those of some holders that were in force
// after an instant, and those with the given ids.
func (c *Change) loadEnded(holderIDs []int64, after time.Time, usageIDs []int64) error {
	if len(holderIDs) == 0 && len(usageIDs) == 0 {
		return nil
	}
	return c.loadPackages("where holder_id = any($1) and ends_at > $2 or id = any($3)", holderIDs, after, usageIDs)
}

func (c *Change) loadPackages(where string, args ...any) error {
	rows, err := store.LoadAll[subscription.PackageUsage](c.ctx, c.bulk, where, args...)
	if err != nil {
		return err
	}
	added := make(subscription.Queue, 0, len(rows))
	// In the order of their ids, a holder's packages seldom need sorting again.
	slices.SortFunc(rows, func(a, b store.Edit[subscription.PackageUsage]) int { return cmp.Compare(a.Now.ID, b.Now.ID) })
	for _, row := range rows {
		u := row.Now
		h := c.holdersByID[u.HolderID]
		if _, known := c.usages[u.ID]; known || h == nil {
			continue
		}
		c.usages[u.ID] = row
		added = append(added, u)
		h.packages = append(h.packages, u)
		if n := len(h.packages); n > 1 && h.packages[n-2].ID > u.ID {
			h.packages.Sort()
		}
	}
	return added.LoadTerms(c.ctx, c.Tx)
}

func (c *Change) loadMeters(cards []*card) error {
	var ids []int64
	for _, card := range cards {
		if card.meter.Now == nil {
			ids = append(ids, card.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	rows, err := store.LoadAll[meter.Meter](c.ctx, c.bulk, "where card_id = any($1)", ids)
	if err != nil {
		return fmt.Errorf("load the meters of %d cards: %w", len(ids), err)
	}
	for _, row := range rows {
		c.cards[row.Now.CardID].meter = row
	}
	return nil
}

// loadPeriods adds the closed allowance periods of some packages, from an instant on.
func (c *Change) loadPeriods(usageIDs []int64, from time.Time) error {
	if len(usageIDs) == 0 {
		return nil
	}
	periods, err := subscription.LoadPeriods(c.ctx, c.Tx, usageIDs, from)
	for _, p := range periods {
		if key := (periodKey{p.UsageID, p.Start.UnixMicro()}); c.periods[key] == nil {
			c.periods[key] = p
		}
	}
	return err
}

// balance returns the usage of the package's allowance period that began at start.
func (c *Change) balance(u *subscription.PackageUsage, start time.Time) *int64 {
	if u.IsTestPeriod(start) {
		return &u.TestUsedBytes
	}
	if !u.IsMain() || !start.Before(u.PeriodStart) {
		return &u.UsedBytes
	}
	key := periodKey{u.ID, start.UnixMicro()}
	if c.periods[key] == nil {
		c.periods[key] = &subscription.Period{UsageID: u.ID, Start: start}
	}
	return &c.periods[key].UsedBytes
}
