package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/hold"
)

func TestSafetyPassEndsItsTransactionBeforeItMends(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Order(card, "M1000")
	w.Exec(`update cards set holds = 1;
		update safety_pass set requested = true;
		create function need_the_pass() returns trigger language plpgsql as $$
			begin perform from safety_pass for update nowait; return null; end $$;
		create trigger need_the_pass after update on cards execute function need_the_pass()`)
	_, err := w.Engine.SafetyStep(w.Ctx)
	require.NoError(t, err)

	assert.False(t, w.Card(card).Holds.Has(hold.Quota))
	assert.Zero(t, w.Number("select count(*) from holders where due_at <= ?", w.Clock.Now()))
}
