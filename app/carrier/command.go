package carrier

import (
	"context"
	"fmt"
	"slices"
)

// Settle turns the outcome of a stop or resume request into what Gateway
// promises. Carriers do not publish their codes for a repeated change or a
// cool-down, so after any failure the card's status decides.
func Settle(ctx context.Context, gateway Gateway, card Card, want State, outcome error) (Change, error) {
	if outcome == nil {
		return Change{Status: Status{State: want}}, nil
	}
	failure := *Failure(outcome)
	status, err := gateway.Status(ctx, card)
	switch {
	case err != nil:
		return Change{}, &failure
	case status.State == want:
		return Change{Status: status, Already: failure.NoEffect}, nil
	case status.State != Running && want == Stopped:
		return Change{Status: status, Already: true}, nil
	case want == Running && !status.resumable():
		failure.Remedy = GiveUp
		failure.Message = fmt.Sprintf("the card is %s: %s", status.describe(), failure.Message)
	}
	return Change{}, &failure
}

// StopIfRunning stops a card whose status is not known. It reads the status
// first, since a card that is not yet active must get no stop. One whose status
// cannot be read is stopped all the same, unless the whole account is failing.
func StopIfRunning(ctx context.Context, gateway Gateway, card Card) (Change, error) {
	status, err := gateway.Status(ctx, card)
	switch {
	case err == nil && status.State != Running:
		return Change{Status: status, Already: true}, nil
	case err != nil && Failure(err).Remedy == Wait:
		return Change{}, NotSent(err)
	default:
		return gateway.Stop(ctx, card)
	}
}

// resumable reports whether a resume can succeed: a carrier lifts only the
// stops that its customer asked for.
func (s Status) resumable() bool {
	imposed := func(reason StopReason) bool { return reason != ReasonRequested }
	return s.State == Stopped && !slices.ContainsFunc(s.Reasons, imposed)
}

func (s Status) describe() string {
	if len(s.Reasons) == 0 {
		return string(s.State)
	}
	return fmt.Sprint(s.State, " ", s.Reasons)
}

// EachCounter answers Gateway.Counters for a carrier that is asked card by card.
func EachCounter(ctx context.Context, cards []Card, read func(context.Context, Card) (int64, error)) []Counter {
	counters := make([]Counter, len(cards))
	for i, card := range cards {
		counters[i].Bytes, counters[i].Err = read(ctx, card)
	}
	return counters
}
