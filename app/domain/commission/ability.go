// Package commission keeps what is known of a carrier account from its answers (通道验收): the checks
// that were run on it, which abilities are proved, and which are switched off.
package commission

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
)

// So many refusals in a row switch an ability off. It takes more if it has answered before, or the fault may be the cards' own.
const (
	refusalsIfUntried = 3
	refusalsIfInDoubt = 10
)

// Record is what is known of one ability of one account.
type Record struct {
	bun.BaseModel `bun:"table:account_abilities,alias:record"`

	AccountID int64           `bun:",pk"`
	Ability   carrier.Ability `bun:",pk"`
	// ProvedAt is when a check last proved it. AnsweredAt also counts the daily work, to the hour.
	ProvedAt   time.Time `bun:",nullzero"`
	AnsweredAt time.Time `bun:",nullzero"`
	// Refusals are those since it last answered, and RefusedCards the cards that they were about.
	Refusals     int
	RefusedCards []string  `bun:",array"`
	RefusedAt    time.Time `bun:",nullzero"`
	Error        string
	ErrorKind    carrier.Kind
}

// Evidence is how some calls of one ability went, while the account's ordinary calls worked.
type Evidence struct {
	Ability carrier.Ability
	// Answered is set if any of them succeeded, which outweighs every refusal.
	Answered bool
	Refusal  *carrier.Error
	// Cards are those that were refused, where each call is about one card. A card counts once, since the fault may be its own.
	Cards []string
	// Forbidden is set when the carrier answered as it does to an account that may not call at all.
	Forbidden bool
	// ByCheck is set when a person's check made the call.
	ByCheck bool
}

// MayBeRefusal reports whether a failure could mean that the account lacks the ability. A carrier
// that keeps one call from an account may answer just as it does to wrong credentials.
func MayBeRefusal(err error) bool {
	return err != nil && slices.Contains([]carrier.Kind{carrier.KindRefused, carrier.KindUnreadable, carrier.KindCredentials}, carrier.Failure(err).Kind)
}

// decisive reports whether one refusal is enough for an ability that has never answered. A card
// may have no binding product, or be younger than the closed cycle, so those two refusals prove little.
func (e Evidence) decisive() bool {
	dependsOnCard := e.Ability == carrier.AbilityBinding || e.Ability == carrier.AbilityClosing
	return e.ByCheck && (e.Refusal.Kind == carrier.KindUnreadable || !dependsOnCard)
}

// mayBeTheCards reports whether the refusal could be about those cards alone, such as their state or a product that they lack.
func (e Evidence) mayBeTheCards() bool {
	return len(e.Cards) > 0 && !e.Forbidden && e.Refusal.Kind == carrier.KindRefused
}

// Take adds evidence, and reports whether the ability should now be off.
func (r *Record) Take(e Evidence, now time.Time) (off bool) {
	if e.Answered {
		r.AnsweredAt = now
		if e.ByCheck {
			r.ProvedAt = now
		}
		r.forgetRefusals()
		return false
	}
	r.RefusedAt = now
	r.Error = e.Refusal.Message
	r.ErrorKind = e.Refusal.Kind
	if len(e.Cards) == 0 {
		r.Refusals++
	}
	for _, iccid := range e.Cards {
		if len(r.RefusedCards) < refusalsIfInDoubt && !slices.Contains(r.RefusedCards, iccid) {
			r.RefusedCards = append(r.RefusedCards, iccid)
			r.Refusals++
		}
	}
	switch {
	case !r.Ability.Optional():
		return false
	case r.AnsweredAt.IsZero() && e.decisive():
		return true
	case r.AnsweredAt.IsZero() && !e.mayBeTheCards():
		return r.Refusals >= refusalsIfUntried
	default:
		return r.Refusals >= refusalsIfInDoubt
	}
}

func (r *Record) forgetRefusals() {
	*r = Record{AccountID: r.AccountID, Ability: r.Ability, ProvedAt: r.ProvedAt, AnsweredAt: r.AnsweredAt}
}

// Records returns one for each ability that the account's carrier offers, whether it is on or off.
func Records(ctx context.Context, db bun.IDB, a *carrieraccount.Account) (records []Record, err error) {
	var stored []Record
	if err := db.NewSelect().Model(&stored).Where("account_id = ?", a.ID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the abilities of account %s: %w", a.Code, err)
	}
	for _, ability := range carrier.AllAbilities {
		record := Record{AccountID: a.ID, Ability: ability}
		if i := slices.IndexFunc(stored, func(r Record) bool { return r.Ability == ability }); i >= 0 {
			record = stored[i]
		}
		if a.FullProtocol().Offers(ability) {
			records = append(records, record)
		}
	}
	return records, nil
}
