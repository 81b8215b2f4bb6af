package engine

import (
	"context"
	"fmt"
	"time"
)

// NextData returns when a holder next has data if nobody does anything, or zero if it never does.
// It finds that by rolling the holder over, in a preview, to each time at which it comes due.
func (e *Engine) NextData(ctx context.Context, holderID int64) (at time.Time, err error) {
	r := request{doing: fmt.Sprintf("look ahead for holder %d", holderID), lock: holdersByID(holderID)}
	r.work = func(c *Change) error {
		at = c.rollOnUntilData(c.holdersByID[holderID])
		return nil
	}
	_, err = e.Preview(func(e *Engine) error { return e.forPerson(ctx, r) })
	return at, err
}

func (c *Change) rollOnUntilData(h *holder) time.Time {
	for !supplyOf(h.packages).HasDataLeft() {
		if !h.DueAt.After(c.Now) {
			return time.Time{}
		}
		c.Now = h.DueAt
		c.catchUp(h)
		c.settle(h)
	}
	return c.Now
}
