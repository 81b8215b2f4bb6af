// Package figurepass keeps each account's place in its passes with day-end and closing
// figures, and the rules of when they run. A pass is a cursor over the cards, and has no rows in calls.
package figurepass

import (
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
)

const (
	// ProbeEvery is how often the probes are asked until their day is complete, and lateProbeEvery how often from lastUnproven on.
	ProbeEvery     = 5 * time.Minute
	lateProbeEvery = 30 * time.Minute
	// A day that is not known to be complete is swept firstUnproven after its end, unless the
	// probes show that the carrier is still counting, and lastUnproven after it in any case.
	firstUnproven = 3 * time.Hour
	lastUnproven  = 9 * time.Hour
)

// Round is one walk over an account's cards.
type Round struct {
	StartedAt  time.Time `bun:",nullzero"`
	FinishedAt time.Time `bun:",nullzero"`
	// AfterID is the last card that was asked.
	AfterID int64
	// Failures counts the turns in a row in which no call was answered.
	Failures int
}

// UnderWay reports whether the round has begun and not ended.
func (r *Round) UnderWay() bool { return !r.StartedAt.IsZero() && r.FinishedAt.IsZero() }

// DayEnd is an account's sweep with the figures of the day that ended at Midnight.
type DayEnd struct {
	bun.BaseModel `bun:"table:day_end_passes,alias:pass"`

	AccountID int64     `bun:",pk"`
	Midnight  time.Time `bun:",nullzero"`
	// ProbeAt is when the probes are next asked. Lagging is set if they last fell short, and CompleteAt is when they no longer did.
	ProbeAt    time.Time `bun:",nullzero"`
	Lagging    bool
	CompleteAt time.Time `bun:",nullzero"`
	Round
	// A round that cuts another short begins where that one stood, after FirstAfterID, so that no card is always left
	// out. Wrapped is set once it has passed the last card and gone on to the first.
	FirstAfterID int64
	Wrapped      bool
	// Cards were asked in this round, and the carrier Answered for so many.
	Cards, Answered int64
}

// Complete reports whether the carrier is known to have counted the whole day.
func (p *DayEnd) Complete() bool { return !p.CompleteAt.IsZero() }

// CatchUp moves the pass on to the day that has last ended.
func (p *DayEnd) CatchUp(billing meter.Billing, now time.Time) {
	if midnight := billing.Midnight(now, 0); !midnight.Equal(p.Midnight) {
		probeAt := midnight.Add(min(billing.Lag, firstUnproven))
		*p = DayEnd{AccountID: p.AccountID, Midnight: midnight, ProbeAt: probeAt, Round: Round{AfterID: p.AfterID}}
	}
}

// ProbeDue reports whether the probes are to be asked.
func (p *DayEnd) ProbeDue(now time.Time) bool { return !p.ProbeAt.IsZero() && !now.Before(p.ProbeAt) }

// NoteProbes takes in what so many probes showed. A complete day is swept at once.
func (p *DayEnd) NoteProbes(probes int, progress meter.Progress, now time.Time) {
	p.Lagging = progress.Answered > 0 && !progress.Complete()
	switch {
	case progress.Complete():
		p.ProbeAt = time.Time{}
		p.CompleteAt = now
		p.Begin(now)
	case probes == 0:
		p.ProbeAt = time.Time{}
	case now.Before(p.Midnight.Add(lastUnproven)):
		p.ProbeAt = now.Add(ProbeEvery)
	default:
		p.ProbeAt = now.Add(lateProbeEvery)
	}
}

// RoundAt is when the next round begins without the probes' word, or zero if none does.
func (p *DayEnd) RoundAt() time.Time {
	switch last := p.Midnight.Add(lastUnproven); {
	case p.Complete() || p.UnderWay() || !p.StartedAt.Before(last):
		return time.Time{}
	case p.Lagging || !p.StartedAt.Before(p.Midnight.Add(firstUnproven)):
		return last
	default:
		return p.Midnight.Add(firstUnproven)
	}
}

// Begin starts a round.
func (p *DayEnd) Begin(now time.Time) {
	p.Round = Round{StartedAt: now, AfterID: p.AfterID}
	p.FirstAfterID = p.AfterID
	p.Wrapped = false
	p.Cards = 0
	p.Answered = 0
}

// LastID is the last card of the stretch that the round is in, or zero if it runs to the end.
func (p *DayEnd) LastID() int64 {
	if p.Wrapped {
		return p.FirstAfterID
	}
	return 0
}

// EndStretch notes that no card is left up to LastID.
func (p *DayEnd) EndStretch(now time.Time) {
	p.AfterID = 0
	if p.Wrapped || p.FirstAfterID == 0 {
		p.FinishedAt = now
	}
	p.Wrapped = true
}

// NextAt is when the pass next has something to do.
func (p *DayEnd) NextAt(billing meter.Billing, now time.Time) time.Time {
	if p.UnderWay() {
		return now
	}
	return clock.Earliest(p.ProbeAt, p.RoundAt(), billing.Midnight(p.Midnight, 1))
}
