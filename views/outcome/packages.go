package outcome

import (
	"context"
	"slices"
	"time"

	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/views/ui"
)

// packageSentences counts the packages of many holders by effect, and gives their dates only where they agree.
func packageSentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	if !slices.ContainsFunc(o.Packages, func(p engine.PackageOutcome) bool { return p.HolderID != o.Packages[0].HolderID }) {
		return holderSentences(ctx, o.Packages, tense)
	}
	for _, same := range grouped(o.Packages, func(p engine.PackageOutcome) [2]string { return [2]string{string(p.Effect), p.Terms.Name} }) {
		first := same[0]
		sentence := packageSentence(ctx, first, tense)
		datesDiffer := slices.ContainsFunc(same, func(p engine.PackageOutcome) bool { return !p.Slot.End.Equal(first.Slot.End) })
		if datesDiffer && (first.Effect == engine.Starts || first.Effect == engine.Queued) {
			sentence.Text = ui.T(ctx, tense.key(string(first.Effect)+"_each"), first.Terms.Name)
		}
		said = append(said, Sentence{sentence.Tone, ui.T(ctx, countedAs(o, same), len(same), sentence.Text)})
	}
	return append(said, gapSentences(ctx, o)...)
}

// gapSentences counts the holders that are left with no package before one that waits for its date.
func gapSentences(ctx context.Context, o *engine.Outcome) (said []Sentence) {
	gapped := slices.DeleteFunc(slices.Clone(o.Packages), func(p engine.PackageOutcome) bool { return p.GapFrom.IsZero() })
	for _, same := range grouped(gapped, func(p engine.PackageOutcome) bool { return p.GapFromNow }) {
		sentence := gapSentence(ctx, same[0])
		if slices.ContainsFunc(same, func(p engine.PackageOutcome) bool { return gapSentence(ctx, p) != sentence }) {
			sentence.Text = ui.T(ctx, "outcome.gap_each")
		}
		said = append(said, Sentence{sentence.Tone, ui.T(ctx, countedAs(o, same), len(same), sentence.Text)})
	}
	return said
}

// countedAs picks the sentence that counts packages as cards, if each is on a card of its own.
func countedAs(o *engine.Outcome, packages []engine.PackageOutcome) string {
	cards := make(map[int64]bool, len(o.Cards))
	for _, card := range o.Cards {
		cards[card.ID] = true
	}
	for _, p := range packages {
		if !cards[p.HolderID] {
			return "outcome.for_packages"
		}
		delete(cards, p.HolderID)
	}
	return "outcome.for_cards"
}

// holderSentences words one holder's packages, and counts those of which it would say the same.
func holderSentences(ctx context.Context, packages []engine.PackageOutcome, tense Tense) (said []Sentence) {
	for _, same := range grouped(packages, func(p engine.PackageOutcome) Sentence { return packageSentence(ctx, p, tense) }) {
		sentence := packageSentence(ctx, same[0], tense)
		if len(same) > 1 {
			sentence.Text = ui.T(ctx, "outcome.for_packages", len(same), sentence.Text)
		}
		said = append(said, sentence)
		if p := same[0]; !p.GapFrom.IsZero() {
			said = append(said, gapSentence(ctx, p))
		}
	}
	return said
}

// gapSentence warns of the time with no package before one that waits for its date.
func gapSentence(ctx context.Context, p engine.PackageOutcome) Sentence {
	until := ui.Date(ctx, p.Slot.Start)
	if p.GapFromNow {
		return Sentence{ui.Warning, ui.T(ctx, "outcome.gap_from_now", until)}
	}
	return Sentence{ui.Warning, ui.T(ctx, "outcome.gap", ui.Date(ctx, p.GapFrom), until)}
}

func packageSentence(ctx context.Context, p engine.PackageOutcome, tense Tense) Sentence {
	say := func(tone ui.Tone, name string, args ...any) Sentence {
		return Sentence{tone, ui.T(ctx, tense.key(name), append([]any{p.Terms.Name}, args...)...)}
	}
	name := string(p.Effect)
	switch {
	case p.Effect == engine.Ends && p.Terms.Unlimited():
		return say(ui.Warning, "ends_unlimited", LastSecond(p.Slot.End))
	case p.Effect == engine.Ends && p.LostBytes == 0:
		return say(ui.Warning, "ends_used_up", LastSecond(p.Slot.End))
	case p.Effect == engine.Ends:
		return say(ui.Warning, name, LastSecond(p.Slot.End), ui.MB(p.LostBytes))
	case p.Effect == engine.Corrected && !p.Changed():
		return Sentence{ui.Info, ui.T(ctx, "outcome.has_used", p.Terms.Name, ui.Date(ctx, p.PeriodStart), ui.MB(p.UsedBytes))}
	case p.Effect == engine.Corrected:
		return say(ui.Info, name, ui.Date(ctx, p.PeriodStart), ui.MB(p.UsedBytesBefore), ui.MB(p.UsedBytes))
	case p.Effect == engine.Starts:
		return say(ui.Info, name, LastSecond(p.Slot.End), ui.T(ctx, "ui.days", daysCovered(p.Slot.Start, p.Slot.End)))
	case p.Effect == engine.AwaitsFirstUse:
		return say(ui.Info, name, ui.Bytes(p.Terms.TestDataBytes), ui.DateTime(ctx, p.Slot.Start))
	case p.Effect == engine.Queued:
		return say(ui.Info, name, ui.DateTime(ctx, p.Slot.Start), LastSecond(p.Slot.End))
	case p.Effect == engine.Transferred:
		return say(ui.Info, name)
	default:
		return say(ui.Warning, name)
	}
}

// LastSecond is a package's end as people say it.
func LastSecond(end time.Time) string { return end.Add(-time.Second).Format(time.DateTime) }

// daysCovered counts the first day as a whole one.
func daysCovered(start, end time.Time) int {
	const day = 24 * time.Hour
	return int(end.Sub(clock.Day(start, 0)).Round(day) / day)
}
