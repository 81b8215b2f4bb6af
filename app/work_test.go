package app_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
)

func TestLookingForDueWorkPreparesNoMoreStatementsAsTimePasses(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	// With no other connection open, the pool hands out the same one each time.
	w.DB.Pool.Reset()
	lookAndCount := func() int64 {
		w.Clock.Set(w.Clock.Now().Add(25*time.Hour + time.Microsecond))
		_, err := w.Due(w.Ctx)
		require.NoError(t, err)
		return w.Number("select count(*) from pg_prepared_statements")
	}
	first := lookAndCount()
	assert.Positive(t, first)
	assert.Equal(t, first, lookAndCount())
}
