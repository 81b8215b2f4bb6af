package outcome

import (
	"context"
	"slices"
	"time"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/views/ui"
)

// aboutCards words a sentence whose first argument is how many cards it concerns, and whose second names them.
func aboutCards(ctx context.Context, key string, cards []engine.CardOutcome, args ...any) string {
	subject := ui.T(ctx, "outcome.cards", len(cards))
	if len(cards) == 1 {
		subject = ui.T(ctx, "outcome.card", cards[0].ICCID)
	}
	return ui.T(ctx, key, append([]any{len(cards), subject}, args...)...)
}

// service is all that the sentence on a card's service depends on.
type service struct {
	effect        engine.ServiceEffect
	why           string
	obstacle      engine.Obstacle
	reasons       hold.Reasons
	stopsAt       int64
	statusChecked bool
}

func serviceOf(c engine.CardOutcome) service {
	s := service{effect: c.Effect, why: string(c.Cause), obstacle: c.Obstacle, statusChecked: c.StatusChecked}
	switch {
	case c.Retired:
		s.why = "retired"
	case c.State == hold.FoundStopped:
		s.why = "found"
	case c.State == hold.Stopped && c.Cause == "":
		s.why = "adopted"
	}
	if c.Effect == engine.StopsLater {
		s.stopsAt = c.StopsAt.Unix()
	}
	if c.Obstacle != "" {
		s.reasons = c.CarrierReasons
	}
	return s
}

func serviceSentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	// That a card runs on is news only if a package ends, or if it is all that there is to say.
	runningIsNews := !o.Changed() || slices.ContainsFunc(o.Packages, func(p engine.PackageOutcome) bool { return p.Effect == engine.Ends })
	for _, cards := range grouped(o.Cards, serviceOf) {
		first := cards[0]
		if first.Effect == engine.NotStopped && !runningIsNews || first.Effect == engine.StaysStopped && first.Retired {
			continue
		}
		said = append(said, Sentence{serviceTone(first), Join(ctx, serviceEffect(ctx, cards, tense), serviceNote(ctx, cards))})
	}
	return said
}

func serviceEffect(ctx context.Context, cards []engine.CardOutcome, tense Tense) string {
	first := cards[0]
	name := string(first.Effect)
	if first.Obstacle != "" && (first.Effect == engine.Stops || first.Effect == engine.Resumes || first.Effect == engine.Activates) {
		name += "_if_possible"
	}
	switch first.Effect {
	case engine.Stops, engine.StaysStopped, engine.StillStopping:
		return aboutCards(ctx, tense.key(name), cards, ui.T(ctx, "outcome.why."+serviceOf(first).why))
	case engine.StopsLater:
		return aboutCards(ctx, tense.key(name), cards, ui.DateTime(ctx, first.StopsAt))
	default:
		return aboutCards(ctx, tense.key(name), cards)
	}
}

// serviceNote says what stands in the way of the cards' commands, or delays them. It may be blank.
func serviceNote(ctx context.Context, cards []engine.CardOutcome) string {
	first := cards[0]
	var latest time.Time
	for _, card := range cards {
		latest = clock.Latest(latest, card.CommandAt)
	}
	switch {
	case first.Obstacle != "":
		return Obstacle(ctx, first.Course)
	case first.StatusChecked:
		return ui.T(ctx, "outcome.status_checked")
	case !latest.IsZero() && first.Commanded():
		return ui.T(ctx, "outcome.command_at", Moment(ctx, latest))
	default:
		return ""
	}
}

func serviceTone(c engine.CardOutcome) ui.Tone {
	switch {
	case c.Effect == engine.Stops:
		return ui.Bad
	case c.Offline() || c.Obstacle != "":
		return ui.Warning
	case c.ComesBack():
		return ui.Good
	default:
		return ui.Info
	}
}

// Obstacle says what stands in the way of a card's stop or resume.
func Obstacle(ctx context.Context, course engine.Course) string {
	if ui.ForAgent(ctx) && course.Obstacle != engine.NotActivated {
		return Join(ctx, ui.T(ctx, "agents.command_waits"), Remedy(ctx, course.CarrierReasons.ForCustomer()))
	}
	key := "outcome.obstacle." + string(course.Obstacle)
	switch imposed := len(course.CarrierReasons.Imposed()) > 0; {
	case course.Obstacle == engine.Refused && imposed:
		key = "outcome.obstacle.refused_as_imposed"
	case course.Obstacle != engine.CarrierImposed:
		return ui.T(ctx, key)
	}
	return Join(ctx, ui.T(ctx, key, CarrierReasons(ctx, course.CarrierReasons)), Remedy(ctx, course.CarrierReasons))
}

// CarrierReasons names the carrier's reasons for a stop.
func CarrierReasons(ctx context.Context, reasons hold.Reasons) string {
	var names []string
	for _, reason := range reasons.List() {
		names = append(names, ui.T(ctx, "reason."+string(reason)))
	}
	return List(ctx, names)
}

// Remedy says how the reasons that the carrier has imposed are cured. It is blank if there are none.
func Remedy(ctx context.Context, reasons hold.Reasons) string {
	var remedies []string
	for _, reason := range reasons.Imposed() {
		remedies = append(remedies, ui.T(ctx, "remedy."+string(reason)))
	}
	return Join(ctx, remedies...)
}

// Moment leaves the date out of a time today.
func Moment(ctx context.Context, t time.Time) string {
	if ui.Date(ctx, t) == ui.Date(ctx, ui.Now(ctx)) {
		return t.In(ui.Now(ctx).Location()).Format(time.TimeOnly)
	}
	return ui.DateTime(ctx, t)
}

// cardEvent is a log entry about a card, as far as its sentence tells it.
type cardEvent struct {
	card engine.CardOutcome
	kind oplog.Type
	// detail is a device, an account, a SIM or a time.
	detail string
}

func eventSentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	var events []cardEvent
	for _, card := range o.Cards {
		for _, entry := range card.Entries {
			switch {
			case entry.Type == oplog.HoldSet && card.Retired: // Nobody can lift that one.
			case entry.Type == oplog.Edited:
			case entry.Type == oplog.Exempted:
				events = append(events, cardEvent{card, entry.Type, ui.DateTime(ctx, entry.Until)})
			default:
				events = append(events, cardEvent{card, entry.Type, entry.Target})
			}
		}
	}
	for _, same := range grouped(events, func(e cardEvent) [2]string { return [2]string{string(e.kind), e.detail} }) {
		cards := make([]engine.CardOutcome, len(same))
		for i, event := range same {
			cards[i] = event.card
		}
		said = append(said, Sentence{ui.Info, aboutCards(ctx, tense.key("event."+string(same[0].kind)), cards, same[0].detail)})
	}
	return append(said, editSentences(ctx, o, tense)...)
}
