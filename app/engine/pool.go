package engine

import (
	"cmp"
	"context"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// PoolDetails are what can be edited of a pool. What is nil is left as it is.
type PoolDetails struct {
	Customer *string
	// CardLimitMB caps each member in an allowance period. Zero is no cap.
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
	ids, err := e.findJoining(ctx, draft.ICCIDs)
	if err != nil {
		return nil, err
	}
	var added *fleet.Pool
	err = e.forPerson(ctx, request{doing: "add pool " + number, actor: actor, lock: holdersOfCards(ids), insertsHolders: true, work: func(c *Change) error {
		if added, err = c.addPool(number, draft.PoolDetails); err != nil {
			return err
		}
		return c.JoinPool(added.ID, ids)
	}})
	return added, err
}

func (c *Change) addPool(number string, details PoolDetails) (*fleet.Pool, error) {
	name, nameErr := fleet.ParseCustomer(*cmp.Or(details.Customer, new("")))
	limit, limitErr := volume.FromMB("card_limit_mb", *cmp.Or(details.CardLimitMB, new(0.0)))
	if err := cmp.Or(nameErr, limitErr); err != nil {
		return nil, err
	}
	customerID, err := c.customerNamed(name)
	if err != nil {
		return nil, err
	}
	p := &fleet.Pool{PoolNo: number, CustomerID: customerID, CardLimitBytes: limit}
	if err := fleet.InsertPool(c.ctx, c.Tx, c.request.actor, c.Now, p); err != nil {
		return nil, err
	}
	return p, c.load([]store.Edit[fleet.Holder]{store.EditOf(fleet.Holder{ID: p.ID, IsPool: true, CustomerID: customerID})})
}

// PoolValues are what a pool's form of details shows.
func PoolValues(p *fleet.Pool) shown.Values { return shown.Values{shown.Text("customer", p.Customer)} }

// EditPool changes a pool's details. Its members change hands with it, and follow a new card limit in the background.
// A customer is not replaced if it has changed since the request's form was drawn.
func (e *Engine) EditPool(ctx context.Context, actor oplog.Actor, poolNo string, details PoolDetails) error {
	found, err := fleet.FindPool(ctx, e.db, e.scope, poolNo)
	if err != nil {
		return err
	}
	if err := e.scope.RequireEveryone(); err != nil {
		return err
	}
	r := request{doing: "edit pool " + found.PoolNo, actor: actor, lock: holdersByID(found.ID), work: func(c *Change) error {
		h := c.holdersByID[found.ID]
		if details.Customer != nil {
			if err := c.givePool(h, *details.Customer); err != nil {
				return err
			}
		}
		if details.CardLimitMB == nil {
			return nil
		}
		return c.setCardLimit(h.pool.Pool, *details.CardLimitMB)
	}}
	if details.Customer != nil && *details.Customer != found.Customer {
		r.membersOf = found.ID
	}
	r.afterSave = func(c *Change) error { return c.takeMembersAlong(c.holdersByID[found.ID]) }
	return e.forPerson(ctx, r)
}

func (c *Change) givePool(h *holder, typed string) error {
	name, err := fleet.ParseCustomer(typed)
	if err != nil {
		return err
	}
	if h.pool.Customer, err = c.customerName(h.CustomerID); err != nil {
		return err
	}
	if err := shown.Check(c.ctx, PoolValues(h.pool.Pool)); err != nil {
		return err
	}
	return c.giveHolder(h, name)
}

func (c *Change) setCardLimit(p *fleet.Pool, mb float64) error {
	limit, err := volume.FromMB("card_limit_mb", mb)
	if err != nil || limit == p.CardLimitBytes {
		return err
	}
	asShown := func(bytes int64) shown.Values { return shown.Values{shown.Bytes("card_limit_mb", bytes).If(bytes > 0)} }
	c.recordAction(oplog.PoolEdited, p.ID, "").Changes = shown.Diff(asShown(p.CardLimitBytes), asShown(limit))
	p.CardLimitBytes = limit
	return nil
}

// adoptCustomer gives a pool that has no customer, and has had neither a member nor a package, that of the first joining card with one.
func (c *Change) adoptCustomer(h *holder, joining []*card) error {
	if h.CustomerID != 0 || h.pool.Members > 0 || h.TopPriority > 0 {
		return nil
	}
	for _, card := range joining {
		if card.CustomerID != 0 {
			return c.assignHolder(h, card.CustomerID)
		}
	}
	return nil
}

// followCustomer gives a member its pool's customer.
func (c *Change) followCustomer(member *card) error {
	return c.assignHolder(c.holdersByID[member.ID], c.holderOf(member.Card).CustomerID)
}

// keepPoolsCustomer refuses to give a member any customer but its pool's.
func (c *Change) keepPoolsCustomer(member *fleet.Card, name string) error {
	known, err := c.knownCustomer(name)
	if h := c.holderOf(member); err == nil && known != h.CustomerID && known != member.CustomerID {
		return fault.Conflict("error.customer_of_pool", member.ICCID, h.pool.PoolNo).On("customer")
	}
	return err
}
