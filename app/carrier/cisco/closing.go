package cisco

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"simdesk/app/carrier"
)

// zoneUsage is a card's traffic on one rate plan in one zone.
type zoneUsage struct {
	// Amount is empty for a zone that had only calls or messages.
	Amount carrier.Scalar `json:"dataUsage"`
	Unit   string         `json:"dataUsageUnit"`
}

func (g *gateway) Closings(ctx context.Context, cards []carrier.Card, cycle carrier.Period) []carrier.Figure {
	return carrier.EachFigure(cards, cycle, func(card carrier.Card) carrier.Figure { return g.closing(ctx, card, cycle) })
}

func (g *gateway) closing(ctx context.Context, card carrier.Card, cycle carrier.Period) carrier.Figure {
	query := url.Values{"cycleStartDate": {cycle.Start.Format("2006-01-02Z07:00")}}
	found, err := g.call(ctx, http.MethodGet, card, "/usageInZone?"+query.Encode(), nil)
	if err != nil {
		return carrier.Figure{Err: err}
	}
	if !cycle.StartsAround(found.CycleStart) {
		return carrier.Figure{Err: g.client.Unreadable("it is for the cycle from %q", found.CycleStart)}
	}
	var sum carrier.Figure
	for _, plan := range found.ZonesByPlan {
		for _, zone := range plan {
			part := g.client.Figure("dataUsage", string(zone.Amount), carrier.Byte)
			if part.Err != nil {
				return part
			}
			if part.Found && !strings.EqualFold(zone.Unit, "bytes") {
				return carrier.Figure{Err: g.client.Unreadable("unknown dataUsageUnit %s", zone.Unit)}
			}
			sum.Bytes += part.Bytes
			sum.Found = sum.Found || part.Found
		}
	}
	sum.Blank = !sum.Found
	return sum
}
