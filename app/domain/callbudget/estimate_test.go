package callbudget_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
)

func estimate(adapter string, startDay, cards int64) callbudget.Estimate {
	account := &carrieraccount.Account{Adapter: adapter, CycleStartDay: startDay, CycleZone: carrier.ChinaZone, CallsPerSecond: 10}
	return callbudget.EstimateFor(account, nil, []fleet.Count{{State: hold.Running, Cards: cards}}, 0)
}

func TestSweepSeesTenMillionCardsWithin36Hours(t *testing.T) {
	sweep := estimate("onelink", 1, 10_000_000).Sweep
	require.NotNil(t, sweep)
	assert.InDelta(t, 32.5, callbudget.UnseenWith(sweep.Takes).Hours(), 0.1)
	assert.InDelta(t, 15, sweep.TakesBehindCommands.Hours(), 0.1)
	assert.Nil(t, estimate("onelink", 27, 10_000_000).Sweep, "the carrier's figures are by calendar month")
}

func TestStatusThatComesWithUsageAsksForNoCalls(t *testing.T) {
	assert.InDelta(t, 180_000.0/50/time.Hour.Seconds(), estimate("unicom", 27, 180_000).Demand, 1e-9)
}
