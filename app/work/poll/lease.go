package poll

import (
	"context"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// backlogAfter is the wait from which due calls are a backlog, and not the trickle that comes due between two looks.
const backlogAfter = time.Second

// leaseBatch leases a batch that starts with the first lane, if the limits allow one.
func (s *claimState) leaseBatch(ctx context.Context, tx store.BulkTx, lanes []callbudget.Lane) (*batch, error) {
	first := lanes[0]
	slots := s.slots(first.Kind)
	switch {
	case slots <= 0, s.enoughClaimed(first):
		return nil, nil
	case first.Kind.OfAccount():
		return s.leaseTurn(ctx, tx, first, slots)
	}
	b := &batch{account: s.account, gate: first.Gate}
	moreWait, err := s.choose(ctx, tx, b, lanes, slots)
	if err != nil || len(b.tasks) == 0 || moreWait && s.givesWay(lanes) {
		return nil, err
	}
	otherWaits := slices.ContainsFunc(lanes[1:], func(l callbudget.Lane) bool {
		leftOut := l.Kind != first.Kind || first.Class.Express() || b.change != ""
		return leftOut && (l.Class.Compare(schedule.Batch) < 0 || l.Kind.OfAccount() || s.now.Sub(l.Oldest) > backlogAfter)
	})
	b.leftBacklog = moreWait || otherWaits
	b.spending.Express = first.Class.Express() && !moreWait

	perCall := callbudget.CardsPerCall(s.account, first.Kind)
	calls := (len(b.tasks) + perCall - 1) / perCall
	switch {
	case b.change != "":
		calls = callsPerChange
		slots = 1
	case moreWait:
		slots = min(slots, s.slotsPerBatch(first.Kind))
	}
	b.lease = &callbudget.Lease{AccountID: s.account.ID, Kind: first.Kind, Class: first.Class, Slots: min(slots, calls), Calls: calls}
	s.shares.Spend(s.own, first.Class, calls)
	return b, b.lease.Take(ctx, tx.Tx, b.cardIDs(), &s.shares)
}

// choose gives the batch its tasks from the first lane, and fills it up from later ones of
// that kind, unless somebody is waiting for it. It reports whether more calls wait behind them.
func (s *claimState) choose(ctx context.Context, tx store.BulkTx, b *batch, lanes []callbudget.Lane, slots int) (moreWait bool, err error) {
	first := lanes[0]
	size := min(engine.BatchSize, int(s.account.CallsPerSecond)*callbudget.CardsPerCall(s.account, first.Kind))
	perChange := 0
	if first.Kind == schedule.Command {
		size = min(size, slots, s.slotsPerBatch(first.Kind)) // One wave, so that no stop goes out on an old decision.
		perChange = s.account.Protocol().ChangesPerCall
	}
	if err := s.fill(ctx, tx, b, first, max(size, perChange)+1); err != nil || len(b.tasks) == 0 {
		return false, err
	}
	if perChange > 0 && len(b.tasks) >= perChange {
		if behind, err := confirmationsBehind(ctx, tx.Tx, s.account, s.now); behind || err != nil {
			b.tasks = nil
			return false, err
		}
		return true, b.chooseChange(ctx, tx, size)
	}
	for _, lane := range lanes[1:] {
		if lane.Kind == first.Kind && len(b.tasks) <= size && !first.Class.Express() {
			if err := s.fill(ctx, tx, b, lane, size+1); err != nil {
				return false, err
			}
		}
	}
	moreWait = len(b.tasks) > size
	b.tasks = b.tasks[:min(size, len(b.tasks))]
	return moreWait, nil
}

// leaseTurn leases a turn of work on the whole account, unless one of its kind is under way.
func (s *claimState) leaseTurn(ctx context.Context, tx store.BulkTx, lane callbudget.Lane, slots int) (*batch, error) {
	if s.underWay(lane.Kind) {
		return nil, nil
	}
	calls := callbudget.TurnSize(s.account)
	b := &batch{account: s.account, gate: lane.Gate}
	b.lease = &callbudget.Lease{AccountID: s.account.ID, Kind: lane.Kind, Class: lane.Class, Slots: min(slots, calls), Calls: calls}
	s.shares.Spend(s.own, lane.Class, calls)
	return b, b.lease.Take(ctx, tx.Tx, []int64{}, &s.shares)
}

func (s *claimState) underWay(kind schedule.Kind) bool {
	return slices.ContainsFunc(s.leases, func(l *callbudget.Lease) bool { return l.AccountID == s.account.ID && l.Kind == kind })
}

// givesWay reports whether a batch from the backlog in the first of lanes must leave a short budget to work on the
// whole account that ranks before it. Such work has one turn at a time, so it would be outnumbered.
// Unless the sweep has fallen behind its share, one batch may go, to use the time in which a turn is stored.
func (s *claimState) givesWay(lanes []callbudget.Lane) bool {
	if !s.booked {
		return false
	}
	if s.underWay(schedule.DayEnd) && s.shares.DayEnd > float64(callbudget.TurnSize(s.account)) {
		return true
	}
	before := s.own[:len(s.own)-len(lanes)]
	outranked := slices.ContainsFunc(before, func(l callbudget.Lane) bool {
		return l.Kind.OfAccount() && l.Kind != schedule.CommandJobs && s.underWay(l.Kind)
	})
	return outranked && slices.ContainsFunc(s.leases, func(l *callbudget.Lease) bool {
		return l.AccountID == s.account.ID && !l.Kind.OfAccount() && l.Class.Compare(lanes[0].Class) <= 0
	})
}

// enoughClaimed reports whether the calls that are leased, and rank no worse than a lane, will keep the budget busy.
// On a short budget fewer are leased, which leaves slots for a resume and keeps the decisions behind stops fresh.
func (s *claimState) enoughClaimed(lane callbudget.Lane) bool {
	if lane.Kind == schedule.CommandJobs {
		return false // The commands that rank before it are not done until it has confirmed them.
	}
	calls := 0
	for _, lease := range s.leases {
		ahead := lease.Class == lane.Class || lease.Class.Compare(lane.Class) < 0 && lane.Class != schedule.OneCard
		if lease.AccountID == s.account.ID && !lease.Kind.OfAccount() && ahead {
			calls += lease.Calls
		}
	}
	seconds := Overlap
	if s.booked {
		seconds = Overlap / 2
	}
	return calls >= seconds*int(s.account.CallsPerSecond)
}

// fill adds a lane's longest-waiting calls to the batch, up to size cards.
func (s *claimState) fill(ctx context.Context, tx store.BulkTx, b *batch, lane callbudget.Lane, size int) error {
	var rivals []int64
	for _, lease := range s.leases {
		if lease.Excludes(lane.Kind) {
			rivals = append(rivals, lease.ID)
		}
	}
	byCard := b.byCard()
	var (
		due      schedule.Call
		keys     carrier.Card
		holderID int64
		version  store.Version
	)
	columns, targets := store.Columns(tx, &due)
	targets = append(targets, version.Targets()...)
	// A lease that has gone meanwhile has had its results committed, which this statement then sees.
	query := `select due.*, card.iccid, card.msisdn, card.holder_id
		from (select ` + columns + ", " + store.VersionColumns + ` from calls
			where account_id = $1 and kind = $2 and class = $3 and due_at <= $4
				and card_id not in (select unnest(card_ids) from call_leases where id = any($5))
			order by due_at limit $6) due
		join cards card on card.id = due.card_id
		order by due.due_at`
	args := []any{lane.AccountID, lane.Kind, lane.Class, s.now, rivals, size - len(b.tasks)}
	return store.Each(ctx, tx, query, args, append(targets, &keys.ICCID, &keys.MSISDN, &holderID), func() {
		t := byCard[due.CardID]
		if t == nil {
			t = &task{cardID: due.CardID, holderID: holderID, keys: keys, firstCallVersion: version}
			byCard[due.CardID] = t
			b.tasks = append(b.tasks, t)
		}
		t.calls = append(t.calls, new(due))
		due = schedule.Call{}
		keys = carrier.Card{}
	})
}
