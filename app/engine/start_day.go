package engine

import (
	"fmt"
	"strings"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// startDay returns the day before which the package that is asked for must not start, or zero.
func (r OrderRequest) startDay(terms *catalog.Terms, now time.Time) (time.Time, error) {
	if r.StartNow && strings.TrimSpace(r.StartOn) != "" {
		return time.Time{}, fault.Invalid(subscription.StartOnField, "error.start_on_and_now")
	}
	return subscription.StartDay(terms, r.StartOn, now)
}

// wasOrderedFor reports whether an order may have named the day, or like a blank one none.
// A package that staff start ahead of its day loses it, so one that started later than its order and has none fits any.
func (c *Change) wasOrderedFor(order *subscription.Order, day string) (bool, error) {
	if err := c.loadEnded(nil, time.Time{}, []int64{order.UsageID}); err != nil {
		return false, fmt.Errorf("load the package of order %s: %w", order.OrderNo, err)
	}
	day = strings.TrimSpace(day)
	switch u := c.usages[order.UsageID].Now; {
	case u == nil:
		return true, nil
	case u.NotBefore.IsZero():
		return day == "" || u.ActivatedAt.After(order.CreatedAt), nil
	default:
		return day == u.NotBefore.In(c.Now.Location()).Format(time.DateOnly), nil
	}
}
