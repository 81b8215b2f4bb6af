package meter

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Layer orders the entries of one period by when they filled, and says what each is.
type Layer int

// Layers above zero alternate: 2n is the nth add-on, and 2n+1 is overage on
// the main package while it had n add-ons.
const (
	Opening    Layer = -2
	Correction Layer = -1
	Included   Layer = 0
)

// Overage reports whether the entry is usage past every limit.
func (l Layer) Overage() bool { return l > 0 && l%2 == 1 }

// Entry is usage of one card, package and day. Entries add up to balances.
type Entry struct {
	bun.BaseModel `bun:"table:usage_entries,alias:entry" json:"-"`

	// CardID is the holder's id on a correction or an opening balance.
	CardID int64     `bun:",pk" json:"card_id"`
	Day    time.Time `bun:",pk" json:"day"`
	// UsageID is zero for unpackaged usage.
	UsageID int64 `bun:",pk" json:"usage_id"`
	// PeriodStart is the main package's period, on an add-on's entry too.
	PeriodStart time.Time `bun:",pk" json:"period_start"`
	Layer       Layer     `bun:",pk" json:"layer"`
	Bytes       int64     `json:"bytes"`
	// CustomerID is who had the card, or zero. Queries read it through the SQL function ledger_customer.
	CustomerID int64 `bun:",pk" json:"customer_id"`
}

// Bucket is a package's limit and usage, as a charge sees it.
type Bucket struct {
	UsageID int64
	// LimitBytes is zero on an unlimited package.
	LimitBytes int64
	UsedBytes  int64
}

// Spread divides a charge: the main package up to its limit, then each add-on
// in turn, and the rest on the main package as overage. The parts are copies
// of charge, and add up to it.
func Spread(charge Entry, main Bucket, addOns []Bucket) (parts []Entry) {
	left := charge.Bytes
	take := func(usageID int64, layer Layer, bytes int64) {
		if bytes > 0 {
			charge.UsageID = usageID
			charge.Layer = layer
			charge.Bytes = bytes
			parts = append(parts, charge)
			left -= bytes
		}
	}
	for i, bucket := range append([]Bucket{main}, addOns...) {
		fits := left
		if bucket.LimitBytes > 0 {
			fits = min(left, bucket.LimitBytes-bucket.UsedBytes)
		}
		take(bucket.UsageID, Layer(2*i), fits)
	}
	take(main.UsageID, Layer(2*len(addOns)+1), left)
	return parts
}

// TakeBack picks the parts of a credit from one cycle's entries, newest charge
// first. What staff have already corrected away is not given back twice.
func TakeBack(credit int64, cycle []Entry) (parts []Entry) {
	type period struct{ usageID, start int64 }
	periodOf := func(e Entry) period {
		if e.Layer > 0 && !e.Layer.Overage() {
			return period{usageID: e.UsageID} // An add-on has one period.
		}
		return period{e.UsageID, e.PeriodStart.UnixMicro()}
	}
	corrected := make(map[period]int64)
	var charges []Entry
	for _, e := range cycle {
		if e.Layer == Correction {
			corrected[periodOf(e)] -= e.Bytes
			corrected[period{usageID: e.UsageID}] -= e.Bytes
		} else if e.Layer >= Included {
			charges = append(charges, e)
		}
	}
	slices.SortFunc(charges, func(a, b Entry) int { return oldestFirst(b, a) })
	for _, part := range charges {
		part.Bytes = min(part.Bytes, credit)
		credit -= part.Bytes
		parts = append(parts, part)
	}
	// A correction dealt with the older charges, so those are the ones to leave alone.
	for i, part := range slices.Backward(parts) {
		given := min(part.Bytes, max(0, corrected[periodOf(part)]))
		corrected[periodOf(part)] -= given
		parts[i].Bytes -= given
	}
	return slices.DeleteFunc(parts, func(part Entry) bool { return part.Bytes <= 0 })
}

// Post adds amounts to the ledger. Those with the same key are summed.
func Post(ctx context.Context, tx bun.Tx, amounts []Entry) error {
	type key struct {
		card, day, usage, period, customer int64
		layer                              Layer
	}
	sums := make(map[key]*Entry, len(amounts))
	rows := make([]*Entry, 0, len(amounts))
	for _, e := range amounts {
		k := key{e.CardID, e.Day.UnixMicro(), e.UsageID, e.PeriodStart.UnixMicro(), e.CustomerID, e.Layer}
		if sum := sums[k]; sum != nil {
			sum.Bytes += e.Bytes
			continue
		}
		sums[k] = &e
		rows = append(rows, &e)
	}
	return store.InsertAll(ctx, tx, rows, `on conflict (card_id, day, usage_id, period_start, layer, customer_id)
		do update set bytes = usage_entries.bytes + excluded.bytes`)
}
