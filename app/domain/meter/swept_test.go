package meter_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/meter"
)

func TestACardIsSweptOnlyWhileItsDayEndFiguresCome(t *testing.T) {
	midnight := time.Date(2026, time.March, 10, 0, 0, 0, 0, time.UTC)
	billing := meter.Billing{CycleStartDay: 1}
	var m meter.Meter
	m.Apply(meter.Reading{Bytes: 100, At: midnight.Add(-time.Hour)}, billing, false)
	assert.False(t, m.IsSwept(midnight))

	m.ApplyDayEnd(meter.DayEnd{Bytes: 120, Midnight: midnight, Complete: true}, billing)
	assert.True(t, m.IsSwept(midnight.AddDate(0, 0, 2)))
	assert.False(t, m.IsSwept(midnight.AddDate(0, 0, 3)))
}
