package engine

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Within runs work on the holders of some cards, and on others by their ids, as
// part of the caller's transaction. It is neither split nor retried.
func (e *Engine) Within(ctx context.Context, tx store.BulkTx, actor oplog.Actor, cardIDs, holderIDs []int64, work func(*Change) error) error {
	return newChange(ctx, e, request{actor: actor, lock: holdersOfCards(cardIDs, holderIDs...), work: work}).run(tx)
}

// Card returns a card of the locked holders, whose edits are saved with the change.
func (c *Change) Card(id int64) (*fleet.Card, error) { return c.card(id) }

// LoadNew takes in the cards and devices that this transaction has just inserted.
func (c *Change) LoadNew(ids ...int64) error {
	holders := make([]store.Edit[fleet.Holder], len(ids))
	for i, id := range ids {
		holders[i] = store.Edit[fleet.Holder]{Was: &fleet.Holder{ID: id}, Now: &fleet.Holder{ID: id}}
	}
	return c.load(holders)
}

// Join adds a card to a device.
func (c *Change) Join(cardID int64, device *fleet.Device) error {
	if c.holdersByID[device.ID] == nil {
		return errBusy
	}
	return c.joinAll([]int64{cardID}, device)
}

// TakeOver stores, by holder, the packages that subscription.TakeOver has arranged, with
// their orders and opening balances. No package ends here, so no holder lapses.
func (c *Change) TakeOver(sold map[int64][]*subscription.Sold) (err error) {
	count := 0
	for id, packages := range sold {
		if count += len(packages); c.holdersByID[id] == nil {
			return errBusy
		}
	}
	if c.spareIDs, err = store.NextIDs(c.ctx, c.Tx, "package_usages", count); err != nil {
		return err
	}
	mains := make(map[int64]*subscription.PackageUsage)
	for _, h := range c.holders {
		if len(sold[h.ID]) == 0 {
			continue
		}
		if err := c.takeOver(h, sold[h.ID]); err != nil {
			return err
		}
		mains[h.ID] = h.packages.Main()
	}
	if err := c.noteOwedCycles(mains); err != nil {
		return err
	}
	return c.chargeArrears(mains)
}

// noteOwedCycles marks the cards whose first reading stands for a missing opening balance. A card
// that comes to the holder later, or is read afresh on another account, owes nothing.
func (c *Change) noteOwedCycles(mains map[int64]*subscription.PackageUsage) error {
	var cards []*card
	for holderID, main := range mains {
		if main != nil && main.BalanceUnknown {
			cards = append(cards, c.holdersByID[holderID].cards...)
		}
	}
	if err := c.loadMeters(cards); err != nil {
		return err
	}
	for _, card := range cards {
		if m := card.meter.Now; m.ReadAt.IsZero() {
			m.OwesUsageID = mains[card.HolderID].ID
		}
	}
	return nil
}

func (c *Change) takeOver(h *holder, sold []*subscription.Sold) error {
	for _, s := range sold {
		if err := c.addUsage(h, s.Usage); err != nil {
			return err
		}
	}
	for _, s := range sold {
		u, main := s.Usage, s.Usage
		if !u.IsMain() {
			main = sold[u.MasterID-1].Usage
			u.MasterID = main.ID
		}
		order := subscription.NewOrder(u, c.actor, s.OrderedAt(c.Now))
		c.orders = append(c.orders, order)
		entry := c.recordAction(oplog.PackageImported, h.ID, "")
		entry.UsageID, entry.Target, entry.Until = u.ID, order.OrderNo, u.ExpiresAt()
		if u.UsedBytes > 0 {
			describe(entry, u)
			c.charges = append(c.charges, meter.Entry{
				CardID: h.ID, Day: clock.Day(clock.Earliest(c.Now, u.EndsAt.Add(-time.Second)), 0),
				UsageID: u.ID, PeriodStart: main.PeriodStart, Layer: meter.Opening, Bytes: u.UsedBytes,
			})
		}
	}
	if h.packages.Main() != nil {
		c.readAfter(c.Now, h.cards...)
	}
	return nil
}

// Arrear is a card's counter that a package without an opening balance still has to pay for.
type Arrear struct {
	CardID, HolderID, AccountID int64
	CycleStart                  time.Time
	MarkBytes                   int64
}

// Arrears returns what a first reading would have charged to imported main
// packages, given by holder, had it not come before them. Cards are imported
// first and read at once, so it usually has.
func Arrears(ctx context.Context, db bun.IDB, accounts carrieraccount.Accounts, mains map[int64]*subscription.PackageUsage, now time.Time) (owed []Arrear, err error) {
	var ids []int64
	for holderID, main := range mains {
		if main != nil && main.BalanceUnknown {
			ids = append(ids, holderID)
		}
	}
	var read []Arrear
	// Until a reset is seen, a mark may still be the last cycle's.
	err = db.NewRaw(`select card_id, holder_id, account_id, cycle_start, mark_bytes
		from cards join meters on card_id = id
		where holder_id = any(?) and mark_bytes > 0 and (reset_seen or last_cycle_mark_bytes = 0)
		and not exists (select from usage_entries e where e.card_id = cards.id and day >= cycle_start and usage_id <> 0)`,
		store.IDs(ids)).Scan(ctx, &read)
	for _, a := range read {
		billing := accounts.ByID(a.AccountID).Billing()
		if a.CycleStart.Equal(billing.CycleDate(now)) && !mains[a.HolderID].StartsAt.After(billing.StartOf(a.CycleStart)) {
			owed = append(owed, a)
		}
	}
	return owed, err
}

// chargeArrears charges whole counters, in place of what their cycle recorded as unpackaged.
func (c *Change) chargeArrears(mains map[int64]*subscription.PackageUsage) error {
	owed, err := Arrears(c.ctx, c.Tx, c.accounts, mains, c.Now)
	if err != nil {
		return err
	}
	cards := make([]*card, len(owed))
	for i, a := range owed {
		cards[i] = c.cards[a.CardID]
	}
	if err := c.loadMeters(cards); err != nil {
		return err
	}
	bills := make([]bill, len(cards))
	for i, card := range cards {
		m := card.meter.Now
		from := c.accountOf(card.Card).Billing().StartOf(m.CycleStart)
		bills[i] = bill{card: card, payer: c.holderOf(card.Card), Verdict: meter.Verdict{Credit: m.CycleBytes, Charge: m.MarkBytes, From: from}}
		m.CycleBytes, m.Credits = m.MarkBytes, nil
	}
	return c.post(bills)
}
