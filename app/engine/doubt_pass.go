package engine

import (
	"context"
	"fmt"
	"slices"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
)

// DoubtPassStep does one batch of the pass that follows the start or end of a doubt, and reports whether there may be more.
func (e *Engine) DoubtPassStep(ctx context.Context) (more bool, err error) {
	toCredit, more, err := brake.Reread(ctx, e.db)
	if err != nil {
		return false, err
	}
	for ids := range slices.Chunk(toCredit, BatchSize) {
		left, err := e.OnCards(ctx, oplog.System, ids, (*Change).creditLeaps)
		if err != nil {
			return false, err
		}
		for id, cause := range left {
			return false, fmt.Errorf("credit the doubted leap of card %d: %w", id, cause)
		}
	}
	return more, nil
}

// creditLeaps takes back the last leap of each of one account's cards, if that is still in doubt, and sets its figure aside.
func (c *Change) creditLeaps(locked []*fleet.Card) error {
	if len(locked) == 0 {
		return nil
	}
	b, err := brake.Load(c.ctx, c.Tx, locked[0].AccountID)
	if err != nil {
		return err
	}
	cards := make([]*card, len(locked))
	for i, each := range locked {
		cards[i] = c.cards[each.ID]
	}
	if err := c.loadMeters(cards); err != nil {
		return err
	}
	var bills []bill
	for _, card := range cards {
		if m := card.meter.Now; card.AccountID == b.AccountID && b.DoubtsMark(m) {
			bills = append(bills, bill{card: card, Verdict: m.UndoLeap(), falseFigure: true})
			m.SetAside(meter.Reading{Bytes: m.CounterBytes, At: m.ReadAt}, brake.RealTime())
		}
	}
	return c.post(bills)
}
