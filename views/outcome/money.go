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
	say := func(name string, args ...any) {
		said = append(said, Sentence{ui.Info, ui.T(ctx, "money."+string(tense)+"."+name, args...)})
	}
	if len(o.Balances) > maxPayersNamed {
		if o.Balances[0].Refunded {
			say("refund_many", len(o.Balances), ui.Money(o.RefundedFen()))
		} else {
			say("charged_many", len(o.Balances))
		}
		return said
	}
	for _, b := range o.Balances {
		switch {
		case b.RefundedFen > 0:
			say("refund", b.Name, ui.Money(b.RefundedFen))
		case b.Refunded:
			say("no_refund", b.Name)
		}
		if b.CreditFen() > 0 {
			say("leaves_limited", b.Name, ui.Money(b.BalanceFen), ui.Money(b.AvailableFen()))
		} else {
			say("leaves", b.Name, ui.Money(b.BalanceFen))
		}
		if b.IsLow() && !b.Refunded {
			said = append(said, Sentence{ui.Warning, ui.T(ctx, "money.running_low", b.Name)})
		}
	}
	return said
}
