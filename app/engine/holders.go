package engine

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// HolderAction is something that staff do to many holders. It gets them all at once, so that it can load
// what it needs in one query. A holder that it refuses is unchanged.
type HolderAction func(c *Change, holderIDs []int64) (Refusals, error)

// DoEachHolder is DoEach for holders. Record gets the change, which has yet to be written.
func (e *Engine) DoEachHolder(ctx context.Context, actor oplog.Actor, ids []int64, action HolderAction,
	claim func(bun.Tx, []int64) ([]int64, error), record func(*Change, Refusals) error,
) (map[int64]error, error) {
	failed := make(map[int64]error)
	err := e.runHalving(ctx, ids, func(part []int64) request {
		return request{doing: fmt.Sprintf("change %d holders", len(part)), actor: actor, lock: holdersByID(part...), work: func(c *Change) error {
			claimed, err := claim(c.Tx, c.lockedOf(part, failed))
			if err != nil {
				return err
			}
			refusals, err := c.actOnHolders(claimed, action)
			if err != nil {
				return err
			}
			return record(c, refusals)
		}}
	}, failed)
	return failed, err
}

// lockedOf returns those of some holders that the change has, and notes the others as busy.
func (c *Change) lockedOf(ids []int64, failed map[int64]error) (locked []int64) {
	for _, id := range ids {
		delete(failed, id)
		if c.holdersByID[id] == nil {
			failed[id] = errBusy
		} else {
			locked = append(locked, id)
		}
	}
	return locked
}

// PreviewEachHolder is PreviewEach for holders.
func (e *Engine) PreviewEachHolder(ctx context.Context, ids []int64, action HolderAction) (outcome *Outcome, refusals Refusals, err error) {
	r := request{doing: fmt.Sprintf("preview a change to %d holders", len(ids)), actor: previewActor, lock: holdersByID(ids...)}
	r.work = func(c *Change) (err error) {
		refusals, err = c.actOnHolders(ids, action)
		return err
	}
	outcome, err = e.Preview(func(e *Engine) error {
		_, err := e.attempt(ctx, r)
		return err
	})
	return outcome, refusals, err
}

// eachHolder does something to holders in the order given. Any error but a refusal ends it.
func (c *Change) eachHolder(ids []int64, do func(*holder) error) (Refusals, error) {
	refusals := make(Refusals)
	for _, id := range ids {
		err := do(c.holdersByID[id])
		if refusal := fault.As(err); refusal != nil {
			refusals[id] = refusal
		} else if err != nil {
			return nil, err
		}
	}
	return refusals, nil
}

// OrderIDs returns the orders that the change's actor has placed. It leaves out the automatic renewals that had come due.
func (c *Change) OrderIDs() (ids []int64) {
	for _, order := range c.writes.orders {
		if order.CreatedBy == c.request.actor {
			ids = append(ids, order.ID)
		}
	}
	return ids
}
