package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
)

func TestReadingThatTellsTheBrakeNothingLeavesItsRowAlone(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	card := w.AddCard()
	w.Read(card, 0.1)
	// A lock shows in xmax, and a write in xmin.
	const version = "select xmin::text::bigint + xmax::text::bigint from brakes"
	before := w.Number(version)
	w.Wait(time.Minute)
	w.Read(card, 0.1, 0.2)
	assert.Equal(t, before, w.Number(version))
}
