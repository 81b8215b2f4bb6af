package retention

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/platform/store"
)

// Outlook is what a run would remove of one kind.
type Outlook struct {
	Before time.Time
	// Count stops a little past MaxCount, unless it is Estimated from a sample.
	Count     int64
	Estimated bool
}

// MaxCount is how far a preview counts.
const MaxCount = 100_000

// Preview says what a run under a policy would remove now. The policy need not be saved.
func Preview(ctx context.Context, db *store.DB, p *Policy) (map[Kind]Outlook, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	now := db.Clock.Now()
	preview := make(map[Kind]Outlook)
	for _, walk := range walks {
		before := p.cutOff(walk.kind(), now)
		count, estimated, err := walk.count(ctx, db, before)
		if err != nil {
			return nil, fmt.Errorf("count what a clean-up would remove of %s: %w", walk.kind(), err)
		}
		sum := preview[walk.kind()]
		preview[walk.kind()] = Outlook{Before: before, Count: sum.Count + count, Estimated: sum.Estimated || estimated}
	}
	return preview, nil
}
