package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// DeviceDraft is a device as a person describes it.
type DeviceDraft struct {
	DeviceNo string
	Customer string
	ICCIDs   []string
}

// AddDevice stores a device with its cards, or nothing if one of them cannot join.
func (e *Engine) AddDevice(ctx context.Context, actor oplog.Actor, draft DeviceDraft) (*fleet.Device, error) {
	number, numberErr := fleet.ParseDeviceNo(draft.DeviceNo)
	customer, customerErr := fleet.ParseCustomer(draft.Customer)
	if err := cmp.Or(numberErr, customerErr); err != nil {
		return nil, err
	}
	ids, err := e.findCards(ctx, draft.ICCIDs)
	if err != nil {
		return nil, err
	}
	device := &fleet.Device{DeviceNo: number, Customer: customer}
	doing := "add device " + number
	err = e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersOfCards(ids), insertsHolders: true, work: func(c *Change) error {
		if err := fleet.InsertDevices(ctx, c.Tx, actor, c.Now, []*fleet.Device{device}); err != nil {
			return err
		}
		if err := c.LoadNew(device.ID); err != nil {
			return err
		}
		return c.joinAll(ids, device)
	}})
	if store.Violates(err, "devices_device_no_key") {
		return nil, fault.Conflict("error.device_exists", number).On("device_no")
	}
	return device, err
}

// Join adds cards to a device: all of them, or none.
func (e *Engine) Join(ctx context.Context, actor oplog.Actor, deviceNo string, iccids ...string) error {
	device, err := fleet.FindDevice(ctx, e.db, e.scope, deviceNo)
	if err != nil {
		return err
	}
	ids, err := e.findCards(ctx, iccids)
	if err != nil {
		return err
	}
	doing := "add cards to device " + device.DeviceNo
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersOfCards(ids, device.ID), work: func(c *Change) error {
		return c.joinAll(ids, device)
	}})
}

// Leave takes a card out of its device. If the device has a package, the card is then without one.
func (e *Engine) Leave(ctx context.Context, actor oplog.Actor, iccid string) error {
	return e.leave(ctx, actor, iccid, nil)
}

// LeaveDevice is Leave for a card that must be in the device with a number.
func (e *Engine) LeaveDevice(ctx context.Context, actor oplog.Actor, deviceNo, iccid string) error {
	device, err := fleet.FindDevice(ctx, e.db, e.scope, deviceNo)
	if err != nil {
		return err
	}
	return e.leave(ctx, actor, iccid, device)
}

// leave takes nil for whichever device the card is in.
func (e *Engine) leave(ctx context.Context, actor oplog.Actor, iccid string, named *fleet.Device) error {
	found, err := fleet.FindCard(ctx, e.db, e.scope, iccid)
	if err != nil {
		return err
	}
	doing := "take card " + found.ICCID + " out of its device"
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersOfCards([]int64{found.ID}, found.ID), work: func(c *Change) error {
		card, err := c.Card(found.ID)
		if err != nil {
			return err
		}
		if named != nil && card.HolderID != named.ID {
			return fault.NotFound("error.not_in_that_device", card.ICCID, named.DeviceNo)
		}
		device, err := fleet.DeviceOf(ctx, c.Tx, card)
		if err != nil {
			return err
		}
		if device == nil {
			return fault.Conflict("error.not_in_device", card.ICCID)
		}
		if c.holderOf(card).packages.Paid() && !card.IsRetired() {
			card.LapsedAt = c.Now
		}
		c.recordAction(oplog.LeftDevice, card.ID, "").Target = device.DeviceNo
		c.recordAction(oplog.LostCard, device.ID, "").Target = card.ICCID
		c.transfer(card, c.holdersByID[card.ID], device.ID)
		return nil
	}})
}

func (e *Engine) findCards(ctx context.Context, iccids []string) (ids []int64, err error) {
	if len(iccids) > fleet.MaxDeviceCards {
		return nil, fault.Invalid("iccids", "error.device_full", strconv.Itoa(fleet.MaxDeviceCards))
	}
	for _, iccid := range iccids {
		card, err := fleet.FindCard(ctx, e.db, e.scope, iccid)
		if refusal := fault.As(err); refusal != nil {
			return nil, refusal.On("iccids")
		} else if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, card.ID) {
			ids = append(ids, card.ID)
		}
	}
	return ids, nil
}

func (c *Change) joinAll(cardIDs []int64, device *fleet.Device) error {
	for _, id := range cardIDs {
		card, err := c.Card(id)
		if err != nil {
			return err
		}
		if err := c.join(card, device); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) join(joining *fleet.Card, device *fleet.Device) error {
	if joining.HolderID == device.ID {
		return nil
	}
	h := c.holdersByID[device.ID]
	if err := cmp.Or(fleet.CheckJoinsDevice(c.ctx, c.Tx, joining, c.holderOf(joining).packages.AnyLive()), h.checkRoomForCard()); err != nil {
		return err
	}
	joining.LapsedAt = clock.Earliest(joining.LapsedAt, h.LapsedAt)
	if err := c.shareCustomer(h, joining); err != nil {
		return err
	}
	c.recordAction(oplog.JoinedDevice, joining.ID, "").Target = device.DeviceNo
	c.recordAction(oplog.GainedCard, device.ID, "").Target = joining.ICCID
	c.transfer(joining, h, joining.ID)
	c.shareRealName(h, joining)
	return nil
}

// checkRoomForCard refuses a device one more card in service than it can have.
func (h *holder) checkRoomForCard() error {
	inService := slices.DeleteFunc(slices.Clone(h.cards), func(card *card) bool { return card.IsRetired() })
	return fleet.CheckDeviceSize(len(inService) + 1)
}

// transfer moves a card to another holder. Its traffic so far stays with the holder named by owedTo.
func (c *Change) transfer(moving *fleet.Card, to *holder, owedTo int64) {
	from := c.holderOf(moving)
	locked := c.cards[moving.ID]
	from.cards = slices.DeleteFunc(from.cards, func(card *card) bool { return card == locked })
	to.cards = append(to.cards, locked)
	moving.HolderID = to.ID
	if from.ID == moving.ID {
		from.CustomerID = 0
	}
	if to.ID == moving.ID {
		to.CustomerID = moving.CustomerID
	}
	c.writes.memberships = append(c.writes.memberships, &fleet.Membership{CardID: moving.ID, HolderID: owedTo, LeftAt: c.Now})
	c.readAfter(c.Now, locked)
}

// shareRealName lets a new card's real-name registration count for its holder: it is checked, and a package that waited for it starts.
func (c *Change) shareRealName(h *holder, card *fleet.Card) {
	if h.packages.NeedsRealName() && !h.verified() {
		c.checkNow(card, schedule.RealName, schedule.Awaited, schedule.Fresh)
	}
	c.startNext(h)
}
