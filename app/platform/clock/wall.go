package clock

import "time"

// longestRepeat is the most by which a zone's clocks go back.
const longestRepeat = 3 * time.Hour

// At returns the first instant at which a zone's clocks show a date and time,
// which is given in UTC. If they skip it, that is the instant of the skip.
// time.Date promises neither, and may land on the day before.
func At(shown time.Time, zone *time.Location) time.Time {
	t := time.Date(shown.Year(), shown.Month(), shown.Day(), shown.Hour(), shown.Minute(), shown.Second(), shown.Nanosecond(), zone)
	start, end := t.ZoneBounds()
	switch wanted := shown.Add(-offset(t)); {
	case t.Before(wanted):
		return end
	case t.After(wanted):
		return start
	case start.IsZero() || t.After(start.Add(longestRepeat)):
		return t
	}
	if earlier := shown.Add(-offset(start.Add(-time.Second))); earlier.Before(start) {
		return earlier.In(zone)
	}
	return t
}

// Parse is time.ParseInLocation by the rule of At, for a layout that names no zone.
func Parse(layout, text string, zone *time.Location) (time.Time, error) {
	shown, err := time.Parse(layout, text)
	if err != nil {
		return time.Time{}, err
	}
	return At(shown, zone), nil
}

func offset(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}
