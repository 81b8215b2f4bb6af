package poll

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// ErrNumberTaken stands for the answer about a retired card whose number another card has been given.
var ErrNumberTaken = &carrier.Error{
	Remedy: carrier.GiveUp, Kind: carrier.KindUnknownCard, Message: "its number now belongs to another card", NoEffect: true,
}

// NumbersTaken returns those of some cards that are retired, and whose number now addresses another card at the carrier.
// That one's status must not be taken for theirs, or it would be stopped in their place.
func NumbersTaken(ctx context.Context, db bun.IDB, on *carrieraccount.Account, cardIDs []int64) (taken []int64, err error) {
	if !on.Protocol().NeedsMSISDN {
		return nil, nil
	}
	err = db.NewRaw(`select id from cards old where id = any(?0) and state || '' = ?1 and exists (
			select from cards where msisdn = old.msisdn and account_id + 0 = old.account_id and (state <> ?1 or id > old.id))`,
		store.IDs(cardIDs), hold.Retired).Scan(ctx, &taken)
	if err != nil {
		return nil, fmt.Errorf("look for retired cards whose numbers are taken: %w", err)
	}
	return taken, nil
}

// dropAnswersAboutOthers fails the checks of the batch's cards whose numbers are taken. A retired
// card has a routine check of its status alone, so a batch of other routine checks needs no look.
func (p *Poller) dropAnswersAboutOthers(ctx context.Context, b *batch) error {
	routine := b.lease.Kind != schedule.Status && !slices.ContainsFunc(b.tasks, (*task).outOfTurn)
	if routine || b.lease.Kind == schedule.Command {
		return nil
	}
	taken, err := NumbersTaken(ctx, p.DB, b.account, b.cardIDs())
	if err != nil || len(taken) == 0 {
		return err
	}
	tasks := b.byCard()
	for _, id := range taken {
		tasks[id].err = ErrNumberTaken
		tasks[id].passing = passingAnswer{}
	}
	return nil
}

func (t *task) outOfTurn() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.BatchID != 0 || c.Class != schedule.Routine || c.Failures > 0 })
}
