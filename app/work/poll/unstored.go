package poll

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/health"
)

// countUnstored counts as failed the calls whose answers the engine could not
// store: those that it left out, or all of them if it failed as a whole.
func (p *Poller) countUnstored(ctx context.Context, b *batch, left map[int64]error, whole error) {
	var failures timing.Tally
	var counted bool
	for _, t := range b.tasks {
		cause := whole
		if cause == nil {
			cause = left[t.cardID]
		}
		if health.IsInternal(cause) {
			p.DB.Health.CountError(alert.SourceAnswer, cause)
			failures.Add(t.timingKind(b.lease.Kind), b.account.ID, t.took, false)
			counted = true
		}
	}
	if !counted {
		return
	}
	if err := p.DB.Tx(ctx, func(tx bun.Tx) error { return failures.Save(ctx, tx, p.DB.Clock.Now()) }); err != nil {
		p.Log.Error("answers that were not stored are missing from the success rate", "account", b.account.Code, "error", err)
	}
}
