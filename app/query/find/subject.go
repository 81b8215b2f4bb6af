package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
)

// maxPredecessors is how many replaced SIMs a card's history reaches back through.
const maxPredecessors = 50

// Subject names a card, a device or a pool. In a row at most one of them is set. In a filter the ICCID may be only its end.
type Subject struct {
	ICCID    string `bun:"iccid,scanonly"`
	DeviceNo string `bun:",scanonly"`
	PoolNo   string `bun:",scanonly"`
	// Former is set in a row of an agent's, when the subject is no longer its customer's.
	Former bool `bun:",scanonly"`
}

// Number is the one name that is set.
func (s Subject) Number() string { return s.ICCID + s.DeviceNo + s.PoolNo }

// subjectColumns selects the Subject whose id is in a column.
func subjectColumns(id string) fragment {
	return sql("(select iccid from cards where id = ?0), (select device_no from devices where id = ?0), (select pool_no from pools where id = ?0)", bun.Safe(id))
}

// subjectColumnsFor is subjectColumns for rows that an agent may read.
func subjectColumnsFor(id string, scope customer.Scope) fragment {
	return sql("?, ? as former", subjectColumns(id), fleet.OutOfScope(bun.Safe(id), scope))
}

// requireSubject keeps the rows whose column holds the subject, or what shares its history:
// for a card its device or pool and the SIMs that it replaced, for a device its cards. A pool's is its own.
func (l *list) requireSubject(ctx context.Context, tx bun.Tx, column string, s Subject) error {
	if s.ICCID != "" {
		ids, err := cardAndRelated(ctx, tx, l.scope, s.ICCID)
		if err != nil {
			return err
		}
		l.require(oneOf(l, indexRange{column: column}, ids...))
	}
	if s.DeviceNo != "" {
		ids, err := deviceAndCards(ctx, tx, l.scope, s.DeviceNo)
		if err != nil {
			return pointAt("device", err)
		}
		l.require(oneOf(l, indexRange{column: column}, ids...))
	}
	if s.PoolNo != "" {
		pool, err := fleet.FindPool(ctx, tx, l.scope, s.PoolNo)
		if err != nil {
			return pointAt("pool", err)
		}
		l.require(oneOf(l, indexRange{column: column}, pool.ID))
	}
	return nil
}

func cardAndRelated(ctx context.Context, tx bun.Tx, scope customer.Scope, typed string) (ids []int64, err error) {
	iccid, err := fleet.CompleteICCID(ctx, tx, scope, typed)
	if err != nil {
		return nil, err
	}
	card, err := fleet.FindCard(ctx, tx, scope, iccid)
	if err != nil {
		return nil, err
	}
	err = tx.NewRaw(`with recursive line (id) as (
			select ?::bigint union all select (select replaces_id from cards where id = line.id) from line where id is not null)
		select id from line where id is not null limit ?`, card.ID, maxPredecessors+1).Scan(ctx, &ids)
	if card.PayerID() != card.ID {
		ids = append(ids, card.PayerID())
	}
	return ids, err
}

// deviceAndCards returns a device's id, and then its cards'.
func deviceAndCards(ctx context.Context, tx bun.Tx, scope customer.Scope, deviceNo string) ([]int64, error) {
	device, err := fleet.FindDevice(ctx, tx, scope, deviceNo)
	if err != nil {
		return nil, err
	}
	var cards []int64
	err = tx.NewRaw("select id from cards where holder_id = ?", device.ID).Scan(ctx, &cards)
	return append([]int64{device.ID}, cards...), err
}
