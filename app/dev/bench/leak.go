package bench

import (
	"fmt"
	"io"
	"sync"

	"simdesk/app/dev/bench/leak"
	"simdesk/app/platform/fault"
)

// mostPlayed cards take about a minute of processor time.
const mostPlayed = 100_000

// Leaks compares the data used past the limit under SimDesk with that under reading in turn.
type Leaks struct {
	leak.Setup
	// Ratio is how many times less the whole fleet overuses in groups, and RatioNoGroups on an account with none.
	Ratio         float64 `json:"ratio"`
	RatioNoGroups float64 `json:"ratio_no_groups"`
	// These two are the worse of the two plays'.
	LongestUnseenHours float64 `json:"longest_unseen_hours"`
	UnsettledCards     int     `json:"unsettled_cards"`

	// The rest is of the cards that were played, and is not scaled up.
	PlayedCards int          `json:"played_cards"`
	InTurn      leak.Overuse `json:"in_turn_mb"`
	InGroups    leak.Outcome `json:"in_groups"`
	NoGroups    leak.Outcome `json:"no_groups"`
}

// Leak plays the same 38 days three times: reading in turn, and under SimDesk with and without groups.
func Leak(setup leak.Setup, progress io.Writer) (Leaks, error) {
	if err := fault.Between("--group-size", setup.GroupSize, 10, mostPlayed); err != nil {
		return Leaks{}, err
	}
	setup.MostPlayed = mostPlayed
	result := Leaks{Setup: setup, PlayedCards: setup.PlayedCards()}
	fmt.Fprintf(progress, "Playing 38 days on %d of %d cards, with as much of the budget\n", result.PlayedCards, setup.Fleet)
	if result.InTurn = leak.ReadInTurn(setup); result.InTurn.Total() == 0 {
		return result, fmt.Errorf("no card in a fleet of %d passed its limit: use a larger --fleet", setup.Fleet)
	}
	var plays sync.WaitGroup
	plays.Go(func() { result.InGroups = leak.Play(setup, true) })
	plays.Go(func() { result.NoGroups = leak.Play(setup, false) })
	plays.Wait()

	result.Ratio = result.InTurn.Total() / result.InGroups.Overuse.Total()
	result.RatioNoGroups = result.InTurn.Total() / result.NoGroups.Overuse.Total()
	result.LongestUnseenHours = max(result.InGroups.LongestUnseenHours, result.NoGroups.LongestUnseenHours)
	result.UnsettledCards = max(result.InGroups.UnsettledCards, result.NoGroups.UnsettledCards)
	return result, nil
}
