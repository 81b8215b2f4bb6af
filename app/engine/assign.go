package engine

import (
	"cmp"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// Assign is the action of giving a card to the customer with a name, which is created if it is unknown. A blank name takes the card back.
func Assign(typed string) Action {
	return func(c *Change, card *fleet.Card) error {
		name, err := fleet.ParseCustomer(typed)
		if err != nil {
			return err
		}
		return c.giveCard(card, name)
	}
}

// AssignEach is Assign for devices, each with all its cards.
func AssignEach(typed string) HolderAction {
	return func(c *Change, ids []int64) (Refusals, error) {
		name, err := fleet.ParseCustomer(typed)
		if err != nil {
			return nil, err
		}
		return c.eachHolder(ids, func(h *holder) error { return c.giveHolder(h, name) })
	}
}

// giveCard assigns a card by itself. One in a device or pool can only go to that one's customer, or give a device that has none its first.
func (c *Change) giveCard(card *fleet.Card, name string) error {
	if card.InPool() {
		return c.keepPoolsCustomer(card, name)
	}
	h := c.holderOf(card)
	givesDeviceItsFirst := card.InDevice() && h.CustomerID == 0
	if h.ID == card.ID || givesDeviceItsFirst {
		return c.giveHolder(h, name)
	}
	known, err := c.knownCustomer(name)
	switch {
	case err != nil:
		return err
	case known == card.CustomerID:
		return nil
	case known == h.CustomerID:
		return c.assignCard(card, known)
	}
	device, err := fleet.DeviceOf(c.ctx, c.Tx, card)
	if err != nil {
		return err
	}
	return fault.Conflict("error.customer_of_device", card.ICCID, device.DeviceNo).On("customer")
}

func (c *Change) giveHolder(h *holder, name string) error {
	id, err := c.customerNamed(name)
	if err != nil {
		return err
	}
	return c.assignHolder(h, id)
}

// assignHolder gives a card, or a device with all its cards, to a customer, or with zero to nobody.
// What was ordered and used so far stays the former customer's, and the new one is not renewed for unasked.
func (c *Change) assignHolder(h *holder, customerID int64) error {
	if h.CustomerID == customerID {
		return nil
	}
	if c.cards[h.ID] == nil {
		if err := c.recordAssignment(h.ID, h.CustomerID, customerID); err != nil {
			return err
		}
	}
	for _, card := range h.cards {
		if err := c.assignCard(card.Card, customerID); err != nil {
			return err
		}
	}
	h.CustomerID = customerID
	c.setAutoRenew(h, false)
	return nil
}

// assignCard changes only the card's own customer, and has it read so that its traffic so far is told apart.
func (c *Change) assignCard(card *fleet.Card, customerID int64) error {
	if card.CustomerID == customerID {
		return nil
	}
	if err := c.recordAssignment(card.ID, card.CustomerID, customerID); err != nil {
		return err
	}
	card.CustomerID = customerID
	card.AssignedAt = c.Now
	card.StoppedByAgent = false
	if !card.IsRetired() {
		c.readLiveAfter(c.Now, c.cards[card.ID])
	}
	return nil
}

// shareCustomer gives a card the customer of the device that it joins. A device that has none takes the card's.
func (c *Change) shareCustomer(device *holder, joining *fleet.Card) error {
	if device.CustomerID == 0 {
		return c.assignHolder(device, joining.CustomerID)
	}
	return c.assignCard(joining, device.CustomerID)
}

// passCustomer gives a new SIM the customer of the one that it replaces, whose packages it gets. Failing that it keeps its own.
func (c *Change) passCustomer(outgoing, incoming *fleet.Card) error {
	if outgoing.InPool() {
		return c.assignHolder(c.holderOf(incoming), c.holderOf(outgoing).CustomerID)
	}
	if outgoing.InDevice() {
		return c.shareCustomer(c.holderOf(outgoing), incoming)
	}
	return c.assignHolder(c.holderOf(incoming), cmp.Or(outgoing.CustomerID, incoming.CustomerID))
}

// recordAssignment logs a change of hands. The entry names both customers, and so is neither's.
func (c *Change) recordAssignment(subjectID, from, to int64) error {
	was, err := c.customerName(from)
	if err != nil {
		return err
	}
	now, err := c.customerName(to)
	if err != nil {
		return err
	}
	entry := c.recordAction(oplog.Edited, subjectID, was)
	entry.Reason = "customer"
	entry.Target = now
	entry.CustomerID = 0
	c.noteAssignment(&customer.Past{HolderID: subjectID, CustomerID: from, LeftAt: c.Now})
	return nil
}
