package batch

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// subject is what one item of a batch is about.
type subject struct {
	// CardID is zero for a device that was picked as such.
	CardID    int64
	AccountID int64
	// HolderID is set only where the batch acts on holders. The card then only stands for it.
	HolderID int64
	// ICCID is the card's. Without a card, DeviceNo is the holder's.
	ICCID    string `bun:"iccid"`
	DeviceNo string
}

// id is that of the card or holder that is acted on.
func (s subject) id() int64 {
	if s.HolderID != 0 {
		return s.HolderID
	}
	return s.CardID
}

// What follows "select" to give the subjects of a card or a device whose id is picked.id.
const (
	cardItself = `id as card_id, account_id, iccid from cards where id = picked.id`
	// A holder's item is on no account, since it waits for no carrier.
	holderOfCard  = `id as card_id, coalesce(pool_id, holder_id) as holder_id, iccid from cards where id = picked.id`
	deviceItself  = `id as holder_id, device_no from devices where id = picked.id`
	cardsOfDevice = `id as card_id, account_id, iccid from cards where holder_id = picked.id and retired_at is null order by id`
	holderItself  = `(select id from cards where id = picked.id) as card_id, picked.id as holder_id,
		(select iccid from cards where id = picked.id), (select device_no from devices where id = picked.id)`
)

// subjectsOf turns the cards or devices that were picked into what the batch acts on, in their order. A holder may come more than once.
func (b *Batch) subjectsOf(ctx context.Context, db bun.IDB, picked []int64) ([]subject, error) {
	switch {
	case b.OfDevices && b.OnHolders():
		return loadSubjects(ctx, db, deviceItself, picked)
	case b.OfDevices:
		return loadSubjects(ctx, db, cardsOfDevice, picked)
	case b.OnHolders():
		return loadSubjects(ctx, db, holderOfCard, picked)
	default:
		return loadSubjects(ctx, db, cardItself, picked)
	}
}

func loadSubjects(ctx context.Context, db bun.IDB, selecting bun.Safe, picked []int64) (subjects []subject, err error) {
	if len(picked) == 0 {
		return nil, nil
	}
	err = db.NewRaw("select found.* from unnest(?) with ordinality picked (id, n) cross join lateral (select ? offset 0) found order by picked.n",
		store.IDs(picked), selecting).Scan(ctx, &subjects)
	if err != nil {
		return nil, fmt.Errorf("look up %d picked cards or devices: %w", len(picked), err)
	}
	return subjects, nil
}

// seenSubjects has the ids of the subjects that a batch has already.
type seenSubjects map[int64]bool

// split tells the subjects that are new, which it remembers, from those that have come before.
func (seen seenSubjects) split(subjects []subject) (fresh, repeats []subject) {
	for _, s := range subjects {
		if seen[s.id()] {
			repeats = append(repeats, s)
		} else {
			seen[s.id()] = true
			fresh = append(fresh, s)
		}
	}
	return fresh, repeats
}
