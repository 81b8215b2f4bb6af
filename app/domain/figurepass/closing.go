package figurepass

import (
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
)

const (
	// Cards that got no closing figure are asked again every retryEvery, until retryFor after the figures were due.
	retryEvery = 24 * time.Hour
	retryFor   = 14 * 24 * time.Hour
	// mostPending is how many figures wait for enough of them to have marks to compare with.
	mostPending = 1000
)

// Closing is an account's pass with the closing figures of one cycle.
type Closing struct {
	bun.BaseModel `bun:"table:closing_passes,alias:pass"`

	AccountID  int64     `bun:",pk"`
	CycleStart time.Time `bun:",nullzero"`
	Round
	// AsksIdle is set on a round that also asks about cards with no mark. Once the carrier has had figures, their blanks are zeros.
	AsksIdle bool
	// IdleFailed is set when such a card got no answer in this round, so that the next asks about them again.
	IdleFailed bool
	// Pending are the figures of the cards after JudgedID. None is applied until there are enough to judge by.
	JudgedID int64
	Pending  []Pending `bun:",type:jsonb,nullzero"`
	// Tally is of the figures that were settled in any round, so that those which come a few at a time are judged together.
	Tally brake.Tally `bun:"embed:tally_"`
	// Doubted is set once the cycle's figures have been in doubt as a whole, and Halted while the round waits for that to end.
	Doubted, Halted bool
	// Withheld are the single figures that this round found too doubtful to apply, up to mostPending.
	Withheld brake.Comparisons `bun:",type:jsonb,nullzero"`
	// Settled counts the cycle's figures, and Missing the cards that this round left unsettled though they may have used data.
	Settled, Missing int64
}

// Pending is a closing figure that waits to be judged.
type Pending struct {
	brake.Comparison
	// Counts is set when the comparison shows something of the carrier. MSISDN is the number by which the card was asked.
	Counts bool   `json:"counts,omitempty"`
	MSISDN string `json:"msisdn,omitempty"`
}

// CatchUp moves the pass on to the next cycle that is due, and reports whether it did. After downtime it takes
// them in turn. A round under way is finished first, unless it is stuck in doubt or its cycle is too old.
func (p *Closing) CatchUp(billing meter.Billing, inDoubt bool, now time.Time) (moved bool) {
	last := billing.LastClosedCycle(now)
	oldest := meter.CycleAfter(last, 1-meter.ClosableCycles)
	next := last
	if sameCalendar := p.CycleStart.Day() == last.Day(); !p.CycleStart.IsZero() && sameCalendar {
		finishesFirst := p.UnderWay() && !inDoubt && !p.CycleStart.Before(oldest)
		if finishesFirst || !p.CycleStart.Before(last) {
			return false
		}
		next = clock.Latest(meter.CycleAfter(p.CycleStart, 1), oldest)
	}
	*p = Closing{AccountID: p.AccountID, CycleStart: next}
	p.Begin(now)
	return true
}

// Begin starts a round over the cards that are not settled.
func (p *Closing) Begin(now time.Time) {
	p.Round = Round{StartedAt: now}
	p.AsksIdle = p.Settled == 0 || p.IdleFailed
	p.IdleFailed = false
	p.Withheld = nil
	p.JudgedID = 0
	p.Pending = nil
	p.Missing = 0
}

// RoundAt is when the cards without a figure are asked again, or zero if they are not.
func (p *Closing) RoundAt(billing meter.Billing) time.Time {
	at := p.FinishedAt.Add(retryEvery)
	if p.UnderWay() || p.Missing == 0 || at.After(billing.ClosesAt(p.CycleStart).Add(retryFor)) {
		return time.Time{}
	}
	return at
}

// Comparisons are those of the pending figures that count.
func Comparisons(pending []Pending) (compared brake.Comparisons) {
	for _, figure := range pending {
		if figure.Counts {
			compared = append(compared, figure.Comparison)
		}
	}
	return compared
}

// CanJudge reports whether enough figures are pending to judge them by.
func (p *Closing) CanJudge() bool {
	return len(Comparisons(p.Pending)) >= brake.EnoughToJudge || len(p.Pending) >= mostPending
}

// Trust is how far the pending figures are believed, given whether an operator accepted the cycle's, and whether the round has asked every card.
func (p *Closing) Trust(accepted, askedAll bool) brake.Trust {
	compared := int64(p.Tally.With(Comparisons(p.Pending)).Compared)
	switch {
	case accepted:
		return brake.Vouched
	case p.Doubted:
		return brake.OnceDoubted
	case compared >= brake.EnoughToJudge:
		return brake.Undoubted
	case askedAll && compared+p.Missing < brake.EnoughToJudge:
		return brake.TooFew
	default:
		return brake.MoreToCome
	}
}

// NoteApplied counts what became of some pending figures. Failed are the cards whose figures could not be stored.
func (p *Closing) NoteApplied(figures []Pending, withheld map[int64]bool, failed map[int64]error) {
	var settled []Pending
	for _, figure := range figures {
		switch {
		case failed[figure.CardID] != nil:
			p.Missing++
			p.IdleFailed = true
		case withheld[figure.CardID]:
			p.Missing++
			if len(p.Withheld) < mostPending {
				figure.Far = true
				p.Withheld = append(p.Withheld, figure.Comparison)
			}
		default:
			settled = append(settled, figure)
		}
	}
	p.Settled += int64(len(settled))
	p.Tally = p.Tally.With(Comparisons(settled))
}

// Halt stops the round for a doubt. It drops the pending figures, so that their cards are asked again.
func (p *Closing) Halt() {
	p.Doubted = true
	p.Halted = true
	p.AfterID = p.JudgedID
	p.Pending = nil
}

// NextAt is when the pass next has something to do. It looks daily, since the account's calendar may change.
func (p *Closing) NextAt(billing meter.Billing, now time.Time) time.Time {
	if p.UnderWay() {
		return now
	}
	return clock.Earliest(p.RoundAt(billing), billing.ClosesAt(meter.CycleAfter(p.CycleStart, 1)), now.Add(retryEvery))
}
