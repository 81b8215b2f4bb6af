package figures

import (
	"context"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/meter"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

// sweep is one turn of an account's pass with day-end figures.
type sweep struct {
	*Reader
	turn     *poll.Turn
	question question
	pass     *figurepass.DayEnd
	now      time.Time
}

// DayEnds takes a turn of an account's daily sweep. It is a poll.AccountWork.
func (r *Reader) DayEnds(ctx context.Context, turn *poll.Turn) (next time.Time, err error) {
	now := r.DB.Clock.Now()
	gateway, offered := turn.Gateway.(carrier.DayEndReader)
	if !offered {
		return now.Add(notOfferedFor), nil
	}
	s := &sweep{Reader: r, turn: turn, pass: &figurepass.DayEnd{AccountID: turn.Account.ID}, now: now, question: question{
		cardsPerCall: turn.Account.Protocol().DayEndsPerCall,
		call: func(ctx context.Context, cards []carrier.Card) []carrier.Figure {
			return gateway.DayEnds(ctx, cards, now)
		},
	}}
	if err := figurepass.Load(ctx, r.DB, s.pass); err != nil {
		return next, err
	}
	s.pass.CatchUp(turn.Account.Billing(), now)
	if next, err = s.step(ctx); err != nil {
		return next, err
	}
	return next, figurepass.Save(ctx, r.DB, s.pass)
}

func (s *sweep) step(ctx context.Context) (next time.Time, err error) {
	b, err := brake.Load(ctx, s.DB, s.turn.Account.ID)
	switch {
	case err != nil:
		return next, err
	case !b.DoubtSince.IsZero():
		return s.now.Add(recheckEvery), nil
	case !b.DayEnds.Since.IsZero():
		return s.recheck(ctx, &b.DayEnds)
	}
	requested, err := figurepass.TakeRequest(ctx, s.DB, s.pass)
	if err != nil {
		return next, err
	}
	if s.pass.ProbeDue(s.now) || requested && !s.pass.Complete() {
		if err := s.probe(ctx); err != nil {
			return next, err
		}
	}
	if at := s.pass.RoundAt(); requested || !at.IsZero() && !s.now.Before(at) {
		s.pass.Begin(s.now)
	}
	if !s.pass.UnderWay() {
		return s.pass.NextAt(s.turn.Account.Billing(), s.now), nil
	}
	return s.sweepOn(ctx, b.DayEnds.Accepts(s.pass.Midnight))
}

// probe asks whether the carrier has counted the day.
func (s *sweep) probe(ctx context.Context) error {
	probes, err := meter.LoadProbes(ctx, s.DB, s.turn.Account.ID, s.pass.Midnight)
	if err != nil {
		return err
	}
	ids := make([]int64, len(probes))
	for i, probe := range probes {
		ids[i] = probe.CardID
	}
	cards, err := figurepass.Named(ctx, s.DB, s.turn.Account.ID, ids)
	if err != nil {
		return err
	}
	var progress meter.Progress
	for _, f := range s.question.ask(ctx, s.turn, cards).figures {
		if f.Found || f.Blank {
			progress.Add(probes[slices.Index(ids, f.CardID)], f.Bytes)
		}
	}
	s.pass.NoteProbes(len(cards), progress, s.now)
	return nil
}

// sweepOn reads the next cards' figures. The pass moves on only behind those that are stored.
func (s *sweep) sweepOn(ctx context.Context, accepted bool) (next time.Time, err error) {
	on := s.turn.Account
	limit := s.turn.Calls * s.question.cardsPerCall
	cards, err := s.pass.NextCards(ctx, s.DB, limit)
	if err != nil {
		return next, err
	}
	got := s.question.ask(ctx, s.turn, cards)
	if s.awaitsRetry(on, &s.pass.Round, got) {
		return s.now.Add(retryAfter), nil
	}
	day := engine.Day{Account: on, Midnight: s.pass.Midnight, Complete: s.pass.Complete()}
	if day.Delay, err = callbudget.UsageDelay(ctx, s.DB, on); err != nil {
		return next, err
	}
	for figures := range slices.Chunk(got.figures, engine.BatchSize) {
		compared, left, err := s.Engine.ApplyDayEnds(ctx, day, figures)
		if err != nil {
			return next, err
		}
		if compared.Doubtful() && !accepted {
			return s.now.Add(recheckEvery), brake.DoubtFigures(ctx, s.DB, on, brake.DayEndsInDoubt, day.Midnight, compared)
		}
		s.logLeftOut(on, left)
		s.pass.AfterID = figures[len(figures)-1].CardID
		s.pass.Cards += int64(len(figures))
		for _, f := range figures {
			if f.Found || f.Blank {
				s.pass.Answered++
			}
		}
	}
	if len(got.figures) == len(cards) && len(cards) < limit {
		s.pass.EndStretch(s.now)
	}
	if refused := got.failure != nil && s.pass.Answered == 0 && !s.pass.Complete(); refused {
		s.pass.FinishedAt = s.now // The carrier may not allow this account the call.
	}
	return s.pass.NextAt(on.Billing(), s.now), nil
}

// recheck asks about the watched cards of a doubt. It also ends the doubt on a later day on which they can tell nothing.
func (s *sweep) recheck(ctx context.Context, doubt *brake.FigureDoubt) (next time.Time, err error) {
	on := s.turn.Account
	cards, err := figurepass.Named(ctx, s.DB, on.ID, doubt.WatchedIDs())
	if err != nil {
		return next, err
	}
	got := s.question.ask(ctx, s.turn, cards)
	if answered := got.failure == nil && len(got.figures) >= len(cards); !answered {
		return s.now.Add(recheckEvery), nil
	}
	compared, _, err := s.Engine.ApplyDayEnds(ctx, engine.Day{Account: on, Midnight: s.pass.Midnight}, got.figures)
	switch laterDay := s.pass.Midnight.After(doubt.Until); {
	case err != nil:
		return next, err
	case compared.Returned() || laterDay && len(compared) == 0:
		return s.now, brake.EndFigureDoubt(ctx, s.DB, on, brake.DayEndsInDoubt)
	case laterDay:
		err = brake.DoubtFigures(ctx, s.DB, on, brake.DayEndsInDoubt, s.pass.Midnight, compared)
	}
	return s.now.Add(recheckEvery), err
}
