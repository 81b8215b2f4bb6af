package sandbox

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/figurepass"
)

// noteFiguresSet has a card's account asked again when the sandbox next settles.
// Asking at once would judge the first few figures of a script without the rest.
func (s *Sandbox) noteFiguresSet(ctx context.Context, iccid string) error {
	_, err := s.app.DB.ExecContext(ctx, `update sandbox set figures_set_on = figures_set_on || account_id
		from cards where iccid = ? and account_id <> all(figures_set_on)`, iccid)
	if err != nil {
		return fmt.Errorf("note that the figures of card %s were set: %w", iccid, err)
	}
	return nil
}

// askForFiguresAgain repeats the passes of the accounts whose figures were set, which may be over for the day.
func (s *Sandbox) askForFiguresAgain(ctx context.Context) error {
	now := s.clock.Now()
	err := s.app.DB.Tx(ctx, func(tx bun.Tx) error {
		var accountIDs []int64
		err := tx.NewRaw("select unnest(figures_set_on) from (select figures_set_on from sandbox for update) locked").Scan(ctx, &accountIDs)
		if err != nil || len(accountIDs) == 0 {
			return err
		}
		for _, id := range accountIDs {
			if err := figurepass.AskAgain(ctx, tx, id, now); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, "update sandbox set figures_set_on = '{}'")
		return err
	})
	if err != nil {
		return fmt.Errorf("ask for the figures that were set: %w", err)
	}
	return nil
}
