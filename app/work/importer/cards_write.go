package importer

import (
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// cardWriter writes a cardPlan.
type cardWriter struct {
	*cardPlan
	change *engine.Change
	by     oplog.Actor
	// founded has the devices that this part adds.
	founded map[string]*fleet.Device
	entries []*oplog.Entry
}

func (p *cardPlan) write(c *engine.Change, by oplog.Actor) error {
	w := &cardWriter{cardPlan: p, change: c, by: by, founded: make(map[string]*fleet.Device)}
	return store.InOrder(w.addCustomers, w.addDevices, w.editCards, w.assignCards, w.addCards, w.joinDevices, w.joinPools, w.addTags, w.switchAutoRenew,
		func() error { return fleet.Log(w.ctx, c.Tx, w.entries...) })
}

func (w *cardWriter) log(event oplog.Type, subjectID int64, target string) {
	entry := &oplog.Entry{At: w.change.Now, Type: event, SubjectID: subjectID, Actor: w.by, Target: target}
	w.entries = append(w.entries, entry)
}

// addDevices gives each new device the customer of its first card that has one.
func (w *cardWriter) addDevices() error {
	var devices []*fleet.Device
	for _, edit := range w.edits {
		if number := edit.deviceNo; number != "" && w.devices[number] == nil {
			device := &fleet.Device{DeviceNo: number, Customer: w.ofDevice[number].name}
			w.devices[number] = device
			w.founded[number] = device
			devices = append(devices, device)
		}
	}
	w.added.Devices = int64(len(devices))
	return fleet.InsertDevices(w.ctx, w.change.Tx, w.by, w.change.Now, devices)
}

func (w *cardWriter) editCards() error {
	for _, edit := range w.edits {
		if edit.card.ID == 0 {
			continue
		}
		if err := w.change.SetDetails(edit.card.ID, edit.card.Details()); err != nil {
			return err
		}
		card, err := w.change.Card(edit.card.ID)
		if err != nil {
			return err
		}
		if card.AccountID != edit.card.AccountID {
			if err := engine.Move(w.accounts.ByID(edit.card.AccountID).Code)(w.change, card); err != nil {
				return err
			}
		}
	}
	return nil
}

// addCards puts a new card of a new device in it from the start, so that all its traffic is the device's.
func (w *cardWriter) addCards() error {
	var cards []*fleet.Card
	for _, edit := range w.edits {
		if edit.card.ID == 0 {
			edit.card.Customer = edit.owner.name
			if device := w.founded[edit.deviceNo]; device != nil {
				edit.card.HolderID = device.ID
				edit.card.CustomerID = device.CustomerID
			}
			cards = append(cards, &edit.card)
		}
	}
	return fleet.InsertCards(w.ctx, w.change.Tx, w.by, w.change.Now, cards)
}

func (w *cardWriter) joinDevices() error {
	var joining []*cardEdit
	var added []int64
	for _, edit := range w.edits {
		card := &edit.card
		device := w.devices[edit.deviceNo]
		switch {
		case device == nil:
			continue
		case card.InDevice():
			w.log(oplog.JoinedDevice, card.ID, device.DeviceNo)
			w.log(oplog.GainedCard, device.ID, card.ICCID)
			continue
		case w.cards[card.ICCID] == nil:
			added = append(added, card.ID)
		case w.founded[device.DeviceNo] != nil:
			added = append(added, device.ID)
			delete(w.founded, device.DeviceNo)
		}
		joining = append(joining, edit)
	}
	if err := w.change.LoadNew(added...); err != nil {
		return err
	}
	for _, edit := range joining {
		if err := w.change.Join(edit.card.ID, w.devices[edit.deviceNo]); err != nil {
			return err
		}
	}
	return nil
}

func (w *cardWriter) addTags() error {
	var tags []*fleet.Tag
	for _, edit := range w.edits {
		for _, name := range edit.tags {
			tags = append(tags, fleet.NewTag(customer.Everyone, edit.card.ID, name))
		}
	}
	refused, err := fleet.AddTagsIn(w.ctx, w.change.Tx, w.by, w.change.Now, tags)
	if len(refused) > 0 {
		return fleet.ErrTagsFull
	}
	return err
}
