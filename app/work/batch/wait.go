package batch

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
	"simdesk/app/query/stats"
)

// WaitCause is what an unfinished batch waits for.
type WaitCause string

// The causes. All but NoWorker are those of one account.
const (
	NoWorker   WaitCause = "no_worker"
	Paused     WaitCause = "paused"
	BackingOff WaitCause = "backing_off"
	// Outranked means that commands or more urgent checks take the account's budget first.
	Outranked WaitCause = "outranked"
	// Answers means that its calls are going out as fast as the budget and the carrier allow.
	Answers WaitCause = "answers"
)

// WaitCauses lists them.
var WaitCauses = []WaitCause{NoWorker, Paused, BackingOff, Outranked, Answers}

// Wait is one thing that a batch waits for.
type Wait struct {
	Cause WaitCause
	// Account is nil for NoWorker.
	Account *carrieraccount.Account
}

// Blocks reports whether no call goes out meanwhile.
func (w Wait) Blocks() bool { return w.Cause != Outranked && w.Cause != Answers }

// Waits says what a batch waits for. It is empty once the batch is over, and for an agent, since it is about our accounts and workers.
func (b *Batch) Waits(ctx context.Context, db *store.DB, scope customer.Scope) (waits []Wait, err error) {
	if b.Finished() || !scope.IsEveryone() {
		return nil, nil
	}
	var (
		working  bool
		accounts carrieraccount.Accounts
		asked    []int64
		lanes    []callbudget.Lane
	)
	err = store.InOrder(
		func() (err error) { working, err = stats.AnyWorkerAlive(ctx, db); return err },
		func() (err error) { accounts, err = carrieraccount.All(ctx, db); return err },
		func() (err error) { lanes, err = callbudget.DueLanes(ctx, db, db.Clock.Now()); return err },
		func() error {
			return db.NewSelect().TableExpr("accounts account").Column("account.id").
				Where("(?) is not null", queued(db, literal(b.ID), Asked, bun.Safe("account.id")).Limit(1)).Order("account.id").Scan(ctx, &asked)
		},
	)
	if err != nil {
		return nil, fmt.Errorf("find what batch %d waits for: %w", b.ID, err)
	}
	if !working {
		waits = append(waits, Wait{Cause: NoWorker})
	}
	for _, id := range asked {
		if wait := (Wait{Cause: b.waitOn(id, lanes), Account: accounts.ByID(id)}); working || wait.Blocks() {
			waits = append(waits, wait)
		}
	}
	return waits, nil
}

func (b *Batch) waitOn(accountID int64, lanes []callbudget.Lane) WaitCause {
	cause := Answers
	for _, lane := range lanes {
		ours := lane.Class == b.class() && slices.Contains(b.Params.Check.calls(), lane.Kind)
		switch {
		case lane.AccountID != accountID:
		case lane.BackingOff:
			return BackingOff
		case ours && !lane.Open(lane.Class):
			return Paused
		case lane.Open(lane.Class) && lane.Class.Compare(b.class()) < 0:
			cause = Outranked
		}
	}
	return cause
}

// class is the rank of the batch's calls. Somebody is waiting for those of a single card.
func (b *Batch) class() schedule.Class {
	if b.Total == 1 {
		return schedule.OneCard
	}
	return schedule.Batch
}
