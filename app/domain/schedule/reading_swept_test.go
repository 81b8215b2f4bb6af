package schedule_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/volume"
)

// paced is a holder with one card, all in megabytes.
func paced(left, peak, recent, surplus int64) schedule.Risk {
	r := schedule.Risk{LeftBytes: left * volume.MB}
	r.Add(meter.Pace{PeakPerHour: peak * volume.MB, RecentPerHour: recent * volume.MB, NewSurplusBytes: surplus * volume.MB, PaceKnown: true})
	return r
}

func TestRankingBesideTheSweep(t *testing.T) {
	now := time.Date(2026, time.March, 10, 4, 0, 0, 0, time.UTC)
	const short, shortest = 32 * time.Hour, 320 * time.Hour
	for name, c := range map[string]struct {
		schedule.Reading
		after time.Duration
		class schedule.Class
		why   schedule.Why
	}{
		"idle":                         {schedule.Reading{Risk: paced(1000, 0, 0, 0), Delay: short}, 33 * time.Hour, schedule.Routine, schedule.GivesWay},
		"the sweep sees it in time":    {schedule.Reading{Risk: paced(200, 2, 2, 0), Delay: shortest}, time.Hour, schedule.Routine, ""},
		"slow, and near its limit":     {schedule.Reading{Risk: paced(60, 2, 2, 0), Delay: short}, 10 * time.Hour, schedule.AtRisk, schedule.NearingLimit},
		"too slow to be worth a call":  {schedule.Reading{Risk: paced(1, 2, 2, 0), Delay: short}, time.Hour, schedule.AtRisk, schedule.NearingLimit},
		"the same on a shorter budget": {schedule.Reading{Risk: paced(1, 2, 2, 0), Delay: shortest}, 10 * time.Hour, schedule.AtRisk, schedule.NearingLimit},
		"running away":                 {schedule.Reading{Risk: paced(450, 450, 450, 0), Delay: short}, 20 * time.Minute, schedule.Urgent, schedule.NearingLimit},
		"rose sharply":                 {schedule.Reading{Risk: paced(800, 20, 20, 200), Delay: short}, 15 * time.Minute, schedule.Urgent, schedule.RoseSharply},
		"an ample budget is as before": {schedule.Reading{Risk: paced(800, 20, 20, 200)}, time.Hour, schedule.Routine, ""},
		"a day-end figure has aged": {
			schedule.Reading{Risk: paced(60, 2, 2, 0), Delay: short, Age: 4 * time.Hour}, 6 * time.Hour, schedule.AtRisk, schedule.NearingLimit},
	} {
		c.RequestedAt = now
		c.Interval = time.Hour
		c.Swept = true
		want := schedule.Turn{At: now.Add(c.after), Class: c.class, Why: c.why}
		assert.Equal(t, want, schedule.NextReading(c.Reading, now), name)
		_, sooner := schedule.AfterDayEnd(c.Reading, now)
		assert.Equal(t, c.class != schedule.Routine, sooner, name)
	}
}
