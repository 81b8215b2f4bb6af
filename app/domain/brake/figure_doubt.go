package brake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

const (
	// EnoughToJudge is how many comparisons show whether an account's closing figures are sound.
	EnoughToJudge = 20
	// leapsAmongFew is how many figures must leap to put fewer than that in doubt.
	leapsAmongFew = 3
)

// Comparison is a day-end or closing figure beside what its card had counted.
type Comparison struct {
	CardID        int64 `json:"card_id"`
	BaselineBytes int64 `json:"baseline_bytes"`
	Bytes         int64 `json:"bytes"`
	Far           bool  `json:"far,omitempty"`
}

// CompareClosing returns a closing figure beside its baseline, and whether that shows anything of its carrier.
// The last cycle's mark can show only a wrong unit, and a card whose figure is withheld has been judged already.
func CompareClosing(total *meter.CycleTotal, closingBytes int64, billing meter.Billing) (_ Comparison, counts bool) {
	compared := Comparison{
		CardID: total.CardID, BaselineBytes: cmp.Or(total.CountedBytes(), total.Baseline()), Bytes: closingBytes, Far: total.FarFrom(closingBytes, billing),
	}
	hasMark := total.CountedBytes() > 0 && closingBytes > 0
	return compared, (hasMark || compared.Far) && !total.Withheld
}

// Trust is how far a cycle's closing figures are believed.
type Trust int

// The degrees of trust.
const (
	// Undoubted figures have shown no fault as a whole.
	Undoubted Trust = iota
	// TooFew figures show no fault, and will never be enough to judge by.
	TooFew
	// MoreToCome figures show no fault, and are not yet enough to judge by.
	MoreToCome
	// OnceDoubted figures have been in doubt, and most of those that were watched have returned.
	OnceDoubted
	// Vouched figures were accepted by an operator.
	Vouched
)

// Withholds reports whether one card's closing figure is too doubtful to apply, whatever the others show. Stops says that it would stop the card.
func (t Trust) Withholds(total *meter.CycleTotal, closingBytes int64, billing meter.Billing, stops bool) bool {
	switch {
	case t == Vouched:
		return false
	case total.LeapsTo(closingBytes) && (stops || total.Baseline() >= meter.WitnessBytes):
		return true
	case !total.FarFrom(closingBytes, billing):
		return false
	case t == OnceDoubted || total.Withheld:
		return true
	case t == MoreToCome: // A credit in the usual unit does not wait, since it may resume a card that a false figure stopped.
		return total.Adjustment(closingBytes) > 0 || meter.IsLeap(closingBytes, total.CountedBytes())
	default:
		return t == TooFew && stops
	}
}

// Comparisons are of figures of one kind, which were read at much the same time.
type Comparisons []Comparison

func (all Comparisons) far() Comparisons {
	return slices.DeleteFunc(slices.Clone(all), func(c Comparison) bool { return !c.Far })
}

// Tally counts comparisons, those of them that are Far, and those of these that Leapt either way.
type Tally struct{ Compared, Far, Leapt int }

// With returns the tally with some more comparisons.
func (t Tally) With(more Comparisons) Tally {
	t.Compared += len(more)
	for _, c := range more.far() {
		t.Far++
		if meter.IsLeap(c.BaselineBytes, c.Bytes) || meter.IsLeap(c.Bytes, c.BaselineBytes) {
			t.Leapt++
		}
	}
	return t
}

// doubtful reports whether the figures are likelier to show a fault than the truth: most of enough are far
// from their marks, most of a few are in another unit, or as large a share is as puts live readings in doubt.
func (t Tally) doubtful() bool {
	mostAreFar := t.Compared >= EnoughToJudge && 2*t.Far > t.Compared
	mostLeapt := t.Leapt >= leapsAmongFew && 2*t.Leapt > t.Compared
	manyLeapt := t.Leapt >= leapsToDoubt && t.Leapt*leapWindow >= leapsToDoubt*t.Compared
	return mostAreFar || mostLeapt || manyLeapt
}

// Doubtful reports whether the figures show a fault by themselves.
func (all Comparisons) Doubtful() bool { return Tally{}.With(all).doubtful() }

// DoubtfulAfter reports whether the figures show a fault by themselves, or add to one that shows together with earlier ones.
func (all Comparisons) DoubtfulAfter(earlier Tally) bool {
	return all.Doubtful() || len(all.far()) > 0 && earlier.With(all).doubtful()
}

// Returned reports whether most of the watched cards' figures are near their marks again.
func (all Comparisons) Returned() bool { return 2*len(all.far()) < len(all) }

// FigureDoubt is what an account knows of whether its day-end figures, or its closing figures, are false.
// They come by calls of their own, so live readings go on being charged meanwhile.
type FigureDoubt struct {
	// Since is set while they are in doubt, on the clock.
	Since time.Time `bun:",nullzero"`
	// Until is the end of the day or cycle whose figures were last doubted, and Accepted whether an operator accepted them.
	Until    time.Time `bun:",nullzero"`
	Accepted bool
	// Watched are some of the far figures, whose cards are asked again and again.
	Watched Comparisons `bun:",type:jsonb,nullzero"`
}

// FigureDoubt returns the doubt that a cause stands for, or nil.
func (b *Brake) FigureDoubt(cause Cause) *FigureDoubt {
	switch cause {
	case DayEndsInDoubt:
		return &b.DayEnds
	case ClosingsInDoubt:
		return &b.Closings
	default:
		return nil
	}
}

// Accepts reports whether an operator has accepted the figures for the day or cycle that ended at an instant.
func (d *FigureDoubt) Accepts(until time.Time) bool { return d.Accepted && d.Until.Equal(until) }

// WatchedIDs returns the cards that are asked again.
func (d *FigureDoubt) WatchedIDs() (ids []int64) {
	for _, c := range d.Watched {
		ids = append(ids, c.CardID)
	}
	return ids
}

func (d *FigureDoubt) accept() { *d = FigureDoubt{Until: d.Until, Accepted: true} }

func (c *Case) loadWatched(ctx context.Context, db bun.IDB, doubt *FigureDoubt) error {
	for _, watched := range doubt.Watched {
		witness := Witness{BaselineBytes: watched.BaselineBytes, CounterBytes: watched.Bytes, ReadAt: doubt.Until.Add(-time.Second)}
		if err := db.NewRaw("select iccid from cards where id = ?", watched.CardID).Scan(ctx, &witness.ICCID); err != nil {
			return err
		}
		c.Witnesses = append(c.Witnesses, witness)
	}
	return nil
}

// DoubtFigures puts in doubt an account's figures for the day or cycle that ended at an instant, or keeps them so.
func DoubtFigures(ctx context.Context, db *store.DB, on *carrieraccount.Account, cause Cause, until time.Time, compared Comparisons) error {
	return changeFigureDoubt(ctx, db, on, func(tx bun.Tx, b *Brake, now time.Time) error {
		doubt := b.FigureDoubt(cause)
		far := compared.far()
		switch {
		case doubt.Accepts(until):
			return nil
		case !doubt.Since.IsZero():
			doubt.Until = until
			return nil
		}
		*doubt = FigureDoubt{Since: now, Until: until, Watched: far[:min(len(far), witnessesAsked)]}
		if cause == DayEndsInDoubt { // If these cards have really run away, their marks catch up, and the doubt ends.
			watched := schedule.UsageChecks(tx).Where("call.card_id = any(?)", store.IDs(doubt.WatchedIDs()))
			if err := schedule.BringForward(ctx, tx, schedule.WitnessTurn(now), watched); err != nil {
				return err
			}
		}
		if err := alert.Fire(ctx, tx, now, &alert.Alert{Cause: b.alertCause(cause), Value: int64(len(far)), Threshold: int64(len(compared))}); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.DoubtBegan, Target: on.Code, Reason: string(cause)})
	})
}

// EndFigureDoubt ends the doubt of an account's figures of one kind, if there is one.
func EndFigureDoubt(ctx context.Context, db *store.DB, on *carrieraccount.Account, cause Cause) error {
	return changeFigureDoubt(ctx, db, on, func(tx bun.Tx, b *Brake, now time.Time) error {
		if b.Since(cause).IsZero() {
			return nil
		}
		*b.FigureDoubt(cause) = FigureDoubt{}
		return b.announceEnd(ctx, tx, cause, &oplog.Entry{At: now, Type: oplog.DoubtEnded, Target: on.Code, Reason: string(cause)})
	})
}

func changeFigureDoubt(ctx context.Context, db *store.DB, on *carrieraccount.Account, change func(bun.Tx, *Brake, time.Time) error) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		b, err := lock(ctx, tx, on.ID)
		if err != nil {
			return err
		}
		if err := change(tx, b, db.Clock.Now()); err != nil {
			return err
		}
		return b.save(ctx, tx)
	})
	if err != nil {
		return fmt.Errorf("record the doubt of the figures of account %s: %w", on.Code, err)
	}
	return nil
}
