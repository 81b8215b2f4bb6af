package find

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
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
	return read(ctx, db, "count the work lists", func(tx bun.Tx) (counts map[WorkList]Count, err error) {
		counts = make(map[WorkList]Count)
		for _, name := range WorkLists {
			if counts[name], err = countOf(ctx, tx, CardFilter{List: name}, db.Clock.Now(), CountCap); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		return counts, nil
	})
}

// criterion spells each predicate exactly as its partial index does.
func (w WorkList) criterion(l *list, now time.Time) criterion {
	switch w {
	case PaidStopped:
		return l.inPartialIndex(sql("network_status = ? and supply in (?, ?) and holds = ?", hold.NetworkStopped, hold.Ample, hold.Low, noHolds))
	case OverLimit:
		return l.inPartialIndex(sql("holds & ?0 = ?0 and network_status <> ?1", noHolds.With(hold.Quota, true), hold.NetworkStopped))
	case CommandFailing:
		return l.inPartialIndex(sql("failing is not null"))
	case NearLimit:
		return l.inPartialIndex(sql("supply = ? and retired_at is null", hold.Low))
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
		keysByOwnTime: true,
		test:          exists(sql("holders where id = listed.holder_id and ?", ending)),
		quickCount: func(limit int64) fragment {
			return sql("select coalesce(sum(ending_cards), 0) from (select ending_cards from holders where ? and ending_cards > 0 order by ends_at limit ?) first", ending, limit)
		},
		keys: func(after store.Key, limit int64) fragment {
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

// usageCheckOf is what follows "from" to select the standing usage check of the card whose id is in a column.
func usageCheckOf(cardID string) fragment {
	return sql("calls where (card_id, kind, batch_id) = (?, ?, 0)", bun.Safe(cardID), schedule.Usage)
}

// staleAt lists the longest overdue first. Only a card's standing usage check has a stale_at.
func staleAt(now time.Time) criterion {
	return criterion{
		keysByOwnTime: true,
		test:          exists(sql("? and coalesce(stale_at <= ?, false)", usageCheckOf("listed.id"), now)),
		keys: func(after store.Key, limit int64) fragment {
			return sql(`select stale_at as at, card_id as id from calls
				where stale_at <= ? and (stale_at, card_id) > (?, ?) order by stale_at, card_id limit ?`, now, after.At, after.ID, limit)
		},
	}
}
