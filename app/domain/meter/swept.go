package meter

import "time"

// sweptFor allows for a day on which the carrier has no figures, and for the sweep's own hours.
const sweptFor = 72 * time.Hour

// IsSwept reports whether day-end figures really reach the card. A carrier may offer them, and yet refuse the account or leave the card out.
func (m *Meter) IsSwept(now time.Time) bool { return now.Sub(m.DayEndAt) < sweptFor }
