package cardgroup

import (
	"math"
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

const (
	// margin is how far a group may outrun its known pace before anything is unexplained.
	margin = 1.25
	// A search is worth its calls from worthPerCard for each card that it may have to read, and from leastWorth.
	worthPerCard = volume.MB / 8
	leastWorth   = 16 * volume.MB
	// longestLump is how long a total may stand still because the carrier has yet to post its traffic.
	longestLump = 2 * time.Hour
	// extraMemory is how long a pace that no single card explained takes to fade to about a third.
	extraMemory = 72 * time.Hour
)

// Watch holds a group's total against the pace of its cards. It only ever asks for
// readings: a card is charged and stopped on its own counter alone.
type Watch struct {
	Total
	// ExplainedBytes, of ExplainedAt, is the last total that the cards' pace explained.
	ExplainedBytes int64
	ExplainedAt    time.Time `bun:",nullzero"`
	// KnownPerHour is the cards' pace. It is summed only when the total outruns it, and falls with the total in between.
	KnownPerHour int64
	// SumAgainAt is set while much of that pace is one card's, which may stop as another runs away.
	SumAgainAt time.Time `bun:",nullzero"`
	// ExtraPerHour is the pace that a search of every card has lately left unexplained.
	ExtraPerHour int64
	// UnexplainedBytes is what the total has grown beyond that pace since ExplainedAt.
	UnexplainedBytes int64
	Search           Stage `bun:",nullzero"`
	// UnreadIDs are the cards that the search has yet to ask for, likeliest first.
	UnreadIDs []int64 `bun:"unread_ids,array,nullzero"`
}

// Stage is how far a search has come. It is blank while there is none.
type Stage string

// The stages.
const (
	// Summing waits for the cards' pace to be summed anew, which may explain the total with no call.
	Summing Stage = "summing"
	// Reading has cards read.
	Reading Stage = "reading"
)

// Observe takes in a total of a group of so many cards, and begins a search if that is called for and pays.
func (w *Watch) Observe(total meter.Reading, billing meter.Billing, cards int64, plan Plan) {
	before := w.Total
	switch w.move(total.Bytes, total.At, billing) {
	case ignored:
		return
	case restarted:
		w.explain()
		return
	}
	w.ExtraPerHour = int64(float64(w.ExtraPerHour) * math.Exp(-w.ReadAt.Sub(before.ReadAt).Hours()/extraMemory.Hours()))
	w.measure()
	mayBeUnposted := w.UsedBytes == w.ExplainedBytes && w.ReadAt.Sub(w.ExplainedAt) < longestLump
	switch {
	case !plan.Searches(cards):
		w.explain()
	case w.Search != "", mayBeUnposted:
	case !w.SumAgainAt.IsZero() && w.ReadAt.After(w.SumAgainAt):
		w.Search = Summing
	case w.UnexplainedBytes == 0:
		// Cards that have slowed down must not hide one that speeds up.
		w.KnownPerHour = min(w.KnownPerHour, int64(margin*w.observedPerHour()))
		w.explain()
	case w.UnexplainedBytes >= worthSearching(cards):
		w.Search = Summing
	}
}

func worthSearching(cards int64) int64 { return max(leastWorth, cards*worthPerCard) }

func (w *Watch) hoursUnexplained() float64 {
	return max(time.Minute, w.ReadAt.Sub(w.ExplainedAt)).Hours()
}

func (w *Watch) observedPerHour() float64 {
	return float64(w.UsedBytes-w.ExplainedBytes) / w.hoursUnexplained()
}

func (w *Watch) measure() {
	expected := margin * float64(w.KnownPerHour) * w.hoursUnexplained()
	w.UnexplainedBytes = max(0, w.UsedBytes-w.ExplainedBytes-int64(expected))
}

// explain takes the present total for explained, which ends a search.
func (w *Watch) explain() {
	w.ExplainedBytes = w.UsedBytes
	w.ExplainedAt = w.ReadAt
	w.UnexplainedBytes = 0
	w.Search = ""
	w.UnreadIDs = nil
}
