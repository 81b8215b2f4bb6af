package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
)

// RetiredStatusEvery is how often a retired card's status is read, until the carrier has cancelled it.
const RetiredStatusEvery = 7 * 24 * time.Hour

// StatusCheck returns a card's standing status check, or nil.
func StatusCheck(ctx context.Context, db bun.IDB, cardID int64) (*Call, error) {
	var checks []*Call
	if err := db.NewSelect().Model(&checks).Where("card_id = ? and kind = ? and batch_id = 0", cardID, Status).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the status check of card %d: %w", cardID, err)
	}
	if len(checks) == 0 {
		return nil, nil
	}
	return checks[0], nil
}

// Disowned reports whether the carrier keeps refusing a check for the card's own sake, as it may once it has removed the card.
func (c *Call) Disowned() bool {
	aboutCard := c.LastErrorKind == carrier.KindUnknownCard || c.LastErrorKind == carrier.KindRefused
	return aboutCard && c.Failures >= failuresToDemote
}
