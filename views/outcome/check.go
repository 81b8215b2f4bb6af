package outcome

import (
	"context"
	"time"

	"simdesk/app/domain/diagnosis"
	"simdesk/views/ui"
)

// CheckSentence says what a check of a diagnosis found, in words for the caller. It never quotes the carrier.
func CheckSentence(ctx context.Context, c diagnosis.Check) string {
	key := "diagnosis.finding." + string(c.Finding)
	since := c.Since.In(c.At.Location()) // The API has no page to take the zone from.
	switch {
	case c.Hold != "":
		return Join(ctx, ui.T(ctx, key), ui.T(ctx, "diagnosis.because", ui.T(ctx, "hold."+string(c.Hold))))
	case c.Reasons != "":
		return Join(ctx, ui.T(ctx, key), ui.T(ctx, "diagnosis.because", CarrierReasons(ctx, c.Reasons)))
	case len(c.APNs) > 0:
		return Join(ctx, ui.T(ctx, key), ui.T(ctx, "diagnosis.apns", List(ctx, c.APNs)))
	case c.IP != "":
		return Join(ctx, ui.T(ctx, key), ui.T(ctx, "diagnosis.ip", c.IP))
	case c.Finding == diagnosis.CounterRising:
		return ui.T(ctx, key, since.Format("2006-01-02 15:04"))
	case !c.Since.IsZero():
		return Join(ctx, ui.T(ctx, key), ui.T(ctx, "diagnosis.last_day", since.Format(time.DateOnly)))
	default:
		return ui.T(ctx, key)
	}
}
