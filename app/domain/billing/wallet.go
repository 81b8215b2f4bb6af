package billing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// lowShare is the part of its funds, one in so many, at which a customer's balance is low.
const lowShare = 5

// Wallet is the money side of a customer's row.
type Wallet struct {
	bun.BaseModel `bun:"table:customers,alias:customer"`

	CustomerID int64 `bun:"id,pk"`
	Name       string
	Prepaid    bool
	// CreditLimitFen is nil until it is set.
	CreditLimitFen *int64
	BalanceFen     int64
	// SpentFen is all of its orders, less their refunds.
	SpentFen int64
	// FundedFen is its balance after the last money that it put in.
	FundedFen   int64
	LastEntryAt time.Time `bun:",nullzero"`
	MergedInto  int64     `bun:",nullzero"`
}

// Limited reports whether an order can be refused for lack of money.
func (w *Wallet) Limited() bool { return customer.LimitInForce(w.Prepaid, w.CreditLimitFen) != nil }

// CreditFen is how far a limited wallet's balance may go below zero.
func (w *Wallet) CreditFen() int64 {
	return *cmp.Or(customer.LimitInForce(w.Prepaid, w.CreditLimitFen), new(int64))
}

// AvailableFen is what a limited wallet can still spend.
func (w *Wallet) AvailableFen() int64 { return max(0, w.BalanceFen+w.CreditFen()) }

// IsLow reports whether a limited wallet has a fifth or less left of its credit and what it last topped up to.
// The column customers.low_balance says the same, for lists.
func (w *Wallet) IsLow() bool {
	return w.Limited() && w.AvailableFen() <= (max(0, w.FundedFen)+w.CreditFen())/lowShare
}

const shortOfMoney = "error.short_of_money"

// CheckFunds refuses an amount that is past the balance and the credit limit. What is free is never refused.
func (w *Wallet) CheckFunds(fen int64) error {
	if w.Limited() && fen > w.AvailableFen() {
		return fault.Conflict(shortOfMoney, w.Name, yuan(fen), yuan(w.AvailableFen()))
	}
	return nil
}

// IsShortOfMoney reports whether err is the refusal of CheckFunds.
func IsShortOfMoney(err error) bool { return hasKey(err, shortOfMoney) }

func hasKey(err error, key string) bool {
	refusal := fault.As(err)
	return refusal != nil && refusal.Key == key
}

func yuan(fen int64) string { return fmt.Sprintf("¥%d.%02d", fen/100, fen%100) }

// Add moves the wallet by an entry, and gives that its customer, its time and the totals so far.
// A transaction that read the clock earlier may get the lock later, so an entry is never dated before the last.
func (w *Wallet) Add(entry *Entry, now time.Time) {
	w.BalanceFen += entry.AmountFen
	switch {
	case entry.Kind == Order || entry.Kind == Refund:
		w.SpentFen -= entry.AmountFen
	case entry.AmountFen > 0:
		w.FundedFen = w.BalanceFen
	}
	w.LastEntryAt = clock.Latest(w.LastEntryAt, now)
	entry.CustomerID = w.CustomerID
	entry.At = w.LastEntryAt
	entry.BalanceFen = w.BalanceFen
	entry.SpentFen = w.SpentFen
}

// logEntry tells the operation log of an entry that has been added.
func (w *Wallet) logEntry(event oplog.Type, entry *Entry) *oplog.Entry {
	balance := func(fen int64) shown.Values { return shown.Values{shown.Money("balance_fen", fen)} }
	return &oplog.Entry{
		At: entry.At, Type: event, CustomerID: w.CustomerID, Target: w.Name,
		Changes: shown.Diff(balance(entry.BalanceFen-entry.AmountFen), balance(entry.BalanceFen)),
	}
}

// Wallets has wallets by their customers' ids. The id of one that was merged leads to the wallet of the one that remains.
type Wallets map[int64]*Wallet

// LoadWallets reads the wallets of some customers, and leaves out an id that is nobody's.
func LoadWallets(ctx context.Context, db bun.IDB, ids []int64) (Wallets, error) {
	return readWallets(ctx, db, ids, "")
}

// LockWallets is LoadWallets with their rows' locks, which it takes in the order of the ids.
func LockWallets(ctx context.Context, tx bun.Tx, ids []int64) (Wallets, error) {
	return readWallets(ctx, tx, ids, "no key update")
}

func readWallets(ctx context.Context, db bun.IDB, ids []int64, lock string) (Wallets, error) {
	wallets := make(Wallets)
	for len(ids) > 0 {
		ids = slices.Compact(slices.Sorted(slices.Values(ids)))
		var found []*Wallet
		query := db.NewSelect().Model(&found).Where("id = any(?)", store.IDs(ids)).Order("id")
		if lock != "" {
			query.For(lock)
		}
		if err := query.Scan(ctx); err != nil {
			return nil, fmt.Errorf("read the balances of %d customers: %w", len(ids), err)
		}
		ids = nil
		for _, w := range found {
			wallets[w.CustomerID] = w
			ids = append(ids, w.MergedInto)
		}
		ids = slices.DeleteFunc(ids, func(id int64) bool { return id == 0 || wallets[id] != nil })
	}
	for id, w := range wallets {
		for w.MergedInto != 0 {
			w = wallets[w.MergedInto]
		}
		wallets[id] = w
	}
	return wallets, nil
}

func saveWallets(ctx context.Context, tx bun.Tx, wallets []*Wallet) error {
	return store.PutAll(ctx, tx, wallets, `balance_fen = excluded.balance_fen, spent_fen = excluded.spent_fen,
		funded_fen = excluded.funded_fen, last_entry_at = excluded.last_entry_at`)
}
