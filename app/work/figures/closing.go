package figures

import (
	"cmp"
	"context"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/meter"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

// closing is one turn of an account's pass with closing figures.
type closing struct {
	*Reader
	turn    *poll.Turn
	gateway carrier.ClosingReader
	pass    *figurepass.Closing
	now     time.Time
}

// Closings takes a turn at settling an account's last cycle. It is a poll.AccountWork.
func (r *Reader) Closings(ctx context.Context, turn *poll.Turn) (next time.Time, err error) {
	now := r.DB.Clock.Now()
	gateway, offered := turn.Gateway.(carrier.ClosingReader)
	if !offered {
		return now.Add(notOfferedFor), nil
	}
	c := &closing{Reader: r, turn: turn, gateway: gateway, pass: &figurepass.Closing{AccountID: turn.Account.ID}, now: now}
	if err := figurepass.Load(ctx, r.DB, c.pass); err != nil {
		return next, err
	}
	if next, err = c.step(ctx); err != nil {
		return next, err
	}
	return next, figurepass.Save(ctx, r.DB, c.pass)
}

func (c *closing) step(ctx context.Context) (next time.Time, err error) {
	on := c.turn.Account
	b, err := brake.Load(ctx, c.DB, on.ID)
	if err != nil {
		return next, err
	}
	inDoubt := !b.Closings.Since.IsZero()
	moved := c.pass.CatchUp(on.Billing(), inDoubt, c.now)
	switch {
	case inDoubt && moved: // The doubted cycle stays unsettled.
		return c.now, brake.EndFigureDoubt(ctx, c.DB, on, brake.ClosingsInDoubt)
	case !b.DoubtSince.IsZero():
		return c.now.Add(recheckEvery), nil
	case inDoubt && c.pass.Halted:
		return c.recheck(ctx, &b.Closings)
	}
	c.pass.Halted = false
	requested, err := figurepass.TakeRequest(ctx, c.DB, c.pass)
	if err != nil {
		return next, err
	}
	withheldAreCleared := !inDoubt && !c.pass.UnderWay() && len(c.pass.Withheld) > 0
	if at := c.pass.RoundAt(on.Billing()); requested || withheldAreCleared || !at.IsZero() && !c.now.Before(at) {
		c.pass.Begin(c.now)
		c.pass.AsksIdle = c.pass.AsksIdle || requested
	}
	switch {
	case c.pass.UnderWay():
		return c.closeOn(ctx, b.Closings.Accepts(c.cycleEnd()))
	case inDoubt:
		return c.recheck(ctx, &b.Closings)
	default:
		return c.pass.NextAt(on.Billing(), c.now), nil
	}
}

func (c *closing) cycleEnd() time.Time { return c.turn.Account.Billing().EndOf(c.pass.CycleStart) }

func (c *closing) question() question {
	billing := c.turn.Account.Billing()
	zone := cmp.Or(billing.Zone, c.now.Location())
	cycle := carrier.Period{Start: billing.StartOf(c.pass.CycleStart).In(zone), End: c.cycleEnd().In(zone)}
	return question{
		cardsPerCall: c.turn.Account.Protocol().ClosingsPerCall,
		call: func(ctx context.Context, cards []carrier.Card) []carrier.Figure {
			return c.gateway.Closings(ctx, cards, cycle)
		},
	}
}

// closeOn reads the next cards' figures, and settles those that are pending once they can be judged.
func (c *closing) closeOn(ctx context.Context, accepted bool) (next time.Time, err error) {
	on := c.turn.Account
	question := c.question()
	cards, lookedTo, err := c.pass.NextCards(ctx, c.DB, on, c.turn.Calls*question.cardsPerCall)
	if err != nil {
		return next, err
	}
	got := question.ask(ctx, c.turn, cards)
	if c.awaitsRetry(on, &c.pass.Round, got) {
		return c.now.Add(retryAfter), nil
	}
	pending, err := c.compare(ctx, got.figures)
	if err != nil {
		return next, err
	}
	if err := c.noteUnanswered(ctx, cards, got.figures); err != nil {
		return next, err
	}
	c.pass.Pending = append(c.pass.Pending, pending...)
	for i, f := range got.figures {
		c.pass.AfterID = f.CardID
		if cards[i].HasMark && f.Bytes == 0 {
			c.pass.Missing++
		} else if f.Failed {
			c.pass.Missing++
			c.pass.IdleFailed = true
		}
	}
	askedAll := len(got.figures) == len(cards)
	if askedAll {
		c.pass.AfterID = max(c.pass.AfterID, lookedTo)
	}
	finished := askedAll && lookedTo == 0
	if !finished && !c.pass.CanJudge() {
		return c.now, nil
	}

	if compared := figurepass.Comparisons(c.pass.Pending); compared.DoubtfulAfter(c.pass.Tally) && !accepted {
		c.pass.Halt()
		return c.now.Add(recheckEvery), brake.DoubtFigures(ctx, c.DB, on, brake.ClosingsInDoubt, c.cycleEnd(), compared)
	}
	if err := c.settlePending(ctx, c.pass.Trust(accepted, finished)); err != nil || !finished {
		return c.now, err
	}
	return c.finishRound(ctx)
}

// noteUnanswered keeps which cards with no mark got no answer, since nothing else shows that they are unsettled.
func (c *closing) noteUnanswered(ctx context.Context, cards []figurepass.Card, figures []engine.Figure) error {
	var changed []engine.Figure
	for i, f := range figures {
		if !cards[i].HasMark && f.Failed != cards[i].Unanswered {
			changed = append(changed, f)
		}
	}
	for part := range slices.Chunk(changed, engine.BatchSize) {
		left, err := c.Engine.NoteUnanswered(ctx, c.turn.Account, c.pass.CycleStart, part)
		if err != nil {
			return err
		}
		c.logLeftOut(c.turn.Account, left)
	}
	return nil
}

// finishRound leaves the figures that were withheld in doubt, for an operator to look at.
func (c *closing) finishRound(ctx context.Context) (next time.Time, err error) {
	on := c.turn.Account
	c.pass.FinishedAt = c.now
	if len(c.pass.Withheld) > 0 {
		return c.now, brake.DoubtFigures(ctx, c.DB, on, brake.ClosingsInDoubt, c.cycleEnd(), c.pass.Withheld)
	}
	return c.pass.NextAt(on.Billing(), c.now), brake.EndFigureDoubt(ctx, c.DB, on, brake.ClosingsInDoubt)
}

// compare sets the figures that could settle a card beside its mark.
func (c *closing) compare(ctx context.Context, figures []engine.Figure) (pending []figurepass.Pending, err error) {
	var ids []int64
	for _, f := range figures {
		if f.Found {
			ids = append(ids, f.CardID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	totals, err := figurepass.Totals(ctx, c.DB, c.turn.Account, c.pass.CycleStart, ids)
	if err != nil {
		return nil, err
	}
	for _, f := range figures {
		if total := totals[f.CardID]; total != nil && total.Takes(f.Bytes) {
			compared, counts := brake.CompareClosing(total, f.Bytes, c.turn.Account.Billing())
			pending = append(pending, figurepass.Pending{Comparison: compared, Counts: counts, MSISDN: f.Keys.MSISDN})
		}
	}
	return pending, nil
}

func (c *closing) settlePending(ctx context.Context, trust brake.Trust) error {
	for part := range slices.Chunk(c.pass.Pending, engine.BatchSize) {
		figures := make([]engine.Figure, len(part))
		for i, p := range part {
			figures[i] = engine.Figure{CardID: p.CardID, Keys: carrier.Card{MSISDN: p.MSISDN}, Bytes: p.Bytes, Found: true}
		}
		withheld, left, err := c.Engine.ApplyClosings(ctx, c.turn.Account, c.pass.CycleStart, figures, trust)
		if err != nil {
			return err
		}
		c.logLeftOut(c.turn.Account, left)
		c.pass.NoteApplied(part, withheld, left)
	}
	c.pass.JudgedID = c.pass.AfterID
	c.pass.Pending = nil
	return nil
}

// recheck asks about the watched cards of a doubt, and ends it once most of their figures are near their marks.
func (c *closing) recheck(ctx context.Context, doubt *brake.FigureDoubt) (next time.Time, err error) {
	cards, err := figurepass.Named(ctx, c.DB, c.turn.Account.ID, doubt.WatchedIDs())
	if err != nil {
		return next, err
	}
	pending, err := c.compare(ctx, c.question().ask(ctx, c.turn, cards).figures)
	if err != nil {
		return next, err
	}
	var compared brake.Comparisons
	for _, figure := range pending {
		// With next to nothing to compare it with, only a round can tell whether a figure is still withheld.
		if figure.Bytes > 0 && (figure.Counts || figure.Far || figure.BaselineBytes >= meter.WitnessBytes) {
			compared = append(compared, figure.Comparison)
		}
	}
	if compared.Returned() {
		return c.now, brake.EndFigureDoubt(ctx, c.DB, c.turn.Account, brake.ClosingsInDoubt)
	}
	return c.now.Add(recheckEvery), nil
}
