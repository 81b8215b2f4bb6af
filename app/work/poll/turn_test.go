package poll_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/schedule"
	"simdesk/app/work/poll"
)

// sweepWith makes work the account's day-end work, and due.
func sweepWith(w *apptest.World, work poll.AccountWork) {
	w.Poller.AccountWork = map[schedule.Kind]poll.AccountWork{schedule.DayEnd: work}
	require.NoError(w.T, schedule.WakeAccountWork(w.Ctx, w.DB, 1, schedule.DayEnd, w.Clock.Now()))
}

func askStatuses(ctx context.Context, turn *poll.Turn, iccid string) int {
	return turn.Ask(ctx, turn.Calls, func(ctx context.Context, _ int) error {
		_, err := turn.Gateway.Status(ctx, carrier.Card{ICCID: iccid})
		return err
	})
}

func TestTurnWaitsOutAPauseIsCountedAndHasNoTwin(t *testing.T) {
	w, cards := start(t, 1)
	turns := 0
	sweepWith(w, func(ctx context.Context, turn *poll.Turn) (time.Time, error) {
		turns++
		assert.False(t, step(w), "another worker gets no turn meanwhile")
		askStatuses(ctx, turn, cards[0])
		return time.Time{}, nil
	})
	w.Exec("update call_kinds set paused = true where kind = 'usage'")
	w.Settle()
	require.Zero(t, turns)

	w.Exec("update call_kinds set paused = false")
	w.Settle()
	assert.Equal(t, 1, turns)
	assert.EqualValues(t, 40, w.Number("select sum(succeeded) from timings where kind = 'day_end' and span_seconds = 60"))
	assert.EqualValues(t, 40, w.Number("select calls from spent_calls where kind = 'day_end' and span_seconds = 60"))
}

func TestWorkThatIsWokenDuringItsTurnGetsAnother(t *testing.T) {
	w, _ := start(t, 1)
	turns := 0
	sweepWith(w, func(ctx context.Context, _ *poll.Turn) (time.Time, error) {
		if turns++; turns > 1 {
			return time.Time{}, nil
		}
		return time.Time{}, schedule.WakeAccountWork(ctx, w.DB, 1, schedule.DayEnd, w.Clock.Now())
	})
	w.Settle()
	assert.Equal(t, 2, turns)
}

func TestFailingTurnLeavesTheBudgetToTheRestAndAnOutageBacksOff(t *testing.T) {
	w, cards := start(t, 1)
	w.Misbehave(simulator.Faults{Outage: true})
	sweepWith(w, func(ctx context.Context, turn *poll.Turn) (time.Time, error) {
		assert.Less(t, askStatuses(ctx, turn, cards[0]), turn.Calls)
		return time.Time{}, errors.New("broken")
	})
	_, err := w.Poller.Step(w.Ctx, 1)

	require.ErrorContains(t, err, "the day_end work of account mobile: broken")
	assert.EqualValues(t, 1, w.Number("select backoffs from call_budgets"))
	assert.EqualValues(t, 1, w.Number("select count(*) from account_work where kind = 'day_end' and due_at > ?", w.Clock.Now()))
}
