package onelink

import (
	"context"
	"slices"
	"strings"
	"time"

	"simdesk/app/carrier"
)

type monthlyUsage struct {
	Cards []cardAmount `json:"dataAmountList"`
}

type cardAmount struct {
	ICCID  string         `json:"iccid"`
	Amount carrier.Scalar `json:"dataAmount"`
}

func (g *gateway) DayEnds(ctx context.Context, cards []carrier.Card, now time.Time) []carrier.Figure {
	return g.monthFigures(ctx, cards, carrier.DayEndPeriod(now))
}

func (g *gateway) Closings(ctx context.Context, cards []carrier.Card, cycle carrier.Period) []carrier.Figure {
	return g.monthFigures(ctx, cards, cycle)
}

// monthFigures asks for the month in which a period starts. One that is still running ends with yesterday.
func (g *gateway) monthFigures(ctx context.Context, cards []carrier.Card, period carrier.Period) []carrier.Figure {
	if len(cards) == 0 {
		return nil
	}
	month := period.Start.In(carrier.China).Format("200601")
	usage, client, err := callFor[monthlyUsage](ctx, g, "/query/sim-data-usage-monthly/batch", request{ICCIDs: joinICCIDs(cards), QueryDate: month})
	if blamesOneCard(err) && len(cards) > 1 {
		half := len(cards) / 2
		return slices.Concat(g.monthFigures(ctx, cards[:half], period), g.monthFigures(ctx, cards[half:], period))
	}
	return carrier.EachFigure(cards, period, func(card carrier.Card) carrier.Figure {
		if err != nil {
			return carrier.Figure{Err: err}
		}
		return usage.figure(client, card)
	})
}

func (m monthlyUsage) figure(client carrier.Client, card carrier.Card) carrier.Figure {
	i := slices.IndexFunc(m.Cards, func(listed cardAmount) bool { return strings.EqualFold(listed.ICCID, card.ICCID) })
	if i < 0 {
		return carrier.Figure{}
	}
	return client.Figure("dataAmount", string(m.Cards[i].Amount), carrier.KB)
}

// blamesOneCard reports whether a list was refused for a card that is not the account's, which must not starve the others.
func blamesOneCard(err error) bool {
	return err != nil && carrier.Failure(err).Kind == carrier.KindUnknownCard
}

func joinICCIDs(cards []carrier.Card) string {
	return strings.Join(carrier.ICCIDs(cards), listSeparator)
}

func joinMSISDNs(cards []carrier.Card) string {
	return strings.Join(carrier.MSISDNs(cards), listSeparator)
}
