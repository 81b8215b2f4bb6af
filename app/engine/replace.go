package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// Replacement swaps one SIM for another.
type Replacement struct {
	OldICCID string
	// New is a card that has never had a package. If it is unknown it is added,
	// on the old card's account unless it names another. It may name the old card's number.
	New    fleet.Draft
	Reason string
}

// Replace moves a card's packages, usage, queue and device to a new SIM, and
// retires the old one. A last reading of the old one is tried, and counts against
// the same packages, unless its number passes to the new one.
func (e *Engine) Replace(ctx context.Context, actor oplog.Actor, r Replacement) error {
	old, err := fleet.FindCard(ctx, e.db, e.scope, r.OldICCID)
	if err != nil {
		return err
	}
	ids := []int64{old.ID}
	known, err := fleet.FindCard(ctx, e.db, e.scope, r.New.ICCID)
	if known != nil {
		ids = append(ids, known.ID)
	} else if refusal := fault.As(err); refusal == nil || refusal.Code != fault.CodeNotFound {
		return err
	}

	doing := "replace card " + old.ICCID
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersOfCards(ids, old.ID), insertsHolders: known == nil, work: func(c *Change) error {
		outgoing, err := c.Card(old.ID)
		if err != nil {
			return err
		}
		return withReason(r.Reason, func(c *Change, outgoing *fleet.Card, reason string) error {
			incoming, err := c.incomingSIM(known, r.New, outgoing)
			if err != nil {
				return err
			}
			sameNumber := c.takesNumber(r.New.MSISDN, outgoing)
			if sameNumber && incoming.AccountID != outgoing.AccountID {
				return fault.Conflict("error.number_stays_on_account", c.accountOf(outgoing).Code).On("carrier_account")
			}
			return c.replace(outgoing, incoming, sameNumber, reason)
		})(c, outgoing)
	}})
}

// incomingSIM returns the card that will take another's place, adding it if it is not known.
func (c *Change) incomingSIM(known *fleet.Card, draft fleet.Draft, outgoing *fleet.Card) (_ *fleet.Card, err error) {
	if known == nil {
		if known, err = c.addIncomingSIM(draft, outgoing); err != nil {
			return nil, err
		}
	}
	incoming, err := c.Card(known.ID)
	if err != nil {
		return nil, err
	}
	used := incoming.PayerID() != incoming.ID || incoming.IsRetired() || incoming.ReplacesID != 0 || c.holderOf(incoming).TopPriority > 0
	if used || incoming == outgoing {
		return nil, fault.Conflict("error.not_a_spare_sim", incoming.ICCID).On("iccid")
	}
	return incoming, nil
}

func (c *Change) addIncomingSIM(draft fleet.Draft, outgoing *fleet.Card) (*fleet.Card, error) {
	draft.Account = cmp.Or(draft.Account, c.accountOf(outgoing).Code)
	incoming, err := draft.Card(c.accounts)
	if err != nil {
		return nil, err
	}
	if !c.takesNumber(incoming.MSISDN, outgoing) {
		if err := fleet.CheckAddress(c.ctx, c.Tx, incoming, c.accountOf(incoming)); err != nil {
			return nil, err
		}
	}
	if err := fleet.InsertCard(c.ctx, c.Tx, c.request.actor, c.Now, incoming); err != nil {
		return nil, err
	}
	return incoming, c.LoadNew(incoming.ID)
}

func (c *Change) replace(outgoing, incoming *fleet.Card, sameNumber bool, reason string) error {
	if err := c.passCustomer(outgoing, incoming); err != nil {
		return err
	}
	from := c.holderOf(outgoing)
	to := from
	if outgoing.PayerID() == outgoing.ID {
		to = c.holderOf(incoming)
		c.movePackages(from, to)
	}
	var owedTo int64 // A spare's traffic so far is nobody's, but a number's is the customer's.
	if sameNumber {
		owedTo = to.ID
	}
	if !outgoing.InPool() {
		c.transfer(incoming, to, owedTo)
		c.transfer(outgoing, c.holdersByID[outgoing.ID], to.ID)
	} else if err := c.passPlace(c.cards[outgoing.ID], c.cards[incoming.ID], owedTo); err != nil {
		return err
	}

	incoming.ReplacesID = outgoing.ID
	incoming.LapsedAt = outgoing.LapsedAt
	incoming.ExemptUntil = outgoing.ExemptUntil
	incoming.IMEI = cmp.Or(incoming.IMEI, outgoing.IMEI)
	c.recordAction(oplog.Replaces, incoming.ID, reason).Target = outgoing.ICCID
	c.recordAction(oplog.ReplacedBy, outgoing.ID, reason).Target = incoming.ICCID
	c.retire(outgoing, reason)

	if !sameNumber {
		last := standingCall(outgoing, schedule.Usage, schedule.Turn{At: c.Now, Class: schedule.OneCard})
		last.BatchID = schedule.Once
		c.writes.calls.edit(put, last)
	} else if err := c.passNumber(c.cards[outgoing.ID], c.cards[incoming.ID]); err != nil {
		return err
	}
	c.exec("copy the tags", `insert into tags (tag, holder_id, by_agent, by_staff)
		select tag, ?0, by_agent and ?2, by_staff from tags where holder_id = ?1 and (?2 or by_staff)
		on conflict (tag, holder_id) do update set by_agent = tags.by_agent or excluded.by_agent, by_staff = tags.by_staff or excluded.by_staff`,
		incoming.ID, outgoing.ID, incoming.CustomerID == outgoing.CustomerID)
	c.shareRealName(to, incoming)
	return nil
}

// movePackages hands everything that one holder ever bought, and its open alerts, to another.
func (c *Change) movePackages(from, to *holder) {
	c.exec(fmt.Sprintf("move the packages of holder %d to %d", from.ID, to.ID), `
		update package_usages set holder_id = ?1 where holder_id = ?0;
		update alerts set subject_id = ?1 where subject_id = ?0 and usage_id <> 0 and resolved_at is null;
		update memberships set holder_id = ?1 where holder_id = ?0`, from.ID, to.ID)
	for _, u := range from.packages {
		u.HolderID = to.ID
		c.usages[u.ID].Was.HolderID = to.ID
	}
	// Alerts that this change has already fired or resolved follow their packages too.
	for i, cause := range c.writes.resolvedAlerts {
		if cause.SubjectID == from.ID && cause.UsageID != 0 {
			c.writes.resolvedAlerts[i].SubjectID = to.ID
		}
	}
	for _, a := range c.writes.firedAlerts {
		if a.SubjectID == from.ID && a.UsageID != 0 {
			a.SubjectID = to.ID
		}
	}
	to.packages = from.packages
	to.TopPriority = from.TopPriority
	to.LapsedAt = from.LapsedAt
	moveRenewal(from, to)
	from.packages = nil
	from.LapsedAt = time.Time{}
}
