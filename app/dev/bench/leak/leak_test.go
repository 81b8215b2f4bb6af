package leak

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFleetHasTheStatedMixAndAnUnevenPaceThatNeverFalls(t *testing.T) {
	classes := make(map[class]int)
	reaching := 0
	for _, card := range generate(3000, 1) {
		classes[card.class]++
		if card.class != runaway && card.used(month) >= limitBytes {
			reaching++
		}
		for minute := 0.0; minute < end-7; minute += 977 {
			assert.LessOrEqual(t, card.used(minute), card.used(minute+7))
		}
		if card.class == steady {
			assert.NotEqual(t, card.used(101)-card.used(100), card.used(102)-card.used(101))
		}
	}
	assert.Equal(t, map[class]int{idle: 1792, steady: 900, bursty: 270, runaway: 38}, classes)
	assert.InDelta(t, 117, reaching, 30)
}

// A million cards, scaled down 500 times: few enough for a test, and so in small groups.
func TestSimDeskLeaksLessThanReadingInTurnAndSettlesEveryCard(t *testing.T) {
	t.Parallel()
	setup := Setup{Fleet: 1_000_000, GroupSize: 100, Seed: 7, MostPlayed: 2000}
	inTurn := ReadInTurn(setup).Total()
	inGroups := Play(setup, true)
	noGroups := Play(setup, false)
	assert.Less(t, noGroups.Overuse.Total(), inTurn)
	assert.Less(t, inGroups.Overuse.Total(), noGroups.Overuse.Total())
	for _, outcome := range []Outcome{inGroups, noGroups} {
		assert.Less(t, outcome.LongestUnseenHours, 36.0)
		assert.Zero(t, outcome.UnsettledCards)
		spent := 0.0
		for _, share := range outcome.Budget {
			spent += share
		}
		assert.InDelta(t, 1, spent, 0.01, "the whole budget, and no more")
		assert.Greater(t, outcome.Budget[forStatus], 0.05)
	}
}
