package engine

import (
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
