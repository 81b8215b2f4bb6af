package engine

import (
	"context"
	"fmt"
	"slices"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// MaxRetried is how many activations RetryActivations takes on at a time.
const MaxRetried = 10 * BatchSize

// RetryActivations gives one more try to the activations whose retries are
// spent, and returns how many. The next sweep makes the tries.
func (e *Engine) RetryActivations(ctx context.Context, actor oplog.Actor) (int, error) {
	var holderIDs []int64
	if err := subscription.SelectSpent(e.db).Column("holder_id").Order("id").Limit(MaxRetried).Scan(ctx, &holderIDs); err != nil {
		return 0, fmt.Errorf("find the activations whose retries are spent: %w", err)
	}
	failed := make(map[int64]error)
	for batch := range slices.Chunk(holderIDs, BatchSize) {
		err := e.runHalving(ctx, batch, func(part []int64) request {
			doing := fmt.Sprintf("retry the activations of %d holders", len(part))
			return request{doing: doing, actor: actor, lock: holdersByID(part...), work: (*Change).grantRetries}
		}, failed)
		if err != nil {
			return 0, err
		}
	}
	for id, cause := range failed {
		e.log.Error("an activation could not be retried", "holder_id", id, "error", cause)
		e.db.Health.CountError(alert.SourceHandOver, cause)
	}
	return len(holderIDs) - len(failed), nil
}

func (c *Change) grantRetries() error {
	for _, h := range c.holders {
		if u := h.packages.Next(); u != nil && u.RetriesSpent() {
			c.recordAction(oplog.ActivationRetried, h.ID, "").UsageID = u.ID
			u.Attempts = subscription.ActivationRetries
			u.RetryAt = c.Now
		}
	}
	return nil
}
