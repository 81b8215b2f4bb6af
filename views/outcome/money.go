package outcome

import (
	"context"

	"simdesk/app/engine"
	"simdesk/views/ui"
)

// maxPayersNamed is how many customers' balances are said one by one.
const maxPayersNamed = 3

// moneySentences says what is refunded, and the balance that each customer is left with.
func moneySentences(ctx context.Context, o *engine.Outcome, tense Tense) (said []Sentence) {
	say := func(tone ui.Tone, name string, args ...any) {
		said = append(said, Sentence{tone, ui.T(ctx, "money."+string(tense)+"."+name, args...)})
	}
	if len(o.Balances) > maxPayersNamed {
		if o.Balances[0].Refunded {
			say(ui.Info, "refund_many", len(o.Balances), ui.Money(o.RefundedFen()))
		} else {
			say(ui.Info, "charged_many", len(o.Balances))
		}
		return said
	}
	for _, b := range o.Balances {
		switch {
		case b.RefundedFen > 0:
			say(ui.Info, "refund", b.Name, ui.Money(b.RefundedFen))
		case b.Refunded:
			say(ui.Info, "no_refund", b.Name)
		}
		tone := ui.Info
		if b.IsLow() {
			tone = ui.Warning
		}
		if b.CreditFen() > 0 {
			say(tone, "leaves_limited", b.Name, ui.Money(b.BalanceFen), ui.Money(b.AvailableFen()))
		} else {
			say(tone, "leaves", b.Name, ui.Money(b.BalanceFen))
		}
	}
	return said
}
