package carrieraccount

import (
	"context"
	"fmt"
	"math"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/shown"
)

// Stops counts the automatic stops that have not been sent.
type Stops struct {
	Quota     int64
	NoPackage int64
	// Manual are cards that were stopped by hand, and then found running.
	Manual int64
}

// Total is how many cards enforcement would stop.
func (s Stops) Total() int64 { return s.Quota + s.NoPackage + s.Manual }

// WaitingStops counts an account's unsent automatic stops.
func WaitingStops(ctx context.Context, db bun.IDB, accountID int64) (stops Stops, err error) {
	err = db.NewRaw(`select count(*) filter (where class = ?0) as quota, count(*) filter (where class = ?1) as no_package,
			count(*) filter (where class = ?2) as manual
		from calls where account_id = ?3 and kind = ?4 and class in (?0, ?1, ?2)`,
		schedule.StopForQuota, schedule.StopForNoPackage, schedule.StopAgain, accountID, schedule.Command).Scan(ctx, &stops)
	if err != nil {
		return Stops{}, fmt.Errorf("count the waiting stops of account %d: %w", accountID, err)
	}
	return stops, nil
}

// Ceiling is how many stops an operator who saw these agrees to, on an account
// of so many cards. A large one's count creeps up while they read it.
func (s Stops) Ceiling(cards int64) int64 { return s.Total() + max(s.Total()/100, cards/10_000) }

// Shown is the count that an operator agrees to. It may have fallen since, or risen to the Ceiling of what they saw.
func (s Stops) Shown(cards int64) shown.Values {
	// A rise of a hundredth of what was seen is a 101st of what there is now.
	return shown.Values{shown.Number("waiting_stops", s.Total()).Allowing(math.MaxInt64, max(s.Total()/101, cards/10_000))}
}

func unretiredCards(ctx context.Context, db bun.IDB, accountID int64) (cards int64, err error) {
	err = db.NewRaw("select coalesce(sum(cards), 0) from card_counts where account_id = ? and state <> ?", accountID, hold.Retired).Scan(ctx, &cards)
	if err != nil {
		return 0, fmt.Errorf("count the cards of account %d: %w", accountID, err)
	}
	return cards, nil
}
