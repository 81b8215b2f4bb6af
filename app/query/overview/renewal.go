package overview

import (
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
)

// RenewalStage is what comes of a holder's automatic renewal.
type RenewalStage string

// The stages.
const (
	RenewalOff     RenewalStage = "off"
	RenewalPlanned RenewalStage = "planned"
	// RenewalFailing is tried again, and RenewalGivenUp is not.
	RenewalFailing RenewalStage = "failing"
	RenewalGivenUp RenewalStage = "given_up"
	// RenewalOrdered waits in the queue, from which staff have taken RenewalCancelled.
	RenewalOrdered   RenewalStage = "ordered"
	RenewalCancelled RenewalStage = "cancelled"
	// The rest say why nothing is renewed for now.
	RenewalQueued        RenewalStage = "queued"
	RenewalRetired       RenewalStage = "retired"
	RenewalStoppedByHand RenewalStage = "stopped_by_hand"
	RenewalNoCards       RenewalStage = "no_cards"
	RenewalNoPackage     RenewalStage = "no_package"
	RenewalTooShort      RenewalStage = "too_short"
)

// RenewalStages lists them.
var RenewalStages = []RenewalStage{
	RenewalOff, RenewalPlanned, RenewalFailing, RenewalGivenUp, RenewalOrdered, RenewalCancelled,
	RenewalQueued, RenewalRetired, RenewalStoppedByHand, RenewalNoCards, RenewalNoPackage, RenewalTooShort,
}

// RenewalStage returns the stage, and the main package that it concerns, which is nil if there is none.
func (h *Holder) RenewalStage() (RenewalStage, *subscription.PackageUsage) {
	var cards renewal.Cards
	for _, card := range h.Cards {
		cards.Add(&card.Service)
	}
	if h.Pool != nil {
		cards = h.Pool.Cards()
	}
	skip := renewal.Skip(cards, h.Packages.Next() != nil)
	main := h.Packages.Main()
	renewed := main != nil && h.Renewed(main.ID)
	switch {
	case !h.AutoRenew:
		return RenewalOff, main
	case h.RenewalFailing() && h.RenewAt.IsZero():
		return RenewalGivenUp, h.Packages.Find(h.RenewalUsageID)
	case h.RenewalFailing():
		return RenewalFailing, h.Packages.Find(h.RenewalUsageID)
	case !h.RenewAt.IsZero():
		return RenewalPlanned, main
	case skip == renewal.ErrNoCards:
		return RenewalNoCards, main
	case skip == renewal.ErrRetired:
		return RenewalRetired, main
	case skip == renewal.ErrStoppedByHand:
		return RenewalStoppedByHand, main
	case skip == renewal.ErrQueued && renewed:
		return RenewalOrdered, main
	case skip == renewal.ErrQueued:
		return RenewalQueued, main
	case main == nil:
		return RenewalNoPackage, nil
	case renewed:
		return RenewalCancelled, main
	default:
		return RenewalTooShort, main
	}
}
