// Package billing keeps the customers' money: their own prices, their ledgers (账户流水), and what they may still spend.
package billing

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// Kind says why money moved. The names are part of the API.
type Kind string

// The kinds of entry.
const (
	Order      Kind = "order"
	Refund     Kind = "refund"
	Payment    Kind = "payment"
	Adjustment Kind = "adjustment"
	// Merged takes a merged customer's balance off its ledger, or adds it to that of the one that remains.
	Merged Kind = "merge"
)

// Kinds lists them.
var Kinds = []Kind{Order, Refund, Payment, Adjustment, Merged}

// Entry is one line of a customer's ledger. It is never edited.
type Entry struct {
	bun.BaseModel `bun:"table:balance_entries,alias:entry"`

	ID         int64 `bun:",pk,autoincrement"`
	CustomerID int64
	At         time.Time
	Kind       Kind
	// AmountFen is what it adds to the balance, and so is below zero for an order.
	AmountFen int64
	// BalanceFen and SpentFen are the wallet's after it.
	BalanceFen     int64
	SpentFen       int64
	OrderID        int64       `bun:",nullzero"`
	Reason         string      `bun:",nullzero"`
	IdempotencyKey string      `bun:",nullzero"`
	Actor          oplog.Actor `bun:",nullzero"`
}

// Post adds entries to their customers' ledgers, in the order given, and logs each balance that they bring low.
// It checks no limit. It locks the customers, so a transaction calls it after it has locked its holders.
func Post(ctx context.Context, tx bun.Tx, now time.Time, entries []*Entry) error {
	if len(entries) == 0 {
		return nil
	}
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.CustomerID
	}
	wallets, err := LockWallets(ctx, tx, ids)
	if err != nil {
		return err
	}
	return wallets.post(ctx, tx, now, entries)
}

// post is Post for wallets that are locked.
func (wallets Wallets) post(ctx context.Context, tx bun.Tx, now time.Time, entries []*Entry) error {
	var (
		changed []*Wallet
		lows    []*oplog.Entry
	)
	seen := make(map[*Wallet]bool)
	for _, entry := range entries {
		w := wallets[entry.CustomerID]
		if w == nil {
			return fmt.Errorf("post an entry for customer %d, which does not exist", entry.CustomerID)
		}
		if !seen[w] {
			seen[w] = true
			changed = append(changed, w)
		}
		before := *w
		w.Add(entry, now)
		if entry.AmountFen < 0 && entry.Kind != Merged && w.IsLow() && !before.IsLow() {
			lows = append(lows, w.logEntry(oplog.BalanceLow, entry))
		}
	}
	return store.InOrder(
		func() error { return store.InsertAll(ctx, tx, entries, "") },
		func() error { return saveWallets(ctx, tx, changed) },
		func() error { return oplog.Write(ctx, tx, lows...) },
	)
}
