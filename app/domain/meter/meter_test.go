package meter_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/domain/meter"
)

var calendar = meter.Billing{CycleStartDay: 1}

func at(text string) time.Time {
	t, err := time.Parse("2006-01-02 15:04", "2026-"+text)
	if err != nil {
		panic(err)
	}
	return t
}

type step struct {
	at             string
	counter        int64
	charge, credit int64
}

func TestFirstRowThatFitsApplies(t *testing.T) {
	for name, steps := range map[string][]step{
		"a first reading sets the mark": {{"01-10 00:00", 700, 0, 0}, {"01-10 01:00", 710, 10, 0}},
		"an older reading counts for nothing": {
			{"01-10 02:00", 0, 0, 0}, {"01-10 01:00", 50, 0, 0}, {"01-10 03:00", 60, 60, 0}},
		"a cycle's first after 72 hours is all new if it differs": {{"01-20 00:00", 100, 0, 0}, {"02-04 00:01", 130, 130, 0}},
		"but not if it equals the mark":                           {{"01-20 00:00", 100, 0, 0}, {"02-04 00:01", 100, 0, 0}},
		"at 72 hours exactly the mark still carries over":         {{"01-20 00:00", 100, 0, 0}, {"02-04 00:00", 130, 30, 0}},
		"90% of the last mark is no reset, and less is": {
			{"01-20 00:00", 100, 0, 0}, {"02-01 01:00", 90, 0, 0}, {"02-01 02:00", 89, 89, 0}},
		"a reset replaces what the cycle charged": {
			{"01-20 00:00", 100, 0, 0}, {"02-01 01:00", 120, 20, 0}, {"02-01 02:00", 7, 7, 20}},
		"an echo waits for a later reading": {
			{"01-20 00:00", 100, 0, 0}, {"02-01 01:00", 0, 0, 0}, {"02-01 02:00", 110, 0, 0}, {"02-01 03:00", 111, 111, 0}},
		"after 72 hours there are no echoes": {
			{"01-20 00:00", 100, 0, 0}, {"02-01 01:00", 0, 0, 0}, {"02-04 02:00", 100, 100, 0}},
		"zeros are never believed": {
			{"01-10 00:00", 0, 0, 0}, {"01-10 01:00", 80, 80, 0}, {"01-10 02:00", 0, 0, 0}, {"01-10 03:00", 0, 0, 0}, {"01-10 04:00", 0, 0, 0}},
		"a falling reading starts the three again": {
			{"01-10 00:00", 0, 0, 0}, {"01-10 01:00", 80, 80, 0}, {"01-10 02:00", 9, 0, 0}, {"01-10 03:00", 8, 0, 0},
			{"01-10 04:00", 8, 0, 0}, {"01-10 05:00", 10, 0, 70}},
		"the same figure for the same instant counts once": {
			{"01-10 00:00", 0, 0, 0}, {"01-10 01:00", 80, 80, 0}, {"01-10 02:00", 9, 0, 0}, {"01-10 02:00", 9, 0, 0},
			{"01-10 02:00", 9, 0, 0}, {"01-10 03:00", 9, 0, 0}, {"01-10 04:00", 9, 0, 71}},
		"no credit exceeds what the cycle charged": {
			{"01-10 00:00", 500, 0, 0}, {"01-10 01:00", 520, 20, 0}, {"01-10 02:00", 5, 0, 0}, {"01-10 03:00", 5, 0, 0}, {"01-10 04:00", 5, 0, 20}},
	} {
		t.Run(name, func(t *testing.T) {
			var m meter.Meter
			for _, s := range steps {
				verdict := m.Apply(meter.Reading{Bytes: s.counter, At: at(s.at)}, calendar, false)
				got := step{s.at, s.counter, verdict.Charge, verdict.Credit}
				assert.Equal(t, s, got)
			}
		})
	}
}

func TestFirstReadingCountsInFullForAPackageThatOwesTheCycle(t *testing.T) {
	var m meter.Meter
	verdict := m.Apply(meter.Reading{Bytes: 700, At: at("01-10 00:00")}, calendar, true)
	assert.Equal(t, meter.Verdict{Charge: 700, From: at("01-01 00:00")}, verdict)
}

func TestChargeCoversTheTimeSinceTheMarkWasConfirmedLessTheLag(t *testing.T) {
	billing := meter.Billing{CycleStartDay: 27, Lag: 15 * time.Minute}
	var m meter.Meter
	read := func(when string, bytes int64) meter.Verdict {
		return m.Apply(meter.Reading{Bytes: bytes, At: at(when)}, billing, false)
	}
	read("01-10 10:00", 100)
	assert.True(t, read("01-10 11:00", 0).Anomaly)
	assert.False(t, read("01-10 11:05", 0).Anomaly, "one for the run")
	assert.Equal(t, at("01-10 09:45"), read("01-10 12:00", 150).From)
	assert.Equal(t, at("01-27 00:00"), read("01-27 08:00", 3).From)
}

func TestRecoveryUndoesOnlyTheRestOfItsRiseOldestChargeFirst(t *testing.T) {
	var m meter.Meter
	now := at("01-10 00:00")
	read := func(bytes int64) meter.Verdict {
		now = now.Add(time.Minute)
		return m.Apply(meter.Reading{Bytes: bytes, At: now}, calendar, false)
	}
	for _, counter := range []int64{0, 900, 3, 3} {
		read(counter)
	}
	require.EqualValues(t, 897, read(3).Credit)
	m.Remember([]meter.Entry{{UsageID: 2, Bytes: 400}, {UsageID: 1, Bytes: 497}})
	assert.EqualValues(t, 97, read(100).Charge)

	recovered := read(950)
	assert.EqualValues(t, 50, recovered.Charge)
	assert.Equal(t, []meter.Entry{{UsageID: 1, Bytes: 497}, {UsageID: 2, Bytes: 303}}, recovered.Undo)
	assert.EqualValues(t, 950, m.CycleBytes)
	assert.Empty(t, read(960).Undo)
}

func TestPartsOfAChargeAddUpAndOverfillNoAddOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bucket := func(id int64) meter.Bucket {
			return meter.Bucket{UsageID: id, LimitBytes: rapid.Int64Range(0, 100).Draw(t, "limit"), UsedBytes: rapid.Int64Range(0, 150).Draw(t, "used")}
		}
		main, addOns := bucket(0), []meter.Bucket{bucket(1), bucket(2)}
		charge := rapid.Int64Range(1, 400).Draw(t, "charge")

		var total int64
		for _, part := range meter.Spread(meter.Entry{Bytes: charge}, main, addOns) {
			total += part.Bytes
			require.Positive(t, part.Bytes)
			if part.UsageID != 0 && addOns[part.UsageID-1].LimitBytes > 0 {
				require.LessOrEqual(t, addOns[part.UsageID-1].UsedBytes+part.Bytes, addOns[part.UsageID-1].LimitBytes)
			}
		}
		require.Equal(t, charge, total)
	})
}
