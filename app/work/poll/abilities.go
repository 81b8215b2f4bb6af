package poll

import (
	"context"
	"errors"
	"sync"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// abilityOfWork names the ability that each kind of work on a whole account uses.
var abilityOfWork = map[schedule.Kind]carrier.Ability{
	schedule.DayEnd: carrier.AbilityDayEnd, schedule.Closing: carrier.AbilityClosing, schedule.CommandJobs: carrier.AbilityBatchCommands,
	schedule.GroupTotals: carrier.AbilityGroups, schedule.GroupMembers: carrier.AbilityGroups,
}

// AbilityWatch tells an ability that the carrier refuses from an account that is failing as a
// whole, over one round of calls, and stores what it saw. It is safe for concurrent use.
type AbilityWatch struct {
	db      *store.DB
	account *carrieraccount.Account
	gateway carrier.Gateway

	mu       sync.Mutex
	evidence map[carrier.Ability]commission.Evidence
	// ordinaryWorks has the outcome of each ordinary call that was made for comparison.
	ordinaryWorks map[carrier.Card]bool
	// sparedBackoff is set once a refusal was kept from backing the account off.
	sparedBackoff bool
}

// WatchAbilities begins a round of calls through a gateway.
func (p *Poller) WatchAbilities(a *carrieraccount.Account, gateway carrier.Gateway) *AbilityWatch {
	return &AbilityWatch{
		db: p.DB, account: a, gateway: gateway,
		evidence: map[carrier.Ability]commission.Evidence{}, ordinaryWorks: map[carrier.Card]bool{},
	}
}

// Note takes the outcome of a call about one card, or with a zero card of a call about many. After a refusal it makes an ordinary
// call. If that works the fault is the ability's alone, and the error that it returns no longer speaks for the whole account.
func (w *AbilityWatch) Note(ctx context.Context, ability carrier.Ability, card carrier.Card, err error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	evidence := w.evidence[ability]
	evidence.Ability = ability
	if err == nil {
		evidence.Answered = true
		w.evidence[ability] = evidence
		return nil
	}
	if !commission.MayBeRefusal(err) || !w.ordinaryCallWorks(ctx, card) {
		return err
	}
	refusal := *carrier.Failure(err)
	if refusal.Remedy == carrier.Wait || refusal.Kind == carrier.KindCredentials {
		w.sparedBackoff = true
		evidence.Forbidden = true
		refusal.Remedy = carrier.Retry
		refusal.Kind = carrier.KindRefused
	}
	evidence.Refusal = &refusal
	if card.ICCID != "" {
		evidence.Cards = append(evidence.Cards, card.ICCID)
	}
	w.evidence[ability] = evidence
	return &refusal
}

// noteFailure is Note for a call on many cards whose success is only a step, and so does not show that the ability works.
func (w *AbilityWatch) noteFailure(ctx context.Context, ability carrier.Ability, err error) error {
	if err == nil {
		return nil
	}
	return w.Note(ctx, ability, carrier.Card{}, err)
}

func (w *AbilityWatch) ordinaryCallWorks(ctx context.Context, card carrier.Card) bool {
	works, asked := w.ordinaryWorks[card]
	if !asked {
		works = w.askOrdinary(ctx, card) == nil
		w.ordinaryWorks[card] = works
	}
	return works
}

// askOrdinary reads the card's status, or with a zero card that of any running one.
func (w *AbilityWatch) askOrdinary(ctx context.Context, card carrier.Card) error {
	if card.ICCID != "" {
		_, err := w.gateway.Status(ctx, card)
		return err
	}
	err := w.db.NewRaw("select iccid, coalesce(msisdn, '') from cards where account_id = ? and state = ? limit 1", w.account.ID, hold.Running).
		Scan(ctx, &card.ICCID, &card.MSISDN)
	if err == nil {
		_, err = w.gateway.Status(ctx, card)
	}
	if err != nil && (card.ICCID == "" || carrier.Failure(err).Kind == carrier.KindUnknownCard) {
		return w.gateway.Test(ctx)
	}
	return err
}

// Save stores the round's evidence, which may switch an ability off.
func (w *AbilityWatch) Save(ctx context.Context) (err error) {
	for _, evidence := range w.evidence {
		err = errors.Join(err, commission.Weigh(ctx, w.db, oplog.System, w.account.ID, evidence))
	}
	return err
}
