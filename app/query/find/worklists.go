package find

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// WorkList names cards that support should look at.
type WorkList string

// The work lists.
const (
	// PaidStopped cards have data left and no hold, yet the carrier has them stopped.
	PaidStopped WorkList = "paid_stopped"
	// OverLimit cards have used up their data and are not known to be stopped.
	OverLimit WorkList = "over_limit"
	// CommandFailing cards have a stop or resume that is being retried, or waits for a person.
	CommandFailing WorkList = "command_failing"
	// Ending7 and Ending30 cards have a package that ends within so many days, and none queued.
	Ending7  WorkList = "ending_7"
	Ending30 WorkList = "ending_30"
	// NearLimit cards have reached the warning level on every package with room.
	NearLimit WorkList = "near_limit"
	// Stale cards have gone unread for longer than their interval allows.
	Stale WorkList = "stale"
)

// WorkLists lists every work list, the most pressing first.
var WorkLists = []WorkList{PaidStopped, OverLimit, CommandFailing, Ending7, Ending30, NearLimit, Stale}

// CountWorkLists counts each work list, up to CountCap.
func CountWorkLists(ctx context.Context, db *store.DB) (map[WorkList]Count, error) {
	return read(ctx, db, func(tx bun.Tx) (counts map[WorkList]Count, err error) {
		counts = make(map[WorkList]Count)
		for _, name := range WorkLists {
			l := &list{table: "cards"}
			l.require(name.criterion(l, db.Clock.Now()))
			if counts[name], err = l.count(ctx, tx, CountCap); err != nil {
				return nil, err
			}
		}
		return counts, nil
	})
}

// criterion spells each predicate exactly as its partial index does.
func (w WorkList) criterion(l *list, now time.Time) criterion {
	switch w {
	case PaidStopped:
		return l.partial("network_status = 2 and supply in ('ample', 'low') and holds = 0")
	case OverLimit:
		return l.partial("holds & 1 = 1 and network_status <> 2")
	case CommandFailing:
		return l.partial("failing is not null")
	case NearLimit:
		return l.partial("supply = 'low' and retired_at is null")
	case Ending7:
		return endingBy(now.AddDate(0, 0, 7))
	case Ending30:
		return endingBy(now.AddDate(0, 0, 30))
	default:
		return staleAt(now)
	}
}

// endingBy lists the soonest first, with a device's cards together.
func endingBy(end time.Time) criterion {
	ending := sql("ends_at is not null and not queued and ends_at <= ?", end)
	return criterion{
		ownOrder: true,
		test:     found(sql("holders where id = listed.holder_id and ?", ending)),
		counted: func(limit int64) fragment {
			return sql("select coalesce(sum(ending_cards), 0) from (select ending_cards from holders where ? and ending_cards > 0 order by ends_at limit ?) first", ending, limit)
		},
		rows: func(after store.Key, limit int64) fragment {
			follows := sql("true")
			if after.ID != 0 {
				holder := sql("(select holder_id from cards where id = ?)", after.ID)
				follows = sql("(ends_at, holder.id) >= (?0, ?1) and (ends_at, holder.id, card.id) > (?0, ?1, ?2)", after.At, holder, after.ID)
			}
			return sql(`select ends_at as at, card.id from holders holder join cards card on card.holder_id = holder.id
				where ? and ? order by ends_at, holder.id, card.id limit ?`, ending, follows, limit)
		},
	}
}

// staleAt lists the longest overdue first. Only a card's standing usage check has a stale_at.
func staleAt(now time.Time) criterion {
	return criterion{
		ownOrder: true,
		test:     found(sql("calls where (card_id, kind, batch_id) = (listed.id, 'usage', 0) and coalesce(stale_at <= ?, false)", now)),
		rows: func(after store.Key, limit int64) fragment {
			return sql(`select stale_at as at, card_id as id from calls
				where stale_at <= ? and (stale_at, card_id) > (?, ?) order by stale_at, card_id limit ?`, now, after.At, after.ID, limit)
		},
	}
}
