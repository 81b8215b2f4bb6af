package engine

import (
	"context"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// PoolDetails are what can be edited of a pool.
type PoolDetails struct {
	Customer string
	// CardLimitMB caps each member in an allowance period. It is nil for no cap.
	CardLimitMB *float64
}

// PoolDraft is a pool as a person describes it.
type PoolDraft struct {
	PoolNo string
	PoolDetails
	ICCIDs []string
}

// AddPool stores a pool with its first members, or nothing if one of them cannot join.
func (e *Engine) AddPool(ctx context.Context, actor oplog.Actor, draft PoolDraft) (*fleet.Pool, error) {
	number, err := fleet.ParsePoolNo(draft.PoolNo)
	if err != nil {
		return nil, err
	}
	limit, err := draft.cardLimitBytes()
	if err != nil {
		return nil, err
	}
	ids, err := e.findJoining(ctx, draft.ICCIDs)
	if err != nil {
		return nil, err
	}
	var added *fleet.Pool
	err = e.forPerson(ctx, request{doing: "add pool " + number, actor: actor, lock: holdersOfCards(ids), insertsHolders: true, work: func(c *Change) error {
		h, err := c.addPool(&fleet.Pool{PoolNo: number, CardLimitBytes: limit})
		if err != nil {
			return err
		}
		added = h.pool.Pool
		return c.JoinPool(h.ID, ids)
	}})
	return added, err
}

func (c *Change) addPool(p *fleet.Pool) (*holder, error) {
	if err := fleet.InsertPool(c.ctx, c.Tx, c.request.actor, c.Now, p); err != nil {
		return nil, err
	}
	if err := c.load([]store.Edit[fleet.Holder]{store.EditOf(fleet.Holder{ID: p.ID, IsPool: true})}); err != nil {
		return nil, err
	}
	return c.holdersByID[p.ID], nil
}

func (d PoolDetails) cardLimitBytes() (int64, error) {
	if d.CardLimitMB == nil {
		return 0, nil
	}
	bytes, err := volume.FromMB("card_limit_mb", *d.CardLimitMB)
	if err == nil && bytes == 0 {
		return 0, fault.Invalid("card_limit_mb", "error.zero_is_not_uncapped")
	}
	return bytes, err
}

// PoolValues are the details that EditPool replaces.
func PoolValues(p *fleet.Pool) shown.Values {
	return shown.Values{cardLimitValue(p)}
}

func cardLimitValue(p *fleet.Pool) shown.Value {
	return shown.Bytes("card_limit_mb", p.CardLimitBytes).If(p.CardLimitBytes > 0)
}

// EditPool changes a pool's details as they stand under its lock, unless they have changed since the request's form was drawn.
func (e *Engine) EditPool(ctx context.Context, actor oplog.Actor, poolNo string, revise func(*PoolDetails)) error {
	found, err := fleet.FindPool(ctx, e.db, e.scope, poolNo)
	if err != nil {
		return err
	}
	return e.forPerson(ctx, request{doing: "edit pool " + found.PoolNo, actor: actor, lock: holdersByID(found.ID), work: func(c *Change) error {
		h := c.holdersByID[found.ID]
		p := h.pool.Pool
		if err := shown.Check(ctx, PoolValues(p)); err != nil {
			return err
		}
		var details PoolDetails
		if p.CardLimitBytes > 0 {
			details.CardLimitMB = new(float64(p.CardLimitBytes) / float64(volume.MB))
		}
		revise(&details)
		return c.setCardLimit(p, details)
	}})
}

func (c *Change) setCardLimit(p *fleet.Pool, details PoolDetails) error {
	limit, err := details.cardLimitBytes()
	if err != nil || limit == p.CardLimitBytes {
		return err
	}
	was := cardLimitValue(p)
	p.CardLimitBytes = limit
	c.recordAction(oplog.PoolEdited, p.ID, "").Changes = shown.Diff(shown.Values{was}, shown.Values{cardLimitValue(p)})
	return nil
}
