package leak

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestFleetHasTheStatedMixAndCountersThatNeverFall(t *testing.T) {
	classes, reaching := make(map[Class]int), 0
	for _, card := range generate(2000, 1) {
		classes[card.class]++
		if card.class != Runaway && card.used(month) >= limitBytes {
			reaching++
		}
		for minute := 0.0; minute < month; minute += 977 {
			assert.LessOrEqual(t, card.used(minute), card.used(minute+7))
		}
	}
	assert.Equal(t, map[Class]int{Idle: 1200, Steady: 600, Bursty: 180, Runaway: 20}, classes)
	assert.InDelta(t, 78, reaching, 20)
}

func TestSchedulerLeaksATenthOfReadingInTurnAndLeavesNoCardUnread(t *testing.T) {
	for _, pass := range []time.Duration{time.Hour, 14 * time.Hour} {
		s := Play(1500, 7, pass, 0)
		assert.Greater(t, s.InTurn.Foreseeable(), 10*s.Scheduled.Foreseeable(), pass)
		assert.Less(t, s.LongestGapHours, 2*pass.Hours(), pass)
	}
}
