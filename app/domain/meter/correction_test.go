package meter_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"simdesk/app/domain/meter"
)

func marchDay(n int) time.Time { return time.Date(2026, 3, n, 0, 0, 0, 0, time.UTC) }

func entryOn(day int, layer meter.Layer, bytes int64) meter.Entry {
	return meter.Entry{CardID: 1, UsageID: 1, PeriodStart: marchDay(1), Day: marchDay(day), Layer: layer, Bytes: bytes}
}

// firstFourDays returns the traffic of each of March's first four days.
func firstFourDays(entries []meter.Entry) (days [4]int64) {
	for _, t := range (meter.Excerpt{From: marchDay(1), Until: marchDay(5)}).Traffic(entries) {
		days[t.Day.Day()-1] += t.Bytes
	}
	return days
}

func TestWhereACorrectionFalls(t *testing.T) {
	used := func(day int, bytes int64) meter.Entry { return entryOn(day, meter.Included, bytes) }
	corrected := func(day int, bytes int64) meter.Entry { return entryOn(day, meter.Correction, bytes) }
	for name, c := range map[string]struct {
		ledger []meter.Entry
		want   [4]int64
	}{
		"on the one false day, with its overage": {
			[]meter.Entry{used(1, 100), used(2, 900), entryOn(2, 1, 8100), used(3, 100), corrected(3, -8910)}, [4]int64{100, 90, 100},
		},
		"on several in proportion": {[]meter.Entry{used(1, 5), used(2, 6000), used(3, 3000), corrected(3, -8910)}, [4]int64{5, 60, 30}},
		"not on a later day":       {[]meter.Entry{used(1, 100), corrected(2, -60), used(3, 500)}, [4]int64{40, 0, 500}},
		"on a later day after a credit": {
			[]meter.Entry{used(1, 20), corrected(2, -60), used(3, 500)}, [4]int64{0, 0, 460},
		},
		"on an opening balance":      {[]meter.Entry{entryOn(1, meter.Opening, 600), used(1, 50), corrected(2, -500)}, [4]int64{50}},
		"back where one was taken":   {[]meter.Entry{used(1, 900), corrected(2, -800), corrected(3, 300)}, [4]int64{400}},
		"on its own day if it is up": {[]meter.Entry{used(1, 900), corrected(2, -800), corrected(3, 850)}, [4]int64{900, 0, 50}},
	} {
		assert.Equal(t, c.want, firstFourDays(c.ledger), name)
	}
}

func TestCorrectedDaysAddUpToTheBalance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ledger []meter.Entry
		var balance int64
		amounts := rapid.Int64Range(0, 1<<48)
		for day := 1; day <= 4; day++ {
			used := amounts.Draw(t, "used")
			ledger = append(ledger, entryOn(day, meter.Included, used))
			balance += used
			if rapid.Bool().Draw(t, "corrected") {
				set := amounts.Draw(t, "set")
				ledger = append(ledger, entryOn(day, meter.Correction, set-balance))
				balance = set
			}
		}
		for _, bytes := range firstFourDays(ledger) {
			assert.GreaterOrEqual(t, bytes, int64(0))
			balance -= bytes
		}
		assert.Zero(t, balance)
	})
}
