package engine

import (
	"slices"
	"time"

	"simdesk/app/domain/hold"
)

// noteEnding keeps on the holder what the lists of ending packages go by.
// A card that is stopped by hand or retired needs no renewal, and is not counted. Nor are those of a holder that will renew itself.
func (h *holder) noteEnding() {
	h.EndsAt = time.Time{}
	h.EndingCards = 0
	if !h.pendingNotLoaded {
		h.Queued = h.packages.Continues()
	}
	allRetired := len(h.cards) > 0 && !slices.ContainsFunc(h.cards, func(card *card) bool { return !card.IsRetired() })
	main := h.packages.Main()
	if main == nil || allRetired {
		return
	}
	h.EndsAt = main.EndsAt
	if h.WillRenew() {
		return
	}
	for _, card := range h.cards {
		if !card.Holds.Has(hold.Manual) {
			h.EndingCards++
		}
	}
}
