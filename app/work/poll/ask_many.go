package poll

import (
	"context"
	"slices"

	"simdesk/app/carrier"
	"simdesk/app/domain/schedule"
)

// askDetails answers status or real-name checks from the usage call, which takes many cards and gives both.
func askDetails(ctx context.Context, gateway carrier.Gateway, kind schedule.Kind, group []*task) {
	for i, details := range gateway.Counters(ctx, keysOf(group)) {
		switch t := group[i]; {
		case kind == schedule.Status && details.Status != nil:
			t.change.Status = *details.Status
			t.passing.verified = details.RealName
		case kind == schedule.RealName && details.RealName != nil:
			t.verified = *details.RealName
			t.passing.status = details.Status
		default:
			t.leftOut(details.Err)
		}
	}
}

// askStatuses answers status checks from the carrier's batch call.
func (b *batch) askStatuses(ctx context.Context, gateway carrier.Gateway, group []*task) {
	reader, able := gateway.(carrier.StatusBatchReader)
	if !able {
		for _, t := range group {
			t.askAlone = true
		}
		return
	}
	for i, found := range reader.Statuses(ctx, keysOf(group)) {
		if err := b.abilities.Note(ctx, carrier.AbilityBatchStatus, carrier.Card{}, found.Err); err != nil {
			group[i].leftOut(err)
			continue
		}
		group[i].change.Status = found.Status
		group[i].fromBatch = true
	}
}

// leftOut notes that a call on many cards had no answer for this one. Its own call may, unless the whole account is failing.
func (t *task) leftOut(cause error) {
	t.err = cause
	t.askAlone = !t.accountWide()
}

// doubtChangedStatuses marks the cards for which the batch call's status is news, since it says less than a
// card's own. A card's first status is taken as it is, unless it is one that would stop or retire something.
func (p *Poller) doubtChangedStatuses(ctx context.Context, b *batch) error {
	answered := slices.DeleteFunc(slices.Clone(b.tasks), func(t *task) bool { return !t.fromBatch })
	known, err := p.loadKnown(ctx, answered)
	if err != nil {
		return err
	}
	for _, t := range answered {
		card := known[t.cardID]
		status := t.change.Status
		harmlessFirst := card.CarrierState == "" && (status.State == carrier.Running || status.State == carrier.Inactive)
		t.askAlone = !card.Knows(status) && !harmlessFirst
	}
	return nil
}
