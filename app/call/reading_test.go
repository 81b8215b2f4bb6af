package call_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/call"
	"simdesk/app/meter"
)

// risk is so many bytes left, with cards whose peaks are in bytes an hour.
func risk(left int64, peaks ...int64) call.Risk {
	r := call.Risk{LeftBytes: left}
	for _, peak := range peaks {
		r.Add(meter.Pace{PeakPerHour: peak, PaceKnown: true})
	}
	return r
}

// busy is risk with a card that was just seen at its peak, of a byte a second.
func busy(left int64, otherPeaks ...int64) call.Risk {
	r := risk(left, otherPeaks...)
	r.Add(meter.Pace{PeakPerHour: 3600, CurrentPerHour: 3600, PaceKnown: true})
	return r
}

func TestNextReading(t *testing.T) {
	now := time.Date(2026, time.March, 10, 10, 0, 0, 0, time.UTC)
	const short = 12 * time.Hour
	unknown := call.Risk{LeftBytes: 600}
	unknown.Add(meter.Pace{})

	for name, c := range map[string]struct {
		call.Reading
		after time.Duration
		class call.Class
		why   call.Why
	}{
		"plenty left":                     {call.Reading{Risk: risk(6000, 100)}, time.Hour, call.Routine, ""},
		"could run out within the hour":   {call.Reading{Risk: risk(300, 100)}, 30 * time.Minute, call.Urgent, call.NearingLimit},
		"a device's cards count together": {call.Reading{Risk: risk(300, 100, 200)}, 10 * time.Minute, call.Urgent, call.NearingLimit},
		"once a minute at most":           {call.Reading{Risk: risk(1, 100)}, time.Minute, call.Urgent, call.NearingLimit},
		"runs out in 90 seconds":          {call.Reading{Risk: busy(90)}, 99 * time.Second, call.Urgent, call.NearingLimit},
		"runs out in 30 seconds":          {call.Reading{Risk: busy(30)}, time.Minute, call.Urgent, call.NearingLimit},
		"runs out in two minutes":         {call.Reading{Risk: busy(120)}, time.Minute, call.Urgent, call.NearingLimit},
		"another card may be busy too":    {call.Reading{Risk: busy(90, 100)}, time.Minute, call.Urgent, call.NearingLimit},
		"could run out in the backlog":    {call.Reading{Risk: risk(6000, 100), Delay: short}, 10 * time.Hour, call.Urgent, call.NearingLimit},
		"idle on an ample budget":         {call.Reading{Risk: risk(600, 0)}, time.Hour, call.Routine, ""},
		"idle on a short one":             {call.Reading{Risk: risk(600, 0), Delay: short}, 4 * time.Hour, call.Routine, call.GivesWay},
		"unlimited on a short one":        {call.Reading{Risk: call.Risk{Unlimited: true}, Delay: short}, 4 * time.Hour, call.Routine, call.GivesWay},
		"no pace yet":                     {call.Reading{Risk: unknown, Delay: short}, time.Hour, call.Routine, ""},
		"running with no data left":       {call.Reading{Risk: risk(0, 100), Delay: short}, time.Hour, call.Routine, ""},
		"stopped an hour ago": {
			call.Reading{Stopped: true, StoppedAt: now.Add(-time.Hour), Risk: risk(1, 100), Delay: short}, time.Hour, call.Routine, ""},
		"long stopped": {
			call.Reading{Stopped: true, StoppedAt: now.Add(-48 * time.Hour), Delay: short}, 4 * time.Hour, call.Routine, call.GivesWay},
		"the lag has yet to pass": {call.Reading{Boundary: now.Add(10 * time.Minute)}, 10 * time.Minute, call.Fresh, call.NewPeriod},
		"second below the mark":   {call.Reading{Below: 2}, 5 * time.Minute, call.Urgent, call.BelowMark},
		"third below the mark":    {call.Reading{Below: 3}, time.Hour, call.Routine, ""},
	} {
		c.RequestedAt, c.Interval = now, time.Hour
		assert.Equal(t, call.Turn{At: now.Add(c.after), Class: c.class, Why: c.why}, call.NextReading(c.Reading, now), name)
	}
}
