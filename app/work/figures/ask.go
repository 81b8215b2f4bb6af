// Package figures reads an account's day-end and closing figures, a turn of calls at a time, and hands them to the engine.
package figures

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/figurepass"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/work/poll"
)

const (
	// recheckEvery is how often figures in doubt are asked for again, and how long a pass waits while live readings are in doubt.
	recheckEvery = 5 * time.Minute
	// A turn in which no call is answered is repeated after retryAfter. After mostFailures of them its cards go without.
	retryAfter   = time.Minute
	mostFailures = 5
	// notOfferedFor is when an account without the calls is looked at again, since its cycle may be edited.
	notOfferedFor = 24 * time.Hour
)

// Reader takes the turns of both passes.
type Reader struct {
	DB     *store.DB
	Engine *engine.Engine
	Log    *slog.Logger
}

// question is how to ask a carrier for figures.
type question struct {
	cardsPerCall int
	call         func(context.Context, []carrier.Card) []carrier.Figure
}

// answers are the figures of the first of some cards, in their order.
type answers struct {
	figures []engine.Figure
	// failure is set when no call was answered.
	failure error
}

// ask makes a call that fails once more, and then leaves its cards without figures. It stops short at a refusal of the whole account.
func (q question) ask(ctx context.Context, turn *poll.Turn, cards []figurepass.Card) (got answers) {
	calls := slices.Collect(slices.Chunk(cards, q.cardsPerCall))
	replies := make([][]engine.Figure, len(calls))
	failures := make([]error, len(calls))
	call := func(ctx context.Context, i int) error {
		replies[i], failures[i] = q.askOnce(ctx, calls[i])
		return failures[i]
	}
	asked := turn.Ask(ctx, len(calls), call)

	var again []int
	for i, err := range failures[:asked] {
		if err != nil && carrier.Failure(err).Remedy == carrier.Wait {
			asked = i
			break
		} else if err != nil && carrier.Failure(err).Remedy == carrier.Retry {
			again = append(again, i)
		}
	}
	if len(again) < asked {
		turn.Ask(ctx, len(again), func(ctx context.Context, i int) error { return call(ctx, again[i]) })
	} else if asked > 0 {
		got.failure = failures[0]
	}
	got.figures = slices.Concat(replies[:asked]...)
	return got
}

// askOnce returns a figure for each card, and an error if the call answered for none.
func (q question) askOnce(ctx context.Context, cards []figurepass.Card) (figures []engine.Figure, failure error) {
	keys := make([]carrier.Card, len(cards))
	for i, card := range cards {
		keys[i] = carrier.Card{ICCID: card.ICCID, MSISDN: card.MSISDN}
	}
	failed := 0
	for i, answer := range q.call(ctx, keys) {
		f := engine.Figure{CardID: cards[i].ID, Keys: keys[i], Stopped: cards[i].Stopped}
		switch {
		case answer.Err != nil:
			failure = answer.Err
			failed++
			f.Failed = true
		case !answer.Found:
			f.Blank = answer.Blank
		case answer.Bytes >= 0 && answer.Bytes <= 10*volume.MaxMB*volume.MB:
			f.Found = true
			f.Bytes = answer.Bytes
		}
		figures = append(figures, f)
	}
	if failed < len(cards) {
		return figures, nil
	}
	return figures, failure
}

// awaitsRetry counts a turn that got no answer, and reports whether its cards are to be asked again.
func (r *Reader) awaitsRetry(on *carrieraccount.Account, round *figurepass.Round, got answers) bool {
	if got.failure != nil {
		r.Log.Error("figures could not be read", "account", on.Code, "cards", len(got.figures), "error", got.failure)
		if round.Failures++; round.Failures < mostFailures {
			return true
		}
	}
	round.Failures = 0
	return false
}

func (r *Reader) logLeftOut(on *carrieraccount.Account, left map[int64]error) {
	for id, cause := range left {
		r.Log.Error("a card's figure was not stored", "account", on.Code, "card_id", id, "error", cause)
	}
}
