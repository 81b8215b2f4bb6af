package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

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
		where holder_id = any(?) and mark_bytes > 0 and (reset_seen or mark_named or last_cycle_mark_bytes = 0)
		and not exists (select from usage_entries e where e.card_id = cards.id and day >= cycle_start and usage_id <> 0)`,
		store.IDs(ids)).Scan(ctx, &read)
	if err != nil {
		return nil, fmt.Errorf("load the counters of %d holders: %w", len(ids), err)
	}
	for _, a := range read {
		billing := accounts.ByID(a.AccountID).Billing()
		if a.CycleStart.Equal(billing.CycleDate(now)) && !mains[a.HolderID].StartsAt.After(billing.StartOf(a.CycleStart)) {
			owed = append(owed, a)
		}
	}
	return owed, nil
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
		m.CycleBytes = m.MarkBytes
		m.Credits = nil
	}
	return c.post(bills)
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
