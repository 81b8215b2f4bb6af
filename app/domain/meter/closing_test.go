package meter_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

func TestAdjustmentLeavesOutWhatAFirstReadingLeftUncharged(t *testing.T) {
	var c counter
	c.live("03-10 12:00", 300)
	c.live("03-30 12:00", 400)
	total := c.Total(1)
	assert.EqualValues(t, 60, total.Adjustment(460))
	assert.EqualValues(t, -50, total.Adjustment(350))
	assert.EqualValues(t, -100, total.Adjustment(200), "no more is credited than was charged")
	assert.False(t, total.Takes(0), "zero against a positive mark is no figure")
}

func TestClosingIsDue72HoursIntoTheNextCycle(t *testing.T) {
	unicom := meter.Billing{CycleStartDay: 27}
	assert.Equal(t, at("01-27 00:00"), unicom.LastClosedCycle(at("03-29 23:59")))
	assert.Equal(t, at("02-27 00:00"), unicom.LastClosedCycle(at("03-30 00:00")))
	assert.Equal(t, at("03-30 00:00"), unicom.ClosesAt(at("02-27 00:00")))
}

func TestAnEarlyMarkMayCloseFurtherOff(t *testing.T) {
	far := func(markedAt string, closingMB int64) bool {
		return readAt(markedAt, 100*volume.MB).Total(1).FarFrom(closingMB*volume.MB, lagging)
	}
	assert.False(t, far("01-31 12:00", 200))
	assert.True(t, far("01-31 12:00", 210))
	assert.False(t, far("01-04 00:00", 2000))
	assert.True(t, far("01-01 00:01", 100*1024), "a wrong unit always is far")
	assert.False(t, far("01-31 12:00", 60))
	assert.True(t, far("01-31 12:00", 40))
}

func TestACorrectionThatSparedOneCreditDoesNotSpareTheNext(t *testing.T) {
	// 900 was corrected to 300, and then the counter fell to 300, which credited nothing.
	total := meter.CycleTotal{CounterBytes: 300, ChargedBytes: 300}
	credit := -total.MoveTo(280)
	parts := total.TakeBack(credit, []meter.Entry{{UsageID: 1, Bytes: 900}}, meter.Corrections{{UsageID: 1, Layer: meter.Correction, Bytes: -600}})
	assert.Equal(t, []meter.Entry{{UsageID: 1, Bytes: -20}}, parts)
}
