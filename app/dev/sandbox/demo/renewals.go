package demo

import (
	"context"

	"simdesk/app/domain/catalog"
	"simdesk/app/engine"
)

// Short packages, so that the history is long enough for several renewals.
const (
	week500MB    = "W-500M"
	oldHalfMonth = "D15-300M"
)

var (
	switchOnRenewal = do(engine.AutoRenew(true))

	renewsItself = &story{per400: 5, packages: []string{week500MB}, usedMB: 600, turns: map[int]turn{storyDelivery: switchOnRenewal}}
	// Its package is withdrawn, so its renewal has failed while the card still runs.
	failsToRenew = &story{packages: []string{trial, oldHalfMonth}, usedMB: 200, turns: map[int]turn{storyDelivery: switchOnRenewal, 4: withdrawOld}}
)

func withdrawOld(ctx context.Context, h *history, _ *card) error {
	return catalog.SetOnSale(ctx, h.DB, admin, oldHalfMonth, false)
}

// renew tries the automatic renewals that are due.
func (h *history) renew(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more, err = h.Engine.RenewStep(ctx)
	}
	return err
}
