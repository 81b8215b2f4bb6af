package find

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// WorkList names cards that support should look at.
type WorkList string

// The work lists. Those that an order would clear leave out cards that are stopped by hand or retired, which no order brings back.
const (
	// PaidStopped cards have data left and no hold, yet the carrier has them stopped.
	PaidStopped WorkList = "paid_stopped"
	// OverLimit cards have used up their data and should be stopped, and are not known to be.
	OverLimit WorkList = "over_limit"
	// Unpackaged cards run with no package, and are not exempt.
	Unpackaged WorkList = "unpackaged"
	// CommandFailing cards have a stop or resume that is being retried, or waits for a person.
	CommandFailing WorkList = "command_failing"
	// RenewalFailed cards use packages whose automatic renewal could not be ordered.
	RenewalFailed WorkList = "renewal_failed"
	// PaidInactive cards have data left and no hold, and wait for the carrier to activate them.
	PaidInactive WorkList = "paid_inactive"
	// AwaitingCancellation cards are retired, and the carrier has not cancelled them.
	AwaitingCancellation WorkList = "awaiting_cancellation"
	// Lapsed cards were left with no package, and none has been ordered since.
	Lapsed WorkList = "lapsed"
	// Ending7 and Ending30 cards have a package that ends within so many days, and none queued.
	Ending7  WorkList = "ending_7"
	Ending30 WorkList = "ending_30"
	// Silent30 cards have a package that waits for first use, and starts by itself within 30 days.
	Silent30 WorkList = "silent_30"
	// NearLimit cards have reached the warning level on every package with room, and would be stopped at the limit.
	NearLimit WorkList = "near_limit"
	// Stale cards have gone unread for longer than their interval allows.
	Stale WorkList = "stale"
)

// WorkLists lists every work list, the most pressing first.
var WorkLists = []WorkList{PaidStopped, PaidInactive, OverLimit, Unpackaged, CommandFailing, RenewalFailed, Lapsed, Ending7, Ending30, Silent30, NearLimit, Stale, AwaitingCancellation}

// AgentWorkLists are about packages. The others are about our own running.
var AgentWorkLists = []WorkList{RenewalFailed, Lapsed, Ending7, Ending30, Silent30, NearLimit}

// WorkListsFor lists those that a scope sees.
func WorkListsFor(scope customer.Scope) []WorkList {
	if scope.IsEveryone() {
		return WorkLists
	}
	return AgentWorkLists
}

// CountWorkLists counts each of those, up to CountCap.
func CountWorkLists(ctx context.Context, db *store.DB, scope customer.Scope) (map[WorkList]Count, error) {
	return read(ctx, db, "count the work lists", func(tx bun.Tx) (counts map[WorkList]Count, err error) {
		counts = make(map[WorkList]Count)
		for _, name := range WorkListsFor(scope) {
			if counts[name], err = countOf(ctx, tx, scope, CardFilter{List: name}, db.Clock.Now()); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		return counts, nil
	})
}

const commandFailing = "failing is not null"

// notStoppedByHand leaves out retired cards too.
var notStoppedByHand = sql("holds & ? = 0", noHolds.With(hold.Manual, true))

// criterion spells each predicate exactly as its partial index does.
func (w WorkList) criterion(l *list, now time.Time) criterion {
	switch w {
	case PaidStopped:
		return l.inPartialIndex(sql("network_status = ? and supply in (?, ?) and holds = ?", hold.NetworkStopped, hold.Ample, hold.Low, noHolds))
	case OverLimit:
		return l.inPartialIndex(sql("holds & ?0 = ?0 and state = ?1", noHolds.With(hold.Quota, true), hold.Stopping))
	case Unpackaged:
		return l.inPartialIndex(sql("supply = ? and network_status = ? and ? and exempt_until is null", hold.NoSupply, hold.NetworkRunning, notStoppedByHand))
	case CommandFailing:
		return l.inPartialIndex(sql(commandFailing))
	case NearLimit:
		return l.inIndexWithTwin(sql("supply = ? and holds = ? and network_status <> ? and exempt_until is null", hold.Low, noHolds, hold.NetworkStopped))
	case RenewalFailed:
		return l.ledByCustomer(l.cardsOfHoldersIn(l.inCustomersPart(failingToRenew)))
	case PaidInactive:
		return l.inPartialIndex(sql(hold.ActivationDueSQL))
	case AwaitingCancellation:
		return l.inPartialIndex(sql(hold.AwaitsCancellationSQL))
	case Stock:
		return l.inStock()
	case Differing:
		return l.differingFromDevice()
	case Lapsed:
		return l.lapsed()
	case Ending7:
		return l.endingBy(now.AddDate(0, 0, 7))
	case Ending30:
		return l.endingBy(now.AddDate(0, 0, 30))
	case Silent30:
		return silentUntil(now.AddDate(0, 0, 30))
	default:
		return staleAt(now)
	}
}

// lapsed lists the latest first, since they are the likeliest to be renewed.
func (l *list) lapsed() criterion {
	test := sql("lapsed_at is not null and ? and not ?", notStoppedByHand,
		exists(sql("holders where id = coalesce(listed.pool_id, listed.holder_id) and ends_at is null and queued")))
	return l.ledByCustomer(criterion{test: test, order: byLapse, keys: byLapse.keysIn("cards", "lapsed_at", "id", l.inCustomersPart(test))})
}

// usageCheckOf is what follows "from" to select the standing usage check of the card whose id is in a column.
func usageCheckOf(cardID string) fragment {
	return sql("calls where (card_id, kind, batch_id) = (?, ?, 0)", bun.Safe(cardID), schedule.Usage)
}

// staleChecks is the condition on calls. Only a card's standing usage check has a stale_at.
func staleChecks(now time.Time) fragment { return sql("stale_at <= ?", now) }

// staleAt lists the longest overdue first.
func staleAt(now time.Time) criterion {
	return criterion{
		test:  exists(sql("? and coalesce(?, false)", usageCheckOf("listed.id"), staleChecks(now))),
		order: byStaleness,
		keys:  byStaleness.keysIn("calls", "stale_at", "card_id", staleChecks(now)),
	}
}

// StaleByAccount selects each account_id with the number of its cards that Stale lists. It reads them all, and so is not for pages.
func StaleByAccount(now time.Time) schema.QueryWithArgs {
	return sql("select account_id, count(*) as cards from calls where ? group by 1", staleChecks(now))
}
