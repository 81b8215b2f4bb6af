package engine

import (
	"context"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/shown"
)

// CardValues are the details that EditCard replaces.
func CardValues(card *fleet.Card) shown.Values {
	return shown.Values{shown.Text("msisdn", card.MSISDN), shown.Text("imei", card.IMEI), shown.Text("customer", card.Customer)}
}

// DeviceValues are the details that EditDevice replaces.
func DeviceValues(device *fleet.Device) shown.Values {
	return shown.Values{shown.Text("customer", device.Customer)}
}

// EditCard replaces a card's details, unless they have changed since the request's form was drawn.
func EditCard(typed fleet.Details) Action {
	return func(c *Change, card *fleet.Card) (err error) {
		if card.Customer, err = c.customerName(card.CustomerID); err != nil {
			return err
		}
		if err := shown.Check(c.ctx, CardValues(card)); err != nil {
			return err
		}
		return ReviseCard(func(stored *fleet.Details) { *stored = typed })(c, card)
	}
}

// ReviseCard changes a card's details as they stand under its holder's lock.
func ReviseCard(revise func(*fleet.Details)) Action {
	return func(c *Change, card *fleet.Card) (err error) {
		if card.Customer, err = c.customerName(card.CustomerID); err != nil {
			return err
		}
		typed := card.Details()
		revise(&typed)
		details, err := typed.Parse()
		if err != nil {
			return err
		}
		if details.MSISDN != card.MSISDN {
			renumbered := &fleet.Card{ICCID: card.ICCID, MSISDN: details.MSISDN}
			if err := fleet.CheckAddress(c.ctx, c.Tx, renumbered, c.accountOf(card)); err != nil {
				return err
			}
		}
		if details.Customer != card.Customer {
			if err := c.giveCard(card, details.Customer); err != nil {
				return err
			}
		}
		return c.SetDetails(card.ID, details)
	}
}

// SetDetails gives a card a number and an IMEI that are already parsed, and whose number has passed fleet.CheckAddress.
// Where the carrier knows cards by number, another number is another counter, so its next reading is a first one.
func (c *Change) SetDetails(cardID int64, details fleet.Details) error {
	card, err := c.Card(cardID)
	if err != nil {
		return err
	}
	if details.MSISDN != card.MSISDN && c.accountOf(card).Protocol().NeedsMSISDN {
		if err := c.clearMeter(c.cards[card.ID]); err != nil {
			return err
		}
		c.noteNewAddress(card)
	}
	c.editField(card.ID, "msisdn", &card.MSISDN, details.MSISDN)
	c.editField(card.ID, "imei", &card.IMEI, details.IMEI)
	return nil
}

// EditDevice gives a device and its cards to the customer with a name, or with a blank to nobody.
func (e *Engine) EditDevice(ctx context.Context, actor oplog.Actor, deviceNo, customer string) error {
	customer, err := fleet.ParseCustomer(customer)
	if err != nil {
		return err
	}
	device, err := fleet.FindDevice(ctx, e.db, e.scope, deviceNo)
	if err != nil {
		return err
	}
	doing := "edit device " + device.DeviceNo
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersByID(device.ID), work: func(c *Change) error {
		h := c.holdersByID[device.ID]
		if device.Customer, err = c.customerName(h.CustomerID); err != nil {
			return err
		}
		if err := shown.Check(ctx, DeviceValues(device)); err != nil {
			return err
		}
		return c.giveHolder(h, customer)
	}})
}

// editField sets a field of a card or device, and logs it if it changed:
// Reason names the field, Target is its new value, and Note its old one.
func (c *Change) editField(subjectID int64, name string, field *string, value string) {
	if *field == value {
		return
	}
	entry := c.recordAction(oplog.Edited, subjectID, *field)
	entry.Reason = name
	entry.Target = value
	*field = value
}
