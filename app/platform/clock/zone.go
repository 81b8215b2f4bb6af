package clock

import (
	"sync"
	"time"
)

var zones sync.Map

// Zone returns the time zone with an IANA name, or nil. "Local" is none, since it differs from host to host.
func Zone(name string) *time.Location {
	if known, ok := zones.Load(name); ok {
		zone, _ := known.(*time.Location)
		return zone
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil
	}
	zones.Store(name, zone)
	return zone
}

// SameDateIn returns the first instant, in another zone, of the date that t shows.
func SameDateIn(t time.Time, zone *time.Location) time.Time {
	return midnight(t.Year(), t.Month(), t.Day(), zone)
}
