package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestADayEndFigureAboveTheLiveCounterStandsUntilThreeReadingsDenyIt(t *testing.T) {
	t.Parallel()
	for _, adapter := range []string{"onelink", "telecom"} {
		w := newWorld(t, "2026-03-09 09:00")
		w.AddAccount("new", adapter)
		card := w.cardsOn("new", 1, "small")[0]
		w.GoTo("2026-03-10 02:00")
		w.Read(card, 10)
		w.setDayEnd(50, card)
		w.GoTo("2026-03-10 09:30")
		assert.Equal(t, []float64{50}, w.UsedMB(card), adapter)
		for range 3 {
			w.Wait(time.Minute)
			w.Read(card, 10)
		}
		assert.Equal(t, []float64{10}, w.UsedMB(card), adapter)
	}
}
