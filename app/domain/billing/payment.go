package billing

import (
	"cmp"
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// maxPaymentFen is enough for the dearest order.
	maxPaymentFen = catalog.MaxPriceFen
	// MaxKey is the length of the longest idempotency key.
	MaxKey = 255
)

// These refuse an idempotency key that already stands for another order, or for another payment.
var (
	ErrKeyReused        = fault.Conflict("error.key_reused")
	ErrPaymentKeyReused = fault.Conflict("error.payment_key_reused")
)

// PaymentRequest is money that a customer has paid (入款), or an adjustment of its balance (调账).
type PaymentRequest struct {
	CustomerID int64
	// Kind is Payment or Adjustment. Left blank, it is an adjustment if the amount is below zero.
	Kind      Kind
	AmountFen int64
	Reason    string
	// Key makes the request safe to repeat. Each customer has its own keys.
	Key string
}

func (r PaymentRequest) entry(actor oplog.Actor) (*Entry, error) {
	reason, reasonErr := fault.RequiredLine("reason", r.Reason, oplog.MaxNote)
	key, keyErr := fault.RequiredLine("Idempotency-Key", r.Key, MaxKey)
	entry := &Entry{CustomerID: r.CustomerID, Kind: cmp.Or(r.Kind, Payment), AmountFen: r.AmountFen, Reason: reason, IdempotencyKey: key, Actor: actor}
	if r.Kind == "" && r.AmountFen < 0 {
		entry.Kind = Adjustment
	}
	return entry, cmp.Or(fault.OneOf("kind", entry.Kind, Payment, Adjustment), checkAmount(entry), reasonErr, keyErr)
}

func checkAmount(entry *Entry) error {
	switch {
	case entry.AmountFen == 0:
		return fault.Invalid("amount_fen", "error.amount_zero")
	case entry.AmountFen < 0 && entry.Kind == Payment:
		return fault.Invalid("amount_fen", "error.payment_negative")
	case entry.AmountFen > maxPaymentFen || entry.AmountFen < -maxPaymentFen:
		return fault.Invalid("amount_fen", "error.amount_too_large", yuan(maxPaymentFen))
	default:
		return nil
	}
}

// Receipt is the entry that a payment stands for.
type Receipt struct {
	*Entry
	// Repeated is set when its key had been used for it before, so that nothing was added.
	Repeated bool
}

// Pay records a payment or an adjustment. An adjustment may take a balance past its limit.
func Pay(ctx context.Context, db *store.DB, actor oplog.Actor, r PaymentRequest) (receipt Receipt, err error) {
	entry, err := r.entry(actor)
	if err != nil {
		return receipt, err
	}
	err = db.Tx(ctx, func(tx bun.Tx) error {
		wallets, err := LockWallets(ctx, tx, []int64{r.CustomerID})
		if err != nil {
			return err
		}
		w := wallets[r.CustomerID]
		if w == nil {
			return errNoCustomer(r.CustomerID)
		}
		if earlier, err := earlierPayment(ctx, tx, w, entry); earlier != nil || err != nil {
			receipt = Receipt{Entry: earlier, Repeated: true}
			return err
		}
		receipt = Receipt{Entry: entry}
		if err := wallets.post(ctx, tx, db.Clock.Now(), []*Entry{entry}); err != nil {
			return err
		}
		if err := tx.NewSelect().Model(entry).Where("customer_id = ?customer_id and idempotency_key = ?idempotency_key").Scan(ctx); err != nil {
			return fmt.Errorf("read the payment back: %w", err)
		}
		logged := w.logEntry(oplog.PaymentRecorded, entry)
		if entry.Kind == Adjustment {
			logged.Type = oplog.BalanceAdjusted
		}
		logged.Actor = actor
		logged.Note = entry.Reason
		return oplog.Write(ctx, tx, logged)
	})
	return receipt, err
}

// earlierPayment returns the entry that a payment's key already stands for, or nil. The keys of merged customers still count.
func earlierPayment(ctx context.Context, tx bun.Tx, w *Wallet, entry *Entry) (*Entry, error) {
	var found []*Entry
	err := tx.NewSelect().Model(&found).Where("idempotency_key = ?", entry.IdempotencyKey).
		Where("customer_id = any(?)", WithMerged(w.CustomerID)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up the payment's idempotency key: %w", err)
	}
	for _, earlier := range found {
		if earlier.Kind == entry.Kind && earlier.AmountFen == entry.AmountFen && earlier.Reason == entry.Reason {
			return earlier, nil
		}
	}
	if len(found) > 0 {
		return nil, ErrPaymentKeyReused
	}
	return nil, nil
}
