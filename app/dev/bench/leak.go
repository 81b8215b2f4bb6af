package bench

import (
	"fmt"
	"io"
	"math"
	"time"

	"simdesk/app/dev/bench/leak"
)

const (
	leakSeed   = 2026
	defaultLag = 15 * time.Minute
)

// Leaks compares the data used past the limit under the scheduler with that under reading in turn.
type Leaks struct {
	Fleet int64 `json:"fleet"`
	// Ratio is the smaller of the two budgets' gains on steady and bursty cards, with no lag.
	Ratio     float64         `json:"ratio"`
	Scenarios []leak.Scenario `json:"scenarios"`
}

// Leak plays a month on each budget, without and with the carrier's lag.
func Leak(fleet int64, progress io.Writer) (Leaks, error) {
	result := Leaks{Fleet: fleet, Ratio: math.Inf(1)}
	for _, lag := range []time.Duration{0, defaultLag} {
		for _, pass := range []time.Duration{time.Hour, 14 * time.Hour} {
			fmt.Fprintf(progress, "Playing a month with a pass in %v and a lag of %v\n", pass, lag)
			s := leak.Play(int(fleet), leakSeed, pass, lag)
			if s.Scheduled.Foreseeable() == 0 {
				return result, fmt.Errorf("no card in a fleet of %d passed its limit: use a larger --fleet", fleet)
			}
			if lag == 0 {
				result.Ratio = min(result.Ratio, s.InTurn.Foreseeable()/s.Scheduled.Foreseeable())
			}
			result.Scenarios = append(result.Scenarios, s)
		}
	}
	return result, nil
}
