package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"simdesk/app/engine"
)

// BenchmarkDayEnds stores a day's figures for 1,000 cards, of which some share has used data.
func BenchmarkDayEnds(b *testing.B) {
	for name, risingOfTen := range map[string]int{"unchanged": 0, "40% rising": 4} {
		b.Run(name, func(b *testing.B) {
			w := newWorld(b, "2026-03-01 09:00")
			w.Exec("update accounts set paused = true")
			w.cardsOn("mobile", engine.BatchSize, "quarter")
			w.Exec("update meters set read_at = ?0, marked_at = ?0, cycle_start = ?1, mark_bytes = ?2, counter_bytes = ?2; analyze",
				w.Clock.Now(), w.Clock.Now().Add(-9*time.Hour), mb)
			on := w.account()
			day := engine.Day{Account: on, Midnight: on.Billing().Midnight(w.Clock.Now(), 1), Complete: true}
			w.Clock.Set(day.Midnight.Add(3 * time.Hour))
			figures := make([]engine.Figure, engine.BatchSize)
			for i := range figures {
				figures[i] = engine.Figure{CardID: int64(i + 1), Bytes: mb, Found: true}
				if i%10 < risingOfTen {
					figures[i].Bytes += mb
				}
			}
			for b.Loop() {
				b.StopTimer()
				w.Exec("update meters set day_end_at = null, read_at = ?0, marked_at = ?0, mark_bytes = ?1", day.Midnight.Add(-time.Hour), mb)
				b.StartTimer()
				_, left, err := w.Engine.ApplyDayEnds(w.Ctx, day, figures)
				require.NoError(b, err)
				require.Empty(b, left)
			}
			require.EqualValues(b, engine.BatchSize, w.Number("select count(*) from meters where day_end_at is not null"))
		})
	}
}
