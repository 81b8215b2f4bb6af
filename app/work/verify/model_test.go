package verify_test

import (
	"slices"
	"time"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
)

// The model restates the rules for an honest counter, in whole megabytes, and
// shares no logic with the product.

// offer is a package on sale. One with no months and no days is an add-on.
type offer struct {
	code         string
	months, days int
	refill       string
	limit        int
}

func midnight(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, t.Location())
}

func firstOfMonth(t time.Time, months int) time.Time {
	return time.Date(t.Year(), t.Month()+time.Month(months), 1, 0, 0, 0, 0, t.Location())
}

type bought struct {
	offer
	id int64
	// main is nil, except on an add-on.
	main *bought
	// status is never Exhausted, which follows from the usage.
	status     subscription.Status
	start, end time.Time
	// cutShort is set if staff ended it. It has then had any refill that was due at that instant.
	cutShort bool
	used     map[time.Time]int
}

func (b *bought) period(at time.Time) time.Time {
	return map[string]time.Time{"monthly": firstOfMonth(at, 0), "daily": midnight(at, 0)}[b.refill]
}

// latest is the usage of its last allowance period so far.
func (b *bought) latest(now time.Time) int {
	if !now.Before(b.end) {
		now = b.end
		if !b.cutShort {
			now = b.end.Add(-time.Second)
		}
	}
	return b.used[b.period(now)]
}

type modelHolder struct {
	name     string
	packages []*bought
	lapsed   bool
}

func (h *modelHolder) with(match func(*bought) bool) []*bought {
	return slices.DeleteFunc(slices.Clone(h.packages), func(b *bought) bool { return !match(b) })
}

// current has the main package first.
func (h *modelHolder) current() []*bought {
	return h.with(func(b *bought) bool { return b.status == subscription.Active })
}

func (h *modelHolder) pending() []*bought {
	return h.with(func(b *bought) bool { return b.status == subscription.Pending })
}

func (h *modelHolder) order(o offer, id int64, now time.Time) {
	b, current := &bought{offer: o, id: id, used: map[time.Time]int{}}, h.current()
	h.packages = append(h.packages, b)
	if o.months+o.days == 0 {
		b.main, b.status, b.start, b.end = current[0], subscription.Active, now, current[0].end
	} else if len(current) == 0 {
		h.startNext(now, now)
	}
}

func (h *modelHolder) startNext(from, now time.Time) {
	if h.lapsed = len(h.pending()) == 0; h.lapsed {
		return
	}
	next := h.pending()[0]
	next.status, next.start, next.end = subscription.Active, from, midnight(now, next.days)
	if next.months > 0 {
		next.end = firstOfMonth(now, next.months)
	}
}

func (h *modelHolder) end(b *bought, status subscription.Status, at, now time.Time) {
	for _, addOn := range h.current() {
		if addOn.main == b {
			addOn.status, addOn.end = subscription.Expired, at
		}
	}
	b.cutShort = at.Before(b.end)
	b.status, b.end = status, at
	if b.main == nil {
		h.startNext(at, now)
	}
}

func (h *modelHolder) catchUp(now time.Time) {
	if current := h.current(); len(current) > 0 && !now.Before(current[0].end) {
		h.end(current[0], subscription.Expired, current[0].end, now)
	}
}

// charge returns what no package took.
func (h *modelHolder) charge(mb int, from time.Time) (unpackaged int) {
	inForce := h.with(func(b *bought) bool {
		voidedAddOn := b.main != nil && b.status == subscription.Cancelled
		return !voidedAddOn && !from.Before(b.start) && from.Before(b.end)
	})
	if len(inForce) == 0 {
		return mb
	}
	for _, b := range inForce {
		part := max(0, min(mb, b.limit-b.used[b.period(from)]))
		b.used[b.period(from)] += part
		mb -= part
	}
	inForce[0].used[inForce[0].period(from)] += mb
	return 0
}

func (h *modelHolder) holds(now time.Time) []hold.Hold {
	current := h.current()
	switch {
	case h.lapsed:
		return []hold.Hold{hold.NoPackage}
	case len(current) > 0 && !slices.ContainsFunc(current, func(b *bought) bool { return b.latest(now) < b.limit }):
		return []hold.Hold{hold.Quota}
	default:
		return []hold.Hold{}
	}
}

type modelCard struct {
	iccid  string
	holder *modelHolder
	// counter is the carrier's, and mark what it showed at readAt.
	counter, mark int
	readAt        time.Time
	failing       bool
	unpackaged    int
	stopCalls     int
}

// read counts on there being no traffic in a month's first three days, whose doubts the meter's own properties cover.
func (c *modelCard) read(now time.Time) {
	if month := firstOfMonth(now, 0); c.readAt.Before(month) && c.counter != c.mark {
		c.mark, c.readAt = 0, month
	}
	c.unpackaged += c.holder.charge(c.counter-c.mark, c.readAt)
	c.mark, c.readAt = c.counter, now
}
