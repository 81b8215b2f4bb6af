package overview

import (
	"context"

	"simdesk/app/domain/customer"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Subject is a card with its holder, a device or a pool.
type Subject struct {
	*Holder
	// Card is nil for a device or a pool.
	Card *Card
}

// Find reads the card, device or pool that is named.
func Find(ctx context.Context, db *store.DB, scope customer.Scope, name find.Subject) (Subject, error) {
	if name.PoolNo != "" {
		h, err := OfPool(ctx, db, scope, name.PoolNo)
		return Subject{Holder: h}, err
	}
	if name.ICCID == "" {
		h, err := OfDevice(ctx, db, scope, name.DeviceNo)
		return Subject{Holder: h}, err
	}
	card, err := OfCard(ctx, db, scope, name.ICCID)
	if err != nil {
		return Subject{}, err
	}
	return Subject{Holder: card.Holder, Card: card}, nil
}

// Subject returns the holder as the card, device or pool that it is.
func (h *Holder) Subject() Subject {
	if h.Device == nil && h.Pool == nil && len(h.Cards) > 0 {
		return Subject{Holder: h, Card: h.Cards[0]}
	}
	return Subject{Holder: h}
}

// Name is the subject's ICCID, or its device's or pool's number.
func (s Subject) Name() find.Subject {
	if s.Card != nil {
		return find.Subject{ICCID: s.Card.ICCID}
	}
	if s.Pool != nil {
		return find.Subject{PoolNo: s.Pool.PoolNo}
	}
	return find.Subject{DeviceNo: s.Device.DeviceNo}
}

// Target names the holder in an order.
func (h *Holder) Target() engine.Target {
	name := h.Subject().Name()
	return engine.Target{ICCID: name.ICCID, DeviceNo: name.DeviceNo, PoolNo: name.PoolNo}
}

// OwnID is the id under which the subject has its tags and notes.
func (s Subject) OwnID() int64 {
	if s.Card != nil {
		return s.Card.ID
	}
	return s.ID
}

// Concerned returns the card itself, or all of a device's.
func (s Subject) Concerned() []*Card {
	if s.Card != nil {
		return []*Card{s.Card}
	}
	return s.Cards
}

// CardIDs returns the ids of the cards that are Concerned.
func (s Subject) CardIDs() (ids []int64) {
	for _, card := range s.Concerned() {
		ids = append(ids, card.ID)
	}
	return ids
}
