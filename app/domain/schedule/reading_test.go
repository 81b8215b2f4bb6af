package schedule_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// risk is so many bytes left, with cards whose peaks are in bytes an hour.
func risk(left int64, peaks ...int64) schedule.Risk {
	r := schedule.Risk{LeftBytes: left}
	for _, peak := range peaks {
		r.Add(meter.Pace{PeakPerHour: peak, PaceKnown: true})
	}
	return r
}

// busy is risk with a card that was just seen at its peak, of a byte a second.
func busy(left int64, otherPeaks ...int64) schedule.Risk {
	r := risk(left, otherPeaks...)
	r.Add(meter.Pace{PeakPerHour: 3600, CurrentPerHour: 3600, PaceKnown: true})
	return r
}

func TestNextReading(t *testing.T) {
	now := time.Date(2026, time.March, 10, 10, 0, 0, 0, time.UTC)
	const short = 12 * time.Hour
	unknown := schedule.Risk{LeftBytes: 600}
	unknown.Add(meter.Pace{})

	for name, c := range map[string]struct {
		schedule.Reading
		after time.Duration
		class schedule.Class
		why   schedule.Why
	}{
		"plenty left":                     {schedule.Reading{Risk: risk(6000, 100)}, time.Hour, schedule.Routine, ""},
		"could run out within the hour":   {schedule.Reading{Risk: risk(300, 100)}, 30 * time.Minute, schedule.Urgent, schedule.NearingLimit},
		"a device's cards count together": {schedule.Reading{Risk: risk(300, 100, 200)}, 10 * time.Minute, schedule.Urgent, schedule.NearingLimit},
		"once a minute at most":           {schedule.Reading{Risk: risk(1, 100)}, time.Minute, schedule.Urgent, schedule.NearingLimit},
		"runs out in 90 seconds":          {schedule.Reading{Risk: busy(90)}, 99 * time.Second, schedule.Urgent, schedule.NearingLimit},
		"runs out in 30 seconds":          {schedule.Reading{Risk: busy(30)}, time.Minute, schedule.Urgent, schedule.NearingLimit},
		"runs out in two minutes":         {schedule.Reading{Risk: busy(120)}, time.Minute, schedule.Urgent, schedule.NearingLimit},
		"another card may be busy too":    {schedule.Reading{Risk: busy(90, 100)}, time.Minute, schedule.Urgent, schedule.NearingLimit},
		"could run out in the backlog":    {schedule.Reading{Risk: risk(6000, 100), Delay: short}, 10 * time.Hour, schedule.Urgent, schedule.NearingLimit},
		"idle on an ample budget":         {schedule.Reading{Risk: risk(600, 0)}, time.Hour, schedule.Routine, ""},
		"idle on a short one":             {schedule.Reading{Risk: risk(600, 0), Delay: short}, 4 * time.Hour, schedule.Routine, schedule.GivesWay},
		"unlimited on a short one":        {schedule.Reading{Risk: schedule.Risk{Unlimited: true}, Delay: short}, 4 * time.Hour, schedule.Routine, schedule.GivesWay},
		"no pace yet":                     {schedule.Reading{Risk: unknown, Delay: short}, time.Hour, schedule.Routine, ""},
		"running with no data left":       {schedule.Reading{Risk: risk(0, 100), Delay: short}, time.Hour, schedule.Routine, ""},
		"stopped an hour ago": {
			schedule.Reading{Stopped: true, StoppedAt: now.Add(-time.Hour), Risk: risk(1, 100), Delay: short}, time.Hour, schedule.Routine, ""},
		"long stopped": {
			schedule.Reading{Stopped: true, StoppedAt: now.Add(-48 * time.Hour), Delay: short}, 4 * time.Hour, schedule.Routine, schedule.GivesWay},
		"the lag has yet to pass": {schedule.Reading{Boundary: now.Add(10 * time.Minute)}, 10 * time.Minute, schedule.Fresh, schedule.NewPeriod},
		"second below the mark":   {schedule.Reading{Below: 2}, 5 * time.Minute, schedule.Urgent, schedule.BelowMark},
		"third below the mark":    {schedule.Reading{Below: 3}, time.Hour, schedule.Routine, ""},
	} {
		c.RequestedAt, c.Interval = now, time.Hour
		assert.Equal(t, schedule.Turn{At: now.Add(c.after), Class: c.class, Why: c.why}, schedule.NextReading(c.Reading, now), name)
	}
}
