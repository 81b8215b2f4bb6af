package brake

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// ableWitnesses returns the remembered witnesses that still are, and forgets the others. A mark that has
// itself leapt since the account was last sound may be false, so such cards serve only for lack of any other.
func (b *Brake) ableWitnesses(ctx context.Context, db bun.IDB) ([]int64, error) {
	if len(b.Witnesses) == 0 {
		return nil, nil
	}
	var meters []*meter.Meter
	err := db.NewSelect().Model(&meters).Join("join cards on cards.id = meter.card_id").
		Where("card_id = any(?) and account_id = ? and retired_at is null", store.IDs(b.Witnesses), b.AccountID).
		Where("coalesce(nullif(mark_bytes, 0), last_cycle_mark_bytes) >= ?", meter.WitnessBytes).
		OrderExpr("array_position(?, card_id)", store.IDs(b.Witnesses)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the witnesses of account %d: %w", b.AccountID, err)
	}
	var all, trusted []int64
	for _, m := range meters {
		all = append(all, m.CardID)
		if m.LeaptFromBytes == 0 || !m.LeaptAt.After(b.SoundAt) {
			trusted = append(trusted, m.CardID)
		}
	}
	b.Witnesses = all
	if len(trusted) > 0 {
		return trusted, nil
	}
	return all, nil
}

// HasWitness reports whether another card could bear witness for any of some suspects, or for one that waits already.
func (b *Brake) HasWitness(ctx context.Context, db bun.IDB, suspectIDs []int64) (bool, error) {
	if b.Waiting() {
		return true, nil
	}
	witnesses, err := b.ableWitnesses(ctx, db)
	onlyItself := len(suspectIDs) == 1 && slices.Equal(witnesses, suspectIDs)
	return len(witnesses) > 0 && !onlyItself, err
}

// callWitnesses has the witness check's cards read. It repeats that for those just read: their next call was
// then scheduled as usual, and if that was under way as the witness check opened, it was passed over.
func (b *Brake) callWitnesses(ctx context.Context, tx bun.Tx, observed []Observation, now Moment) error {
	check := b.WitnessCheck
	if check == nil {
		return nil
	}
	owed := check.cards("")
	turn := schedule.WitnessTurn(now.Clock)
	if b.inDoubt() {
		owed = check.cards(Leapt, Sound)
		turn = schedule.WitnessInDoubtTurn(now.Clock)
	}
	if justOpened := check.AskedAt.Equal(now.Real); !justOpened {
		owed = slices.DeleteFunc(owed, func(id int64) bool {
			return !slices.ContainsFunc(observed, func(seen Observation) bool { return seen.CardID == id })
		})
	}
	if len(owed) == 0 {
		return nil
	}
	return schedule.BringForward(ctx, tx, turn, schedule.UsageChecks(tx).Where("call.card_id = any(?)", store.IDs(owed)))
}

// callClearedSuspects has the suspects that witnesses have cleared read again, and so charged.
func (b *Brake) callClearedSuspects(ctx context.Context, tx bun.Tx, now time.Time) error {
	turn := schedule.SuspectTurn(now)
	cleared := schedule.UsageChecks(tx).Where("call.account_id = ? and call.class = ? and call.due_at > ?", b.AccountID, turn.Class, now).
		Where("(select set_aside_at from meters where card_id = call.card_id) <= ?", b.SoundAt)
	turn.At = now
	return schedule.BringForward(ctx, tx, turn, cleared)
}
