package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// MaxTrial is the most cards on which a preview tries the action.
const MaxTrial = 5 * engine.BatchSize

// Trial is what a batch's action does to its cards, or to a sample of them, in transactions that are rolled back.
type Trial struct {
	// Tried counts the cards.
	Tried int64
	// Outcome is of those that are not refused, and Unchanged counts those of them that stay as they are.
	Outcome   engine.Outcome
	Unchanged int64
	// Refusals has the most frequent first.
	Refusals []Refusal

	// balanceAt has each customer's index in the Outcome's Balances.
	balanceAt map[int64]int
}

// Refusal is the cards that are refused for one cause.
type Refusal struct {
	// Fault is that of the first of them.
	Fault *fault.Error
	// A device or a pool goes by the card that stands for it. DeviceNos has the devices that were picked as such.
	ICCIDs    []string
	DeviceNos []string
	// Count may be more than those, since a pool whose orders are voided has neither.
	Count int64
}

// Refused counts the cards that are refused.
func (t *Trial) Refused() (n int64) {
	for _, refusal := range t.Refusals {
		n += refusal.Count
	}
	return n
}

// With counts the cards on whose service the action has an effect.
func (t *Trial) With(effect engine.ServiceEffect) (n int64) {
	for _, card := range t.Outcome.Cards {
		if card.Effect == effect {
			n++
		}
	}
	return n
}

// trialSize is the most subjects on which a preview tries the batch's action. Where that moves the money of many packages,
// a sample would not do, so it tries as many orders as a list can have entries.
func (b *Batch) trialSize() int {
	switch b.Action {
	case Renew:
		return MaxList / int(*b.Params.Periods)
	case Void:
		return MaxList
	default:
		return MaxTrial
	}
}

// try previews a batch's action on up to trialSize subjects, spread evenly over those given.
func (r *Runner) try(ctx context.Context, b *Batch, subjects []subject) (*Trial, error) {
	sample := make([]subject, min(len(subjects), b.trialSize()))
	for i := range sample {
		sample[i] = subjects[i*len(subjects)/len(sample)]
	}
	t := &Trial{Tried: int64(len(sample))}
	previewing := r.engineOf(b)
	for part := range slices.Chunk(sample, engine.BatchSize) {
		ids := idsOfSubjects(part)
		outcome, refusals, err := b.tryOn(ctx, previewing, ids)
		if err != nil {
			return nil, fmt.Errorf("try the batch's action: %w", err)
		}
		if b.Action == Tag {
			if err := r.tryTags(ctx, b, ids, refusals); err != nil {
				return nil, err
			}
		}
		t.add(part, outcome, refusals)
		previewing = previewing.After(outcome)
	}
	slices.SortStableFunc(t.Refusals, func(a, b Refusal) int { return cmp.Compare(b.Count, a.Count) })
	return t, nil
}

func (b *Batch) tryOn(ctx context.Context, e *engine.Engine, ids []int64) (*engine.Outcome, engine.Refusals, error) {
	if b.OnHolders() {
		return e.PreviewEachHolder(ctx, ids, b.holderChange())
	}
	return e.PreviewEach(ctx, ids, b.change())
}

func (t *Trial) add(subjects []subject, outcome *engine.Outcome, refusals engine.Refusals) {
	changed := make(map[int64]bool)
	for _, p := range outcome.Packages {
		changed[p.HolderID] = true
	}
	for _, card := range outcome.Cards {
		if refusals[card.ID] == nil {
			changed[card.ID] = changed[card.HolderID] || card.Changed()
			t.Outcome.Cards = append(t.Outcome.Cards, card)
		}
	}
	t.Outcome.Packages = append(t.Outcome.Packages, outcome.Packages...)
	t.Outcome.CostFen += outcome.CostFen
	t.addBalances(outcome.Balances)
	for _, s := range subjects {
		if refusal := refusals[s.id()]; refusal != nil {
			t.refuse(s, refusal)
		} else if !changed[s.id()] {
			t.Unchanged++
		}
	}
}

func (t *Trial) refuse(s subject, why *fault.Error) {
	i := t.refusalLike(why)
	if i < 0 {
		i = len(t.Refusals)
		t.Refusals = append(t.Refusals, Refusal{Fault: why})
	}
	refusal := &t.Refusals[i]
	refusal.Count++
	switch {
	case s.ICCID != "":
		refusal.ICCIDs = append(refusal.ICCIDs, s.ICCID)
	case s.DeviceNo != "":
		refusal.DeviceNos = append(refusal.DeviceNos, s.DeviceNo)
	}
}

// namesInRefusal has how many of a refusal's first arguments name a package or a customer, each of which has its own cure.
var namesInRefusal = map[string]int{"error.package_withdrawn": 1, "error.package_withheld": 2, "error.short_of_money": 1}

// maxRefusals is how many a trial lists before it no longer tells names apart.
const maxRefusals = 100

// refusalLike returns the index of the refusal that a fault belongs to, or -1.
func (t *Trial) refusalLike(why *fault.Error) int {
	sameKey := func(r Refusal) bool { return r.Fault.Key == why.Key }
	names := namesInRefusal[why.Key]
	i := slices.IndexFunc(t.Refusals, func(r Refusal) bool { return sameKey(r) && slices.Equal(r.Fault.Args[:names], why.Args[:names]) })
	if i < 0 && len(t.Refusals) >= maxRefusals {
		return slices.IndexFunc(t.Refusals, sameKey)
	}
	return i
}

// errTried rolls back the tags of a trial.
var errTried = errors.New("the tags were only tried")

// tryTags adds the refusals of a tag, which is the one action that the engine does not make.
func (r *Runner) tryTags(ctx context.Context, b *Batch, ids []int64, refusals engine.Refusals) error {
	err := r.DB.Tx(ctx, func(tx bun.Tx) error { return cmp.Or(r.tag(ctx, tx, b, ids, refusals), errTried) })
	if errors.Is(err, errTried) {
		return nil
	}
	return fmt.Errorf("try the tag: %w", err)
}
