package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// nightBatchSize is larger than batchSize, since most of those holders are passed over.
const nightBatchSize = 5 * batchSize

// nightBatch is what one step of the nightly pass has checked and found.
type nightBatch struct {
	span     fleet.Span
	isLast   bool
	findings []Finding
	// wholeIDs had all of their ledger read, and balances are those of them that were right.
	wholeIDs []int64
	balances []*verifiedBalance
	// changed counts the others that were checked.
	changed int
}

// checkNext checks the holders that follow the pass's place, in one snapshot.
func (p *pass) checkNext(ctx context.Context, db *store.DB, sweptTo time.Time) (b nightBatch, err error) {
	size := nightBatchSize
	if p.checksAllWhole() {
		size = batchSize
	}
	now := db.Clock.Now()
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		if b.span, err = fleet.NextSpan(ctx, tx, p.CheckedTo, size); err != nil {
			return fmt.Errorf("find the next holders to check: %w", err)
		}
		b.isLast = b.span.Holders < size
		var changedIDs []int64
		if b.wholeIDs, changedIDs, err = p.choose(ctx, tx, b.span, sweptTo, now); err != nil {
			return err
		}
		b.changed = len(changedIDs)
		if err := b.check(ctx, tx, changedIDs, scope{sweptTo: sweptTo, ledgerFrom: clock.Day(p.ChangedSince, -unsettledDays)}); err != nil {
			return err
		}
		if err := b.check(ctx, tx, b.wholeIDs, scope{sweptTo: sweptTo}); err != nil {
			return err
		}
		b.balances, err = takeVerifiedBalances(ctx, tx, without(b.wholeIDs, b.wrongIDs()), since{p.StartedAt, p.StartedXID}, now)
		return err
	})
	return b, err
}

// choose returns the holders of a span that are checked whole, and the others that have changed.
func (p *pass) choose(ctx context.Context, tx bun.Tx, span fleet.Span, sweptTo, now time.Time) (wholeIDs, changedIDs []int64, err error) {
	if p.checksAllWhole() {
		if err := tx.NewRaw("select id from holders where id ?", inSpan(span)).Scan(ctx, &wholeIDs); err != nil {
			return nil, nil, fmt.Errorf("list the holders to check: %w", err)
		}
		return wholeIDs, nil, nil
	}
	last := since{p.ChangedSince, p.ChangedSinceXID}
	if wholeIDs, err = holdersInTurn(ctx, tx, span, p.Nights); err != nil {
		return nil, nil, err
	}
	if changedIDs, err = changedHolders(ctx, tx, span, last, sweptTo); err != nil {
		return nil, nil, err
	}
	changedIDs = without(changedIDs, wholeIDs)
	unexplained, err := unexplainedHolders(ctx, tx, changedIDs, last, now)
	return append(wholeIDs, unexplained...), without(changedIDs, unexplained), err
}

func (b *nightBatch) check(ctx context.Context, tx bun.Tx, holderIDs []int64, s scope) error {
	if len(holderIDs) == 0 {
		return nil
	}
	s.holders = inIDs(holderIDs)
	found, err := s.check(ctx, tx)
	b.findings = append(b.findings, found...)
	return err
}

func (b *nightBatch) wrongIDs() []int64 {
	ids := make([]int64, len(b.findings))
	for i, finding := range b.findings {
		ids[i] = finding.HolderID
	}
	return ids
}

// remember stores what later nights go by.
func (b *nightBatch) remember(ctx context.Context, tx bun.Tx) error {
	_, err := tx.ExecContext(ctx, "delete from wrong_holders where id ?; insert into wrong_holders select distinct unnest(?)",
		inSpan(b.span), store.IDs(b.wrongIDs()))
	if err != nil {
		return fmt.Errorf("note the wrong holders: %w", err)
	}
	return replaceVerifiedBalances(ctx, tx, b.wholeIDs, b.balances)
}

// without returns the ids that are not among the others, in order.
func without(ids, others []int64) []int64 {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Sorted(slices.Values(ids)), func(id int64) bool {
		_, found := slices.BinarySearch(others, id)
		return found
	})
}
