package schedule

import "time"

// AfterSuspectDayEnd is the live reading that checks a suspect day-end figure. If that would stop the card, it passes every backlog.
func AfterSuspectDayEnd(wouldStop bool, now time.Time) Turn {
	if wouldStop {
		return Turn{At: now, Class: OneCard, Why: Suspect}
	}
	return Turn{At: now, Class: Urgent, Why: Suspect}
}
