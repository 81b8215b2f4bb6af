package engine

import (
	"cmp"
	"context"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// Move puts a card on another carrier account, where its next reading is a first one.
func Move(accountCode string) Action {
	return func(c *Change, moving *fleet.Card) error {
		to, err := c.accounts.ByCode(accountCode)
		switch {
		case err != nil:
			return err
		case moving.IsRetired():
			return fleet.ErrRetired
		case to.ID == moving.AccountID:
			return fault.Invalid("carrier_account", "error.same_account")
		}
		if err := fleet.CheckAddress(c.ctx, c.Tx, moving, to); err != nil {
			return err
		}
		locked := c.cards[moving.ID]
		if err := c.clearMeter(locked); err != nil {
			return err
		}

		entry := c.recordAction(oplog.Moved, moving.ID, "")
		entry.Target, entry.Note = to.Code, c.accountOf(moving).Code
		moving.AccountID, locked.reconsider = to.ID, true
		moving.Retry()
		c.checkAfresh(moving)
		_, err = c.Tx.ExecContext(c.ctx, "update calls set account_id = ? where card_id = ?", to.ID, moving.ID)
		return err
	}
}

// clearMeter closes a card's cycle on its account, before another counter takes that one's place.
func (c *Change) clearMeter(cleared *card) error {
	if err := c.loadMeters([]*card{cleared}); err != nil {
		return err
	}
	if total := cleared.meter.Now.Total(cleared.AccountID); total != nil {
		c.cycleTotals = append(c.cycleTotals, total)
	}
	*cleared.meter.Now = meter.Meter{CardID: cleared.ID, OwesUsageID: cleared.meter.Now.OwesUsageID}
	return nil
}

// checkAfresh has the carrier asked about a card as about a new one.
func (c *Change) checkAfresh(card *fleet.Card) {
	for _, check := range schedule.FirstChecks(card.ID, card.AccountID, len(c.cards), c.Now) {
		c.calls.edit(put, check)
	}
}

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
	old, err := fleet.FindCard(ctx, e.db, r.OldICCID)
	if err != nil {
		return err
	}
	ids := []int64{old.ID}
	known, err := fleet.FindCard(ctx, e.db, r.New.ICCID)
	if known != nil {
		ids = append(ids, known.ID)
	} else if refusal := fault.As(err); refusal == nil || refusal.Code != fault.CodeNotFound {
		return err
	}

	return e.forPerson(ctx, request{actor: actor, lock: holdersOfCards(ids, old.ID), work: func(c *Change) error {
		outgoing, err := c.card(old.ID)
		if err != nil {
			return err
		}
		return withReason(r.Reason, func(c *Change, outgoing *fleet.Card, reason string) error {
			incoming, err := c.spareSIM(known, r.New, outgoing)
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

// spareSIM returns the card that will take another's place, adding it if it is not known.
func (c *Change) spareSIM(known *fleet.Card, draft fleet.Draft, outgoing *fleet.Card) (_ *fleet.Card, err error) {
	if known == nil {
		if known, err = c.addSpareSIM(draft, outgoing); err != nil {
			return nil, err
		}
	}
	spare, err := c.card(known.ID)
	if err != nil {
		return nil, err
	}
	if spare == outgoing || spare.InDevice() || spare.IsRetired() || spare.ReplacesID != 0 || c.holderOf(spare).TopPriority > 0 {
		return nil, fault.Conflict("error.not_a_spare_sim", spare.ICCID).On("iccid")
	}
	return spare, nil
}

func (c *Change) addSpareSIM(draft fleet.Draft, outgoing *fleet.Card) (*fleet.Card, error) {
	draft.Account = cmp.Or(draft.Account, c.accountOf(outgoing).Code)
	spare, err := draft.Card(c.accounts)
	if err != nil {
		return nil, err
	}
	if !c.takesNumber(spare.MSISDN, outgoing) {
		if err := fleet.CheckAddress(c.ctx, c.Tx, spare, c.accountOf(spare)); err != nil {
			return nil, err
		}
	}
	if err := fleet.InsertCard(c.ctx, c.Tx, c.actor, c.Now, spare); err != nil {
		return nil, err
	}
	return spare, c.LoadNew(spare.ID)
}

func (c *Change) replace(outgoing, incoming *fleet.Card, sameNumber bool, reason string) error {
	from := c.holderOf(outgoing)
	to := from
	if !outgoing.InDevice() {
		to = c.holderOf(incoming)
		if err := c.movePackages(from, to); err != nil {
			return err
		}
	}
	var owedTo int64 // A spare's traffic so far is nobody's, but a number's is the customer's.
	if sameNumber {
		owedTo = to.ID
	}
	c.transfer(incoming, to, owedTo)
	c.transfer(outgoing, c.holdersByID[outgoing.ID], to.ID)

	incoming.ReplacesID, incoming.LapsedAt, incoming.ExemptUntil = outgoing.ID, outgoing.LapsedAt, outgoing.ExemptUntil
	incoming.Customer, incoming.IMEI = cmp.Or(incoming.Customer, outgoing.Customer), cmp.Or(incoming.IMEI, outgoing.IMEI)
	c.recordAction(oplog.Replaces, incoming.ID, reason).Target = outgoing.ICCID
	c.recordAction(oplog.ReplacedBy, outgoing.ID, reason).Target = incoming.ICCID
	c.retire(outgoing, reason)

	if !sameNumber {
		last := standing(outgoing, schedule.Usage, schedule.Turn{At: c.Now, Class: schedule.OneCard})
		last.BatchID = schedule.Once
		c.calls.edit(put, last)
	} else if err := c.passNumber(c.cards[outgoing.ID], c.cards[incoming.ID]); err != nil {
		return err
	}
	if _, err := c.Tx.ExecContext(c.ctx, "insert into tags select tag, ? from tags where holder_id = ? on conflict do nothing", incoming.ID, outgoing.ID); err != nil {
		return err
	}
	return c.welcome(to, incoming)
}

// movePackages hands everything that one holder ever bought, and its open alerts, to another.
func (c *Change) movePackages(from, to *holder) error {
	_, err := c.Tx.ExecContext(c.ctx, `
		update package_usages set holder_id = ?1 where holder_id = ?0;
		update alerts set subject_id = ?1 where subject_id = ?0 and usage_id <> 0 and resolved_at is null;
		update memberships set holder_id = ?1 where holder_id = ?0`, from.ID, to.ID)
	for _, u := range from.packages {
		u.HolderID, c.usages[u.ID].Was.HolderID = to.ID, to.ID
	}
	// Alerts that this change has already fired or resolved follow their packages too.
	for i, cause := range c.resolved {
		if cause.SubjectID == from.ID && cause.UsageID != 0 {
			c.resolved[i].SubjectID = to.ID
		}
	}
	for _, a := range c.fired {
		if a.SubjectID == from.ID && a.UsageID != 0 {
			a.SubjectID = to.ID
		}
	}
	to.packages, to.TopPriority, to.LapsedAt = from.packages, from.TopPriority, from.LapsedAt
	from.packages, from.LapsedAt = nil, time.Time{}
	return err
}
