package outcome

import (
	"context"
	"slices"

	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/views/ui"
)

// editSentences words each edit of a card or device. Several that change hands are summed up by whom they go to.
func editSentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	edits := slices.Clone(o.DeviceEdits)
	var assigned []cardEvent
	for _, card := range o.Cards {
		for _, entry := range card.Entries {
			if entry.Type != oplog.Edited {
				continue
			}
			edits = append(edits, entry)
			if isAssignment(entry) {
				assigned = append(assigned, cardEvent{card, entry.Type, entry.Target})
			}
		}
	}
	if len(assigned) > 1 || len(assigned) == 1 && len(o.DeviceEdits) > 0 {
		edits = slices.DeleteFunc(edits, isAssignment)
		if len(o.DeviceEdits) == 1 {
			edits = append(edits, o.DeviceEdits[0])
		}
	} else {
		assigned = nil
	}
	for _, edit := range edits {
		said = append(said, Sentence{ui.Info, ui.T(ctx, tense.key("event.edited"), ui.T(ctx, "history_field."+edit.Reason), ui.OrDash(edit.Note), ui.OrDash(edit.Target))})
	}
	return append(said, assignmentSentences(ctx, assigned, tense)...)
}

func isAssignment(entry *oplog.Entry) bool { return entry.Reason == "customer" }

func assignmentSentences(ctx context.Context, assigned []cardEvent, tense Tense) (said []Sentence) {
	for _, same := range grouped(assigned, func(e cardEvent) string { return e.detail }) {
		cards := make([]engine.CardOutcome, len(same))
		for i, event := range same {
			cards[i] = event.card
		}
		key := "event.assigned"
		if same[0].detail == "" {
			key = "event.taken_back"
		}
		said = append(said, Sentence{ui.Info, aboutCards(ctx, tense.key(key), cards, same[0].detail)})
	}
	return said
}
