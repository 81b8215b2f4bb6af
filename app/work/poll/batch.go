package poll

import (
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/timing"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// batch is calls of one kind on one account, under a lease.
type batch struct {
	account *carrieraccount.Account
	gate    callbudget.Gate
	lease   *callbudget.Lease
	// delay is how late the account's budget makes routine usage checks.
	delay time.Duration
	// askedAt is the real time at which its calls began.
	askedAt time.Time
	// leftBacklog is set when more is waiting than the trickle that comes due all the time.
	// That is left for the next look, since many tiny batches would keep a processor busy.
	leftBacklog bool
	// change is set when its commands, all of that kind, go to the carrier in one call.
	change    hold.Command
	spending  carrieraccount.Spending
	abilities *AbilityWatch
	// tasks are in the order of their rank.
	tasks []*task
}

// task is one card's call. It answers every row that asked for it.
type task struct {
	cardID, holderID int64
	keys             carrier.Card
	calls            []*schedule.Call
	firstCallVersion store.Version
	answer
}

func (t *task) timingKind(kind schedule.Kind) timing.Kind {
	if kind == schedule.Command {
		return timing.Kind(t.attempt.Command)
	}
	return timing.Kind(kind)
}

func (t *task) awaited() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.Class == schedule.Awaited })
}

func (t *task) byHand() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.BatchID != 0 && c.Class != schedule.Search })
}

func (t *task) searched() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.Class == schedule.Search })
}

func (b *batch) claim(tasks map[int64]*task) engine.Claim {
	return engine.Claim{Kind: b.lease.Kind, CardIDs: b.cardIDs(), HolderOf: func(cardID int64) int64 { return tasks[cardID].holderID }}
}

// counters are the answers that may take the engine's short path. A batch of another kind has none.
func (b *batch) counters() engine.Counters {
	counters := engine.Counters{Account: b.account, ByCard: make(map[int64]engine.Counter)}
	for _, t := range b.tasks {
		onlyStanding := len(t.calls) == 1 && t.calls[0].BatchID == 0
		if b.lease.Kind == schedule.Usage && t.err == nil && onlyStanding {
			counters.ByCard[t.cardID] = engine.Counter{Bytes: t.reading.Bytes, CallVersion: t.firstCallVersion}
		}
	}
	return counters
}

func (b *batch) byCard() map[int64]*task {
	tasks := make(map[int64]*task, len(b.tasks))
	for _, t := range b.tasks {
		tasks[t.cardID] = t
	}
	return tasks
}

func (b *batch) cardIDs() []int64 {
	ids := make([]int64, len(b.tasks))
	for i, t := range b.tasks {
		ids[i] = t.cardID
	}
	return ids
}

func (b *batch) results() []result {
	results := make([]result, len(b.tasks))
	for i, t := range b.tasks {
		results[i] = t.result
	}
	return results
}

func (b *batch) somebodyWaits() bool {
	return b.lease.Class == schedule.OneCard || b.lease.Class == schedule.Awaited
}

func keysOf(tasks []*task) []carrier.Card {
	keys := make([]carrier.Card, len(tasks))
	for i, t := range tasks {
		keys[i] = t.keys
	}
	return keys
}
