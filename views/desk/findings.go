package desk

import (
	"context"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/query/overview"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// explanation is a finding in words that staff can read to the caller.
func explanation(ctx context.Context, d *overview.Detail, card *overview.Card, f overview.Finding) string {
	if ofPool := memberExplanation(ctx, d, card, f); ofPool != "" {
		return ofPool
	}
	key := "finding." + string(f)
	next := d.Packages.Next()
	switch f {
	case overview.IsRetired:
		return retirement(ctx, d, card)
	case overview.HeldByHand:
		return heldByHand(ctx, d, card)
	case overview.OverLimit:
		return outcome.Join(ctx, usedUp(ctx, d), whatAnOrderDoes(ctx, d))
	case overview.Lapsed:
		if card.LapsedAt.IsZero() {
			return ui.T(ctx, "finding.over_stock_limit", ui.Bytes(card.OverStockBytes))
		}
		return outcome.Join(ctx, ui.T(ctx, key, ui.DateTime(ctx, card.LapsedAt)), whatAnOrderDoes(ctx, d))
	case overview.InGrace:
		return outcome.Join(ctx, ui.T(ctx, key, ui.DateTime(ctx, card.LapsedAt)), comingStop(ctx, d, card))
	case overview.Exempt:
		return ui.T(ctx, key, ui.DateTime(ctx, card.ExemptUntil))
	case overview.StoppedByOthers:
		if card.CarrierReasons == "" {
			return ui.T(ctx, key)
		}
		return outcome.Join(ctx, ui.T(ctx, "finding.found_stopped_because", outcome.CarrierReasons(ctx, card.CarrierReasons)), outcome.Remedy(ctx, card.CarrierReasons))
	case overview.CommandFailing:
		return ui.T(ctx, key, card.Failures, ui.T(ctx, "kind."+string(card.Failing)))
	case overview.AwaitsStartDate:
		return ui.T(ctx, key, next.Terms.Name, ui.Date(ctx, next.NotBefore))
	case overview.ActivationStuck:
		return ui.T(ctx, key, next.Terms.Name)
	default:
		return ui.T(ctx, key)
	}
}

// heldByHand says why, and who may resume the card.
func heldByHand(ctx context.Context, d *overview.Detail, card *overview.Card) string {
	sentence := ui.T(ctx, "finding.manual")
	if entry := d.Evidence[card.ID][hold.Manual]; entry != nil && entry.Note != "" {
		sentence = ui.T(ctx, "finding.manual_because", entry.Note)
	}
	switch {
	case ui.ForAgent(ctx) && !card.StoppedByAgent:
		return ui.T(ctx, "agents.stopped_by_staff")
	case ui.ForStaff(ctx) && card.StoppedByAgent:
		return outcome.Join(ctx, sentence, ui.T(ctx, "agents.agent_can_resume"))
	default:
		return sentence
	}
}

func usedUp(ctx context.Context, d *overview.Detail) string {
	switch main := d.Packages.Main(); {
	case main == nil:
		return ui.T(ctx, "hold.quota")
	case d.Prospect.DataAt.IsZero():
		return ui.T(ctx, "finding.quota", main.Terms.Name, outcome.LastSecond(main.EndsAt))
	default:
		return ui.T(ctx, "finding.quota_until", main.Terms.Name, ui.DateTime(ctx, d.Prospect.DataAt))
	}
}

// whatAnOrderDoes tells what the preview of the likeliest order does for the cards that are offline. It may be blank.
func whatAnOrderDoes(ctx context.Context, d *overview.Detail) string {
	if d.Prospect.IfOrdered == nil {
		return ""
	}
	var back, offline int
	for _, card := range d.Prospect.IfOrdered.Cards {
		switch {
		case d.Card != nil && card.ID != d.Card.ID:
		case card.ComesBack():
			back++
		case card.Offline() || card.Obstacle != "":
			offline++
		}
	}
	order := ui.T(ctx, "finding.a_main_package")
	if d.Prospect.Offer.Type == catalog.AddOn {
		order = ui.T(ctx, "finding.an_addon")
	}
	switch {
	case back > 0 && d.Card != nil:
		return ui.T(ctx, "finding.brings_back", order)
	case back > 0:
		return ui.T(ctx, "finding.brings_back_cards", back, order)
	case offline > 0:
		return ui.T(ctx, "finding.not_enough", d.Prospect.Offer.Name)
	default:
		return ""
	}
}

// comingStop is blank unless the clock alone will stop the card.
func comingStop(ctx context.Context, d *overview.Detail, card *overview.Card) string {
	at := d.Course(card).StopsAt
	dataFirst := !d.Prospect.DataAt.IsZero() && !d.Prospect.DataAt.After(at)
	if at.IsZero() || dataFirst {
		return ""
	}
	return ui.T(ctx, "finding.stops_at", ui.DateTime(ctx, at))
}

func findingTone(card *overview.Card, f overview.Finding) ui.Tone {
	switch f {
	case overview.Exempt, overview.NeverPackaged, overview.NotActivated, overview.ActivatesItself, overview.IsRetired:
		return ui.Info
	case overview.Activating, overview.InGrace, overview.AwaitsRealName, overview.AwaitsStartDate, overview.ActivationStuck:
		return ui.Warning
	default:
		if card.State == hold.Running {
			return ui.Warning
		}
		return ui.Bad
	}
}
