package importer

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// owner is a customer that exists or that the file adds. The zero value is nobody.
type owner struct {
	// id is zero for one that the file adds.
	id   int64
	name string
}

func (o owner) is(other owner) bool {
	return o.id == other.id && (o.id != 0 || o.key() == other.key())
}

// key is the same for the spellings that would become one customer.
func (o owner) key() string { return strings.ToLower(norm.NFKC.String(o.name)) }

func ownerOf(card *fleet.Card) owner { return owner{id: card.CustomerID, name: card.Customer} }

// ownership is whose the cards and devices of a part's rows are, and are to be.
type ownership struct {
	named customer.Refs
	// ofDevice has each device's customer, by its number, once the rows so far are written.
	ofDevice map[string]owner
	// numberOf has the numbers of the devices that the rows' cards are in, by id.
	numberOf map[int64]string
}

func (p *cardPlan) loadOwnership(rows []*Row) (err error) {
	var names []string
	ids := append([]int64{}, p.deviceIDs...)
	for _, row := range rows {
		if row.Card == nil || row.Card.Customer == "" {
			continue
		}
		names = append(names, row.Card.Customer)
		if card := p.cards[row.Card.ICCID]; card != nil && card.InDevice() {
			ids = append(ids, card.HolderID)
		}
	}
	p.ownership = ownership{ofDevice: make(map[string]owner), numberOf: make(map[int64]string)}
	if p.named, err = customer.Resolve(p.ctx, p.db, names...); err != nil || len(ids) == 0 {
		return err
	}
	var devices []*fleet.Device
	if err := p.db.NewSelect().Model(&devices).ColumnExpr(fleet.WithCustomer).Where("id = any(?)", store.IDs(ids)).Scan(p.ctx); err != nil {
		return fmt.Errorf("load the customers of %d devices: %w", len(ids), err)
	}
	for _, device := range devices {
		p.ofDevice[device.DeviceNo] = owner{id: device.CustomerID, name: device.Customer}
		p.numberOf[device.ID] = device.DeviceNo
	}
	return nil
}

// checkCustomer works out whose a card is to be. A blank name erases nothing, and a row may not name another customer than its device's.
func (p *cardPlan) checkCustomer(edit *cardEdit, name string) error {
	card := &edit.card
	was := ownerOf(card)
	given := owner{id: p.named[name].ID, name: name}
	edit.owner = was
	keepsOwner := name == "" || given.is(was)
	if keepsOwner && (edit.deviceNo == "" || card.InPool()) {
		return nil
	}
	if card.InPool() {
		return blame(Customer, fleet.CheckNotInPool(p.ctx, p.db, card, "error.customer_of_pool"))
	}
	number := cmp.Or(edit.deviceNo, p.numberOf[card.HolderID])
	device := p.ofDevice[number]
	if name != "" && device != (owner{}) && !given.is(device) {
		return fault.Conflict("error.row_customer_differs", number, device.name).On(string(Customer))
	}
	if name == "" {
		given = cmp.Or(device, was)
	}
	if edit.owner = given; !given.is(was) {
		edit.changes = append(edit.changes, Change{Customer, was.name, given.name})
	}
	return nil
}

// noteCustomer keeps what a good row does to customers: a device without one takes its card's, and an unknown name adds one.
func (p *cardPlan) noteCustomer(edit *cardEdit) {
	if number := cmp.Or(edit.deviceNo, p.numberOf[edit.card.HolderID]); number != "" {
		p.ofDevice[number] = cmp.Or(p.ofDevice[number], edit.owner)
	}
	if key := edit.owner.key(); edit.owner.id == 0 && key != "" && !p.newCustomers[key] {
		p.newCustomers[key] = true
		p.tally.Customers++
	}
}

// addCustomers goes first, so that it can count them.
func (w *cardWriter) addCustomers() (err error) {
	var names []string
	for _, edit := range w.edits {
		if edit.owner.id == 0 && edit.owner.name != "" {
			names = append(names, edit.owner.name)
		}
	}
	w.added.Customers, err = addCustomers(w.ctx, w.change.Tx, w.by, w.change.Now, names...)
	return err
}

// assignCards gives the known cards to their new customers.
func (w *cardWriter) assignCards() error {
	var assigned []*cardEdit
	var names []string
	for _, edit := range w.edits {
		if edit.card.ID != 0 && !edit.owner.is(ownerOf(&edit.card)) {
			assigned = append(assigned, edit)
			names = append(names, edit.owner.name)
		}
	}
	if err := w.change.EnsureCustomers(names...); err != nil {
		return err
	}
	for _, edit := range assigned {
		card, err := w.change.Card(edit.card.ID)
		if err != nil {
			return err
		}
		if err := engine.Assign(edit.owner.name)(w.change, card); err != nil {
			return err
		}
	}
	return nil
}
