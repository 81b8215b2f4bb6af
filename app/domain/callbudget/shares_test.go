package callbudget_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
)

// divide returns the part of the calls that each class gets while all stay due. A turn is larger than a batch.
func divide(classes ...schedule.Class) map[schedule.Class]float64 {
	const total = 100_000
	var (
		shares callbudget.Shares
		lanes  []callbudget.Lane
	)
	for _, class := range classes {
		lanes = append(lanes, callbudget.Lane{Class: class})
	}
	parts := make(map[schedule.Class]float64)
	for spent := 0; spent < total; {
		shares.Rank(lanes)
		calls := 8
		if lanes[0].Class >= schedule.GroupWatch {
			calls = 20
		}
		shares.Spend(lanes, lanes[0].Class, calls)
		parts[lanes[0].Class] += float64(calls) / total
		spent += calls
	}
	return parts
}

func TestTheSweepKeepsAFifthBehindCommands(t *testing.T) {
	for _, commands := range []schedule.Class{schedule.ResumeByHand, schedule.ResumeAutomatic, schedule.StopForQuota} {
		parts := divide(commands, schedule.DayEndSweep, schedule.Urgent, schedule.Routine)
		assert.InDelta(t, 0.2, parts[schedule.DayEndSweep], 0.001)
		assert.InDelta(t, 0.125, parts[schedule.Routine], 0.001)
		assert.InDelta(t, 0.675, parts[commands], 0.001)
	}
}

func TestAnUnusedShareGoesToTheRest(t *testing.T) {
	assert.InDelta(t, 1, divide(schedule.ClosingByCard)[schedule.ClosingByCard], 0.001)
	assert.InDelta(t, 0.875, divide(schedule.Routine, schedule.DayEndSweep)[schedule.DayEndSweep], 0.001)
}

func TestClosingFiguresByCardGoLastButAreNotStarved(t *testing.T) {
	assert.InDelta(t, 1.0/16, divide(schedule.ClosingByCard, schedule.Routine)[schedule.ClosingByCard], 0.001)
}

func TestUrgentReadingsLeaveTheSweepTwoThirds(t *testing.T) {
	assert.InDelta(t, 2.0/3, divide(schedule.Urgent, schedule.DayEndSweep)[schedule.DayEndSweep], 0.001)
}

func TestNoMassOfResumesKeepsAPersonWaiting(t *testing.T) {
	assert.InDelta(t, 0.25, divide(schedule.ResumeAutomatic, schedule.OneCard)[schedule.OneCard], 0.001)
}

func TestStatusChecksGetNoMoreThanTheRoutineShareWhileReadingsWait(t *testing.T) {
	var shares callbudget.Shares
	lanes := []callbudget.Lane{{Kind: schedule.Status, Class: schedule.Routine}, {Kind: schedule.Usage, Class: schedule.Routine, Oldest: time.Now()}}
	statusBatches := 0
	for range 800 {
		shares.Rank(lanes)
		shares.Spend(lanes, lanes[0].Class, 10)
		if lanes[0].Kind == schedule.Status {
			statusBatches++
		}
	}
	assert.InDelta(t, 100, statusBatches, 1)
}
