package engine

import (
	"context"
	"fmt"
	"time"
)

// NextData returns when a holder next has data if nobody does anything, or zero if it never does.
// It finds that by rolling the holder over, in a preview, to each time at which it comes due.
func (e *Engine) NextData(ctx context.Context, holderID int64) (at time.Time, err error) {
	work := func(c *Change) error {
		h := c.holdersByID[holderID]
		for !supplyOf(h.packages).HasDataLeft() {
			if !h.DueAt.After(c.Now) {
				return nil
			}
			c.Now = h.DueAt
			c.catchUp(h)
			c.settle(h)
		}
		at = c.Now
		return nil
	}
	_, err = e.Preview(func(e *Engine) error {
		return e.forPerson(ctx, request{doing: fmt.Sprintf("look ahead for holder %d", holderID), lock: holdersByID(holderID), work: work})
	})
	return at, err
}
