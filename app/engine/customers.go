package engine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// customers is what a change knows of customers beyond their ids. It stays empty unless a card changes hands, or lately has.
type customers struct {
	// byName has the ids for the names that the event gave, and names the names for ids.
	byName map[string]int64
	names  map[int64]string
	// past has the former customers of cards, by card.
	past map[int64][]*customer.Past
	// assigned are the assignments to store.
	assigned []*customer.Past
}

// unknownCustomer is the id for a name that no customer has.
const unknownCustomer = -1

// customerOf returns whose a loaded card or device is.
func (c *Change) customerOf(subjectID int64) int64 {
	if card := c.cards[subjectID]; card != nil {
		return card.CustomerID
	}
	if h := c.holdersByID[subjectID]; h != nil {
		return h.CustomerID
	}
	return 0
}

// EnsureCustomers looks up parsed names in one go, and creates those that are unknown. A preview only makes up ids for them.
func (c *Change) EnsureCustomers(names ...string) (err error) {
	var found customer.Refs
	if c.readOnly() {
		found, err = customer.Resolve(c.ctx, c.Tx, names...)
	} else {
		found, err = customer.Ensure(c.ctx, c.Tx, c.request.actor, c.Now, names...)
	}
	if err != nil {
		return err
	}
	if c.customers.byName == nil {
		c.customers.byName = make(map[string]int64)
	}
	for _, name := range names {
		ref, known := found[name]
		if !known && name != "" {
			ref = customer.Ref{ID: firstPreviewID + int64(len(c.customers.byName)), Name: name}
		}
		c.customers.byName[name] = ref.ID
		c.customers.learn(map[int64]string{ref.ID: ref.Name})
	}
	return nil
}

func (k *customers) learn(names map[int64]string) {
	if k.names == nil {
		k.names = make(map[int64]string)
	}
	maps.Copy(k.names, names)
}

// customerNamed returns the id for a parsed name, as EnsureCustomers finds it. It is zero for a blank.
func (c *Change) customerNamed(name string) (int64, error) {
	if id, known := c.customers.byName[name]; known || name == "" {
		return id, nil
	}
	err := c.EnsureCustomers(name)
	return c.customers.byName[name], err
}

// knownCustomer is customerNamed for an action that may yet refuse, and so must create nobody.
func (c *Change) knownCustomer(name string) (int64, error) {
	if id, known := c.customers.byName[name]; known || name == "" {
		return id, nil
	}
	found, err := customer.Resolve(c.ctx, c.Tx, name)
	if err != nil || len(found) == 0 {
		return unknownCustomer, err
	}
	return c.customerNamed(name)
}

// customerName returns a customer's name. With the first that it needs, it loads those of all the change's holders.
func (c *Change) customerName(id int64) (string, error) {
	if name, known := c.customers.names[id]; known || id == 0 {
		return name, nil
	}
	ids := []int64{id}
	for _, h := range c.holders {
		ids = append(ids, h.CustomerID)
	}
	slices.Sort(ids)
	names, err := customer.Names(c.ctx, c.Tx, slices.Compact(ids)...)
	c.customers.learn(names)
	return names[id], err
}

// loadPastCustomers loads the former customers of the cards whose charges reach back before an assignment.
func (c *Change) loadPastCustomers(bills []bill) (err error) {
	var ids []int64
	for _, b := range bills {
		if b.Charge != 0 && b.From.Before(b.card.AssignedAt) {
			ids = append(ids, b.card.ID)
		}
	}
	if len(ids) > 0 {
		c.customers.past, err = customer.PastOf(c.ctx, c.Tx, ids)
	}
	return err
}

// customerAt returns who had a billed card at an instant.
func (c *Change) customerAt(card *card, at time.Time) int64 {
	if !at.Before(card.AssignedAt) {
		return card.CustomerID
	}
	return customer.At(at, c.customers.past[card.ID], card.row.Was.CustomerID)
}

// noteAssignment has a change of hands stored. The former agents' tags come off before any that this change goes on to add.
func (c *Change) noteAssignment(past *customer.Past) {
	if len(c.customers.assigned) == 0 {
		c.writes.statements = append(c.writes.statements, c.dropAgentsTags)
	}
	c.customers.assigned = append(c.customers.assigned, past)
}

func (c *Change) dropAgentsTags() error {
	ids := c.customers.assignedIDs()
	_, err := c.Tx.ExecContext(c.ctx, `delete from tags where holder_id = any(?0) and not by_staff;
		update tags set by_agent = false where holder_id = any(?0) and by_agent`, store.IDs(ids))
	if err != nil {
		return fmt.Errorf("take the former agents' tags off %d cards or devices: %w", len(ids), err)
	}
	return nil
}

func (k *customers) assignedIDs() []int64 {
	ids := make([]int64, len(k.assigned))
	for i, past := range k.assigned {
		ids[i] = past.HolderID
	}
	return ids
}

// saveAssignments follows the saving of holders, cards and alerts. A device's row and the open alerts go to the new customer.
func (c *Change) saveAssignments() error {
	if len(c.customers.assigned) == 0 {
		return nil
	}
	ids := c.customers.assignedIDs()
	customerIDs := make([]int64, len(ids))
	for i, id := range ids {
		customerIDs[i] = c.customerOf(id)
	}
	_, err := c.Tx.ExecContext(c.ctx, `
		with given as (select id, nullif(customer_id, 0) as customer_id from unnest(?0, ?1) given (id, customer_id)),
		moved_devices as (update devices set customer_id = given.customer_id from given where devices.id = any(?0) and devices.id = given.id)
		update alerts set customer_id = given.customer_id from given where subject_id = any(?0) and subject_id = given.id and resolved_at is null`,
		store.IDs(ids), store.IDs(customerIDs))
	if err != nil {
		return fmt.Errorf("pass %d cards or devices to their new customers: %w", len(ids), err)
	}
	return store.InsertAll(c.ctx, c.Tx, c.customers.assigned, "")
}
