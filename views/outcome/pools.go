package outcome

import (
	"context"

	"simdesk/app/engine"
	"simdesk/views/ui"
)

// poolSentences words what happens to pools, and to all their members at once.
func poolSentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	say := func(applies bool, tone ui.Tone, name string, args ...any) {
		if applies {
			said = append(said, Sentence{tone, ui.T(ctx, tense.key("pool."+name), args...)})
		}
	}
	for _, p := range o.Pools {
		for _, share := range p.Shares {
			say(true, ui.Info, "shares", share.Cards, share.PackageName, ui.Money(share.PriceFen))
		}
		say(p.Changed() && p.CardLimitBytes > 0, ui.Info, "card_limit", ui.MB(p.CardLimitBytes))
		say(p.Changed() && p.CardLimitBytes == 0, ui.Info, "no_card_limit")
		say(p.NewlyCapped > 0, ui.Bad, "capped", p.NewlyCapped)
		say(p.Freed > 0, ui.Good, "freed", p.Freed)
		say(p.Stops(), ui.Bad, "stops", p.Members, p.PoolNo)
		say(p.Restores(), ui.Good, "restores", p.PoolNo)
		say(p.Restores() && p.Capped > 0, ui.Warning, "still_capped", p.Capped)
		say(p.StaysEmpty() && len(o.Packages) > 0, ui.Warning, "stays_empty", p.PoolNo)
	}
	return said
}
