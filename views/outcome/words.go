// Package outcome puts what an action will do, or has done, into words.
package outcome

import (
	"context"
	"slices"
	"strings"

	"simdesk/app/engine"
	"simdesk/views/ui"
)

// Tense says whether an outcome is previewed, or has come about.
type Tense string

// The tenses.
const (
	Future Tense = "will"
	Past   Tense = "did"
)

func (t Tense) key(name string) string { return "outcome." + string(t) + "." + name }

// Sentence is one thing that an outcome says.
type Sentence struct {
	Tone ui.Tone
	Text string
}

// Say words an outcome: its packages, their cost, and its cards. What is the same for many cards is said once.
func Say(ctx context.Context, o *engine.Outcome, tense Tense) []Sentence {
	var said []Sentence
	standing := tense
	if !o.Changed() {
		said = append(said, Sentence{ui.Info, ui.T(ctx, tense.key("nothing"))})
		standing = Past // How things stand is no prediction.
	}
	said = append(said, packageSentences(ctx, o, tense)...)
	if slices.ContainsFunc(o.Packages, func(p engine.PackageOutcome) bool { return p.Ordered }) {
		said = append(said, Sentence{ui.Info, ui.T(ctx, tense.key("cost"), ui.Money(o.CostFen))})
	}
	said = slices.Concat(said, poolSentences(ctx, o, tense), moneySentences(ctx, o, tense), serviceSentences(ctx, o, standing), eventSentences(ctx, o, tense))
	if o.ReasonLogged && !o.Changed() {
		said = append(said, Sentence{ui.Info, ui.T(ctx, tense.key("reason_logged"))})
	}
	return said
}

// Message is the line that follows an action. Its tone is Good only if something changed, and no card is left offline.
func Message(ctx context.Context, o *engine.Outcome) Sentence {
	var texts []string
	for _, sentence := range Say(ctx, o, Past) {
		texts = append(texts, sentence.Text)
	}
	message := Sentence{ui.Good, Join(ctx, texts...)}
	leftWithoutService := func(c engine.CardOutcome) bool { return c.Offline() && !c.Retired || c.Obstacle != "" }
	switch {
	case !o.Changed():
		message.Tone = ui.Info
	case slices.ContainsFunc(o.Cards, leftWithoutService), slices.ContainsFunc(o.Pools, engine.PoolOutcome.LeavesOffline):
		message.Tone = ui.Warning
	}
	return message
}

// Join runs sentences together, and leaves out blank ones.
func Join(ctx context.Context, sentences ...string) (text string) {
	for _, sentence := range sentences {
		switch {
		case text == "":
			text = sentence
		case sentence != "":
			text = ui.T(ctx, "outcome.two_sentences", text, sentence)
		}
	}
	return text
}

// List runs names together.
func List(ctx context.Context, names []string) string {
	return strings.Join(names, ui.T(ctx, "desk.and"))
}

// grouped sorts items by a key, in the order in which each key first comes.
func grouped[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	index := make(map[K]int)
	for _, item := range items {
		key := keyOf(item)
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], item)
	}
	return groups
}
