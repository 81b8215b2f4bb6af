package onelink

import (
	"context"

	"simdesk/app/carrier"
)

// activations gives the operType that activates a card from each cardStatus. None is known for a dormant one.
var activations = map[string]string{"7": "2", "6": "5", "1": "6", "07": "6"}

func (g *gateway) Activate(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	found, err := g.call(ctx, pathStatus, request{ICCID: card.ICCID})
	if err != nil {
		return carrier.Change{}, carrier.NotSent(err)
	}
	if operType, known := activations[found.CardStatus]; known {
		_, err := g.call(ctx, pathChange, request{ICCID: card.ICCID, OperType: operType})
		return carrier.SettleActivation(ctx, g, card, err)
	}
	status, err := g.statusIn(ctx, card, found)
	switch {
	case err != nil:
		return carrier.Change{}, carrier.NotSent(err)
	case status.State == carrier.Inactive:
		return carrier.Change{}, g.client.Refused(carrier.GiveUp, "OneLink offers no activation from cardStatus %s", found.CardStatus)
	default:
		return carrier.Change{Status: status, Already: true}, nil
	}
}
