package sandbox

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
)

// askForGroupsAgain shows a change to the simulated groups now, and not hours later with their next listing.
func (s *Sandbox) askForGroupsAgain(ctx context.Context) error {
	accounts, err := carrieraccount.All(ctx, s.app.DB)
	if err != nil {
		return err
	}
	for _, a := range accounts {
		if a.Protocol().MembersPerCall == 0 {
			continue
		}
		if err := s.app.DB.Tx(ctx, func(tx bun.Tx) error { return cardgroup.AskAgain(ctx, tx, a, s.clock.Now()) }); err != nil {
			return err
		}
	}
	return nil
}
