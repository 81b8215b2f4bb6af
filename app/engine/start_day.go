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
	switch named := strings.TrimSpace(r.StartOn) != ""; {
	case named && terms.Type == catalog.AddOn:
		return time.Time{}, fault.Invalid(subscription.StartOnField, "error.not_for_addon")
	case named && r.StartNow:
		return time.Time{}, fault.Invalid(subscription.StartOnField, "error.start_on_and_now")
	default:
		return subscription.ParseStartOn(r.StartOn, now)
	}
}
