package engine

import (
	"context"
	"slices"
	"strconv"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxJoining is how many cards can join a pool in one request, which stands or falls as a whole.
const MaxJoining = 10 * BatchSize

// JoinPool adds cards to a pool, and orders their shares: for all of them, or none.
func (e *Engine) JoinPool(ctx context.Context, actor oplog.Actor, poolNo string, iccids ...string) error {
	p, err := fleet.FindPool(ctx, e.db, e.scope, poolNo)
	if err != nil {
		return err
	}
	ids, err := e.findJoining(ctx, iccids)
	if err != nil {
		return err
	}
	return e.forPerson(ctx, request{doing: "add cards to pool " + p.PoolNo, actor: actor, lock: holdersOfCards(ids, p.ID), work: func(c *Change) error {
		return c.JoinPool(p.ID, ids)
	}})
}

func (e *Engine) findJoining(ctx context.Context, iccids []string) ([]int64, error) {
	if len(iccids) > MaxJoining {
		return nil, fault.Invalid("iccids", "error.too_many_joining", strconv.Itoa(MaxJoining))
	}
	ids, err := fleet.FindCardIDs(ctx, e.db, e.scope, iccids)
	if refusal := fault.As(err); refusal != nil {
		return nil, refusal.On("iccids")
	}
	return ids, err
}

// JoinPool adds locked cards to a locked pool, passing over those that are in it. If it refuses, the change must not commit.
func (c *Change) JoinPool(poolID int64, cardIDs []int64) error {
	h := c.holdersByID[poolID]
	if h == nil {
		return errBusy
	}
	joining, err := c.admitToPool(h, cardIDs)
	if err != nil || len(joining) == 0 {
		return err
	}
	err = store.InOrder(
		func() error { return c.loadPlaces(joining) },
		func() error { return c.adoptCustomer(h, joining) },
		func() error { return c.orderShares(h, joining) },
	)
	if err != nil {
		return err
	}
	c.addShares(h, joining)
	for _, card := range joining {
		c.enterPool(card, h, card.ID)
		if err := c.followCustomer(card); err != nil {
			return err
		}
		c.recordAction(oplog.JoinedPool, card.ID, "").Target = h.pool.PoolNo
		c.shareRealName(h, card.Card)
	}
	c.recordAction(oplog.PoolGained, h.ID, "").Target = strconv.Itoa(len(joining))
	return nil
}

// admitToPool returns those of some cards that are not yet in a pool, or the reason that one cannot join it.
func (c *Change) admitToPool(h *holder, cardIDs []int64) (joining []*card, err error) {
	for _, id := range cardIDs {
		card, err := c.Card(id)
		if err != nil {
			return nil, err
		}
		if card.PoolID == h.ID {
			continue
		}
		if err := fleet.CheckJoinsPool(c.ctx, c.Tx, card, c.holderOf(card).packages.AnyLive()); err != nil {
			return nil, err
		}
		joining = append(joining, c.cards[id])
	}
	return joining, fleet.CheckPoolSize(h.pool.Members + int64(len(joining)))
}

// addShares enlarges the present period of a per-card package, once for each card. Queued packages follow the count of members.
func (c *Change) addShares(h *holder, joining []*card) {
	main := h.packages.Main()
	if main == nil || !main.IsShared() {
		return
	}
	present := c.presentPeriod(h)
	newToPeriod := slices.DeleteFunc(slices.Clone(joining), func(card *card) bool {
		former := c.pools.members[memberKey{h.ID, card.ID}].Now
		return former.HasPaidFor(main.ID) && former.Is(present)
	})
	main.SetShares(*main.Shares + int64(len(newToPeriod)))
}

// enterPool makes a card a member. Its traffic so far stays with the holder named by owedTo.
func (c *Change) enterPool(joining *card, h *holder, owedTo int64) {
	key := memberKey{h.ID, joining.ID}
	if c.pools.members[key].Now == nil {
		c.pools.members[key] = store.Edit[fleet.Member]{Now: &fleet.Member{PoolID: h.ID, CardID: joining.ID}}
	}
	joining.PoolID = h.ID
	joining.LapsedAt = clock.Earliest(joining.LapsedAt, h.LapsedAt)
	member := c.memberOf(joining.Card)
	member.JoinedAt = c.Now
	member.LeftAt = time.Time{}
	h.pool.Members++
	c.tally(joining)
	c.writes.memberships = append(c.writes.memberships, &fleet.Membership{CardID: joining.ID, HolderID: owedTo, LeftAt: c.Now})
	c.readAfter(c.Now, joining)
}

// LeavePool takes a card out of a pool. If the pool has a package, the card is then without one.
func (e *Engine) LeavePool(ctx context.Context, actor oplog.Actor, poolNo, iccid string) error {
	p, err := fleet.FindPool(ctx, e.db, e.scope, poolNo)
	if err != nil {
		return err
	}
	return e.Do(ctx, actor, iccid, func(c *Change, card *fleet.Card) error {
		if card.PoolID != p.ID {
			return fault.NotFound("error.not_in_that_pool", card.ICCID, p.PoolNo)
		}
		if c.holderOf(card).packages.Paid() {
			card.LapsedAt = c.Now
		}
		c.leavePool(c.cards[card.ID])
		return nil
	})
}

// leavePool leaves the card's share and its usage with the pool. It is also what retiring a member does, so that no more is paid for it.
func (c *Change) leavePool(leaving *card) {
	h := c.holderOf(leaving.Card)
	member := c.memberOf(leaving.Card)
	member.LeftAt = c.Now
	member.Charge(c.presentPeriod(h), 0)
	for _, u := range h.packages {
		member.PaidUsageID = max(member.PaidUsageID, u.ID)
	}
	h.pool.Members--
	h.pool.Move(member.Tally, fleet.Tally{})
	member.Tally = fleet.Tally{}

	leaving.PoolID = 0
	c.writes.memberships = append(c.writes.memberships, &fleet.Membership{CardID: leaving.ID, HolderID: h.ID, LeftAt: c.Now})
	c.readAfter(c.Now, leaving)
	c.recordAction(oplog.LeftPool, leaving.ID, "").Target = h.pool.PoolNo
	c.recordAction(oplog.PoolLost, h.ID, "").Target = "1"
}

// passPlace gives a new SIM the place of the member that it replaces, with its share and what it has used of its cap.
func (c *Change) passPlace(outgoing, incoming *card, owedTo int64) error {
	if err := c.loadPlaces([]*card{incoming}); err != nil {
		return err
	}
	h := c.holderOf(outgoing.Card)
	former := c.memberOf(outgoing.Card)
	c.leavePool(outgoing)
	former.PaidUsageID = 0 // Should the old SIM come back, it needs a share of its own.
	c.enterPool(incoming, h, owedTo)
	c.memberOf(incoming.Card).Charge(former.AllowancePeriod, former.UsedBytes)
	c.recordAction(oplog.JoinedPool, incoming.ID, "").Target = h.pool.PoolNo
	c.recordAction(oplog.PoolGained, h.ID, "").Target = "1"
	return nil
}
