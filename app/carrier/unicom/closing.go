package unicom

import (
	"context"

	"simdesk/app/carrier"
)

func (g *gateway) Closings(ctx context.Context, cards []carrier.Card, cycle carrier.Period) []carrier.Figure {
	return carrier.EachFigure(cards, cycle, func(card carrier.Card) carrier.Figure { return g.closing(ctx, card, cycle) })
}

// closing names a cycle by the month in which it ends. Should Unicom name it by
// its start, this asks for the running cycle, which has no total.
func (g *gateway) closing(ctx context.Context, card carrier.Card, cycle carrier.Period) carrier.Figure {
	answer, err := g.post(ctx, callUsage, requestData{ICCID: card.ICCID, BillingCycle: cycle.LastDay().Format("200601")})
	if err == nil {
		err = answer.err()
	}
	switch {
	case err != nil:
		return carrier.Figure{Err: err}
	case answer.CycleTotal == "":
		return carrier.Figure{}
	case answer.CycleStart != "" && !cycle.StartsAround(answer.CycleStart):
		return carrier.Figure{Err: answer.client.Unreadable("it is for the cycle from %s", answer.CycleStart)}
	case answer.CycleTotal.HasFraction():
		// The unit is taken from Cisco's call of the same name, and a fraction disproves it.
		return carrier.Figure{Err: answer.client.Unreadable("totalDataVolume %s is not in bytes", answer.CycleTotal)}
	}
	return answer.client.Figure("totalDataVolume", string(answer.CycleTotal), carrier.Byte)
}
