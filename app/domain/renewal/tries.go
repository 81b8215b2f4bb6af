package renewal

import (
	"time"

	"simdesk/app/platform/clock"
)

const (
	// A renewal is first tried so many days before its package ends, and last so many days after.
	daysAhead = 3
	daysAfter = 7

	// A day's tries are spread over these hours, which begin well after midnight's hand-overs.
	spreadFrom    = 2 * time.Hour
	spreadMinutes = 6 * 60
	// Holders with neighbouring ids share a minute, so that a transaction's rows lie together.
	holdersPerMinute = 100
)

// FirstTry is when the renewal of a holder's package is first tried.
func FirstTry(holderID int64, end time.Time) time.Time {
	return tryOn(holderID, clock.Day(end, -daysAhead))
}

// NextTry is when a renewal that has just failed is tried again, or zero if that was the last try.
// The try at the package's end is not among these, since it is part of the hand-over.
func NextTry(holderID int64, end, now time.Time) time.Time {
	next := tryOn(holderID, clock.Day(now, 0))
	if !next.After(now) {
		next = tryOn(holderID, clock.Day(now, 1))
	}
	if TooLate(end, next) {
		return time.Time{}
	}
	return next
}

// TooLate reports whether a package ended too long before an instant to be renewed automatically.
func TooLate(end, at time.Time) bool { return !at.Before(clock.Day(end, daysAfter+1)) }

func tryOn(holderID int64, day time.Time) time.Time {
	minute := holderID / holdersPerMinute % spreadMinutes
	return day.Add(spreadFrom + time.Duration(minute)*time.Minute)
}
