package engine

import (
	"time"

	"simdesk/app/fleet"
	"simdesk/app/meter"
	"simdesk/app/queue"
	"simdesk/app/store"
)

// load takes locked holders into the change, with their cards and their
// current and pending packages.
func (c *Change) load(rows []*fleet.Holder) error {
	if len(rows) == 0 {
		return nil
	}
	ids := make([]int64, len(rows))
	for i, row := range rows {
		h := &holder{Holder: row, was: *row}
		c.holders, c.holdersByID[row.ID], ids[i] = append(c.holders, h), h, row.ID
	}

	var cards []*fleet.Card
	if err := c.Tx.NewSelect().Model(&cards).Where("holder_id = any(?)", store.IDs(ids)).Scan(c.ctx); err != nil {
		return err
	}
	for _, row := range cards {
		h := c.holderOf(row)
		c.cards[row.ID] = &card{Card: row, was: *row, alarmed: row.Alarming()}
		h.cards = append(h.cards, c.cards[row.ID])
	}
	return c.loadPackages("holder_id = any(?) and status <= ?", store.IDs(ids), queue.Exhausted)
}

// loadNew takes in a holder that this transaction has just inserted.
func (c *Change) loadNew(id int64) error { return c.load([]*fleet.Holder{{ID: id}}) }

// loadEnded adds packages that have ended: those of some holders that were in force
// after an instant, and those with the given ids.
func (c *Change) loadEnded(holderIDs []int64, after time.Time, usageIDs []int64) error {
	if len(holderIDs) == 0 && len(usageIDs) == 0 {
		return nil
	}
	return c.loadPackages("holder_id = any(?) and ends_at > ? or id = any(?)", store.IDs(holderIDs), after, store.IDs(usageIDs))
}

func (c *Change) loadPackages(where string, args ...any) error {
	usages, err := queue.Load(c.ctx, c.Tx, where, args...)
	for _, u := range usages {
		h := c.holdersByID[u.HolderID]
		if _, loaded := c.usages[u.ID]; loaded || h == nil {
			continue
		}
		was := *u
		c.usages[u.ID] = store.Edit[queue.Usage]{Was: &was, Now: u}
		h.packages = append(h.packages, u)
		if n := len(h.packages); n > 1 && h.packages[n-2].ID > u.ID {
			h.packages.Sort()
		}
	}
	return err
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
	var meters []*meter.Meter
	err := c.Tx.NewSelect().Model(&meters).Where("card_id = any(?)", store.IDs(ids)).Scan(c.ctx)
	for _, m := range meters {
		was := *m
		c.cards[m.CardID].meter = store.Edit[meter.Meter]{Was: &was, Now: m}
	}
	return err
}

// loadPeriods adds the closed allowance periods of some packages, from an instant on.
func (c *Change) loadPeriods(usageIDs []int64, from time.Time) error {
	if len(usageIDs) == 0 {
		return nil
	}
	var periods []*queue.Period
	err := c.Tx.NewSelect().Model(&periods).Where("usage_id = any(?) and period_start >= ?", store.IDs(usageIDs), from).Scan(c.ctx)
	for _, p := range periods {
		if key := (periodKey{p.UsageID, p.Start.UnixMicro()}); c.periods[key] == nil {
			c.periods[key] = p
		}
	}
	return err
}

// balance returns the usage of the package's allowance period that began at start.
func (c *Change) balance(u *queue.Usage, start time.Time) *int64 {
	if !u.IsMain() || !start.Before(u.PeriodStart) {
		return &u.UsedBytes
	}
	key := periodKey{u.ID, start.UnixMicro()}
	if c.periods[key] == nil {
		c.periods[key] = &queue.Period{UsageID: u.ID, Start: start}
	}
	return &c.periods[key].UsedBytes
}
