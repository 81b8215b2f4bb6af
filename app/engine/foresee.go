package engine

import (
	"context"
	"fmt"
	"time"
)

// NextData returns when a holder next has data if nobody does anything, or zero if it never does. An automatic renewal counts if it could be ordered now.
// It finds that by rolling the holder over, in a preview, to each time at which it comes due.
func (e *Engine) NextData(ctx context.Context, holderID int64) (at time.Time, err error) {
	r := request{doing: fmt.Sprintf("look ahead for holder %d", holderID), lock: holdersByID(holderID)}
	r.work = func(c *Change) (err error) {
		at, err = c.rollOnUntilData(c.holdersByID[holderID])
		return err
	}
	_, err = e.Preview(func(e *Engine) error { return e.forPerson(ctx, r) })
	return at, err
}

func (c *Change) rollOnUntilData(h *holder) (time.Time, error) {
	for !supplyOf(h.packages).HasDataLeft() {
		if !h.DueAt.After(c.Now) {
			return time.Time{}, nil
		}
		c.Now = h.DueAt
		if err := c.renewEnded(); err != nil {
			return time.Time{}, err
		}
		c.catchUp(h)
		c.settle(h)
	}
	return c.Now, nil
}
