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

var errImpossibleCounter = errors.New("the carrier reported an impossible amount of data")

// answer is what the carrier said about one card.
type answer struct {
	asked       bool
	requestedAt time.Time
	result

	reading  meter.Reading
	verified bool
	// change holds the status, from a check or a command.
	change  carrier.Change
	attempt hold.Attempt
	begun   bool
	// followUp is the turn that beginning the command gave to its row.
	followUp schedule.Turn
}

// ask makes the batch's calls on its slots, and keeps the tasks that were asked.
func (b *batch) ask(ctx context.Context, gateway carrier.Gateway, clk clock.Clock) {
	groups := slices.Collect(slices.Chunk(b.tasks, callbudget.CardsPerCall(b.account, b.lease.Kind)))
	b.askedAt = time.Now()
	// A command is on record as sent, so it always goes out.
	mayStopEarly := b.lease.Kind != schedule.Command
	results := callEach(ctx, len(groups), b.lease.Slots, mayStopEarly, func(ctx context.Context, i int) error {
		requestedAt := clk.Now()
		askOne(ctx, gateway, b.lease.Kind, groups[i])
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
	claimed := len(b.tasks)
	b.tasks = slices.DeleteFunc(b.tasks, func(t *task) bool { return !t.asked })
	b.leftBacklog = b.leftBacklog || len(b.tasks) < claimed
}

func askOne(ctx context.Context, gateway carrier.Gateway, kind schedule.Kind, group []*task) {
	switch t := group[0]; {
	case kind == schedule.Usage:
		askUsage(ctx, gateway, group)
	case kind == schedule.RealName:
		t.verified, t.err = gateway.RealName(ctx, t.keys)
	case kind == schedule.Status, t.attempt.Command == hold.Verify:
		t.change.Status, t.err = gateway.Status(ctx, t.keys)
	case t.attempt.Command == hold.Stop && t.attempt.StatusUnknown:
		t.change, t.err = carrier.StopIfRunning(ctx, gateway, t.keys)
	case t.attempt.Command == hold.Stop:
		t.change, t.err = gateway.Stop(ctx, t.keys)
	default:
		t.change, t.err = gateway.Resume(ctx, t.keys)
	}
}

func askUsage(ctx context.Context, gateway carrier.Gateway, group []*task) {
	keys := make([]carrier.Card, len(group))
	for i, t := range group {
		keys[i] = t.keys
	}
	for i, usage := range gateway.Counters(ctx, keys) {
		t := group[i]
		t.reading = meter.Reading{Bytes: usage.Bytes, At: usage.At}
		t.err = usage.Err
		if t.err == nil && (usage.Bytes < 0 || usage.Bytes > 10*volume.MaxMB*volume.MB) {
			t.err = errImpossibleCounter
		}
	}
}
