package poll

import (
	"context"
	"errors"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/volume"
)

var (
	errImpossibleCounter = errors.New("the carrier reported an impossible amount of data")
	errNoActivation      = &carrier.Error{Remedy: carrier.GiveUp, Kind: carrier.KindRefused, Message: "activation is not offered by this carrier, or is switched off for this account", NoEffect: true}
)

// answer is what the carrier said about one card.
type answer struct {
	asked bool
	// fromBatch is set on a status that a call on many cards gave, and askAlone where such a call is not enough.
	fromBatch, askAlone bool
	requestedAt         time.Time
	result

	reading  meter.Reading
	verified bool
	// change holds the status, from a check or a command.
	change carrier.Change
	// passing is what the call said about the card beside what it was made for.
	passing passingAnswer
	attempt hold.Attempt
	begun   bool
	// followUp is the turn that beginning the command gave to its row.
	followUp schedule.Turn
}

// ask makes the batch's calls, and keeps the tasks that were answered or failed.
// Cards that a call on many left in doubt are then asked about one by one.
func (p *Poller) ask(ctx context.Context, b *batch, gateway carrier.Gateway) error {
	b.askedAt = time.Now()
	perCall := callbudget.CardsPerCall(b.account, b.lease.Kind)
	if b.lease.Kind == schedule.Status && !callbudget.ComesWithUsage(b.account, schedule.Status) && b.somebodyWaits() {
		perCall = 1 // A batch may say less about a card.
	}
	b.askGroups(ctx, gateway, p.DB.Clock, slices.Collect(slices.Chunk(b.tasks, perCall)))
	if err := p.doubtChangedStatuses(ctx, b); err != nil {
		return err
	}
	inDoubt := slices.DeleteFunc(slices.Clone(b.tasks), func(t *task) bool { return !t.askAlone })
	for _, t := range inDoubt {
		t.answer = answer{}
	}
	b.askGroups(ctx, gateway, p.DB.Clock, slices.Collect(slices.Chunk(inDoubt, 1)))

	claimed := len(b.tasks)
	b.tasks = slices.DeleteFunc(b.tasks, func(t *task) bool { return !t.asked })
	b.leftBacklog = b.leftBacklog || len(b.tasks) < claimed
	return p.dropAnswersAboutOthers(ctx, b)
}

// askGroups makes a call for each group, on the batch's slots.
func (b *batch) askGroups(ctx context.Context, gateway carrier.Gateway, clk clock.Clock, groups [][]*task) {
	// A command is on record as sent, so it always goes out.
	mayStopEarly := b.lease.Kind != schedule.Command
	results := callEach(ctx, len(groups), b.lease.Slots, mayStopEarly, func(ctx context.Context, i int) error {
		requestedAt := clk.Now()
		b.askOne(ctx, gateway, groups[i])
		var refusal error
		for _, t := range groups[i] {
			t.requestedAt = requestedAt
			t.reading.At = clock.Earliest(t.reading.At, requestedAt).In(requestedAt.Location())
			if t.accountWide() {
				refusal = t.err
			}
		}
		return refusal
	})
	for i, call := range results {
		for _, t := range groups[i] {
			t.asked = true
			t.took = call.took
		}
	}
}

func (b *batch) askOne(ctx context.Context, gateway carrier.Gateway, group []*task) {
	kind := b.lease.Kind
	switch t := group[0]; {
	case kind == schedule.Usage:
		askUsage(ctx, gateway, group)
	case len(group) > 1 && callbudget.ComesWithUsage(b.account, kind):
		askDetails(ctx, gateway, kind, group)
	case len(group) > 1:
		b.askStatuses(ctx, gateway, group)
	case kind == schedule.RealName:
		t.verified, t.err = gateway.RealName(ctx, t.keys)
	case kind == schedule.Status, t.attempt.Command == hold.Verify:
		t.change.Status, t.err = gateway.Status(ctx, t.keys)
	case t.attempt.Command == hold.Stop && t.attempt.StatusUnknown:
		t.change, t.err = carrier.StopIfRunning(ctx, gateway, t.keys)
	case t.attempt.Command == hold.Stop:
		t.change, t.err = gateway.Stop(ctx, t.keys)
	case t.attempt.Command == hold.Activate:
		t.change, t.err = b.activate(ctx, gateway, t.keys)
	default:
		t.change, t.err = gateway.Resume(ctx, t.keys)
	}
}

func (b *batch) activate(ctx context.Context, gateway carrier.Gateway, card carrier.Card) (carrier.Change, error) {
	activator, able := gateway.(carrier.Activator)
	if !able || !b.account.Protocol().Activates {
		return carrier.Change{}, errNoActivation
	}
	change, err := activator.Activate(ctx, card)
	if err == nil && change.Already {
		return change, nil
	}
	return change, b.abilities.Note(ctx, carrier.AbilityActivation, card, err)
}

func askUsage(ctx context.Context, gateway carrier.Gateway, group []*task) {
	for i, usage := range gateway.Counters(ctx, keysOf(group)) {
		t := group[i]
		t.passing = passingAnswer{status: usage.Status, verified: usage.RealName}
		t.reading = meter.Reading{Bytes: usage.Bytes, At: usage.At}
		t.err = usage.Err
		if t.err == nil && (usage.Bytes < 0 || usage.Bytes > 10*volume.MaxMB*volume.MB) {
			t.err = errImpossibleCounter
		}
	}
}
