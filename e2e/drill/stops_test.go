package drill

import (
	"slices"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/volume"
)

// overflowing is how many of the brimming cards use their last byte in the end, to show that it was their last.
const overflowing = 2

func fillToTheBrim(s *site) {
	for _, iccid := range iccidsOf(brimming) {
		s.leaveBytes(iccid, 1)
	}
}

// checkStops asks the carriers which cards they were told to stop.
func checkStops(s *site) {
	var held []string
	require.NoError(s, s.db.NewRaw("select iccid from cards where holds <> 0").Scan(s.Context(), &held))
	changes := make(map[kind]int)
	for i, card := range s.cardsAtCarriers() {
		assert.Equal(s, slices.Contains(held, card.ICCID), card.Stopped, "%s is stopped exactly if it is held", card.ICCID)
		switch kindOf(i) {
		case lapsing:
			assert.Equal(s, []bool{true}, card.Changes, "%s has lapsed, and is stopped once", card.ICCID)
		case hungry, pooled:
			changes[kindOf(i)] += len(card.Changes)
		default:
			assert.Zero(s, card.StopCalls, "%s had paid, and was sent a stop", card.ICCID)
		}
	}
	s.exercised("stops and resumes of cards that run out", changes[hungry])
	s.exercised("stops and resumes of the pool's members", changes[pooled])
}

// giveDataBack buys plenty for every card that may have run out, so that the carriers' figures alone say which cards must be stopped.
func giveDataBack(l *load) {
	l.order(l.dice, poolOrder("plenty"))
	for _, iccid := range iccidsOf(hungry) {
		l.order(l.dice, cardOrder(iccid, "plenty"))
	}
	for _, iccid := range iccidsOf(brimming)[:overflowing] {
		l.leaveBytes(iccid, 0)
	}
}

func checkStopsWithDataBack(s *site, cardLimitMB int64) {
	for i, card := range s.cardsAtCarriers() {
		overCardLimit := kindOf(i) == pooled && card.AprilBytes >= cardLimitMB*volume.MB
		overflowed := kindOf(i) == brimming && card.MarchBytes+card.AprilBytes >= brimMB*volume.MB
		assert.Equal(s, kindOf(i) == lapsing || overCardLimit || overflowed, card.Stopped, "whether %s is stopped", card.ICCID)
	}
}
