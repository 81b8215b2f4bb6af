package figurepass_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/meter"
)

func TestSweepThatOutlastsItsDayGoesOnWhereItStood(t *testing.T) {
	billing := meter.Billing{CycleStartDay: 1}
	now := time.Date(2026, 3, 10, 3, 0, 0, 0, time.UTC)
	var pass figurepass.DayEnd
	pass.CatchUp(billing, now)
	pass.Begin(now)
	pass.AfterID = 700

	now = now.AddDate(0, 0, 1)
	pass.CatchUp(billing, now)
	pass.NoteProbes(1, meter.Progress{Answered: 1, Reached: 1}, now)
	assert.Equal(t, []int64{700, 0}, []int64{pass.AfterID, pass.LastID()})
	pass.EndStretch(now)
	assert.True(t, pass.UnderWay())
	assert.Equal(t, []int64{0, 700}, []int64{pass.AfterID, pass.LastID()})
	pass.EndStretch(now)
	assert.Equal(t, time.Date(2026, 3, 12, 0, 0, 0, 0, time.UTC), pass.NextAt(billing, now))
}
