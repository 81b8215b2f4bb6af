package figures_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/brake"
	"simdesk/app/engine"
)

// A turn that is killed before it saves its place is taken again, perhaps while the first still runs.
func TestFiguresThatAreAppliedTwiceAtOnceAndAgainAreChargedOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	card := w.card("quarter")
	w.Read(card, 400)
	on := w.account()
	id := w.Card(card).ID
	repeat := func(apply func() error) {
		var failures [2]error
		var both sync.WaitGroup
		for i := range failures {
			both.Go(func() { failures[i] = apply() })
		}
		both.Wait()
		require.NoError(t, errors.Join(failures[0], failures[1], apply()))
	}

	w.Clock.Set(apptest.Time("2026-03-31 04:00"))
	repeat(func() error {
		day := engine.Day{Account: on, Midnight: apptest.Time("2026-03-31"), Complete: true}
		_, left, err := w.Engine.ApplyDayEnds(w.Ctx, day, []engine.Figure{{CardID: id, Bytes: 430 * mb, Found: true}})
		return errors.Join(err, left[id])
	})
	assert.Equal(t, []float64{430}, w.UsedMB(card))

	w.Clock.Set(apptest.Time("2026-04-04"))
	repeat(func() error {
		figures := []engine.Figure{{CardID: id, Bytes: 460 * mb, Found: true}}
		_, left, err := w.Engine.ApplyClosings(w.Ctx, on, apptest.Time("2026-03-01"), figures, brake.Undoubted)
		return errors.Join(err, left[id])
	})
	assert.Equal(t, []float64{460}, w.UsedMB(card))
}
