package poll

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/locks"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// Overlap is how many batches divide an account's slots, so that one calls the carrier while
// another writes. A batch is one second's worth of its budget, so a better class never waits long.
const Overlap = 4

// claim leases the best of an account's due calls that the limits allow, or returns nil.
func (p *Poller) claim(ctx context.Context, accountID int64) (claimed *batch, err error) {
	if !p.claims.tryLock(accountID) {
		return nil, nil
	}
	defer p.claims.unlock(accountID)
	err = p.DB.BulkTx(ctx, func(tx store.BulkTx) error {
		// A lease lost in a crash dies with its worker's connection, so it need not wait for the disk.
		if _, err := tx.ExecContext(ctx, "set local synchronous_commit = off"); err != nil {
			return err
		}
		if err := store.Lock(ctx, tx.Tx, locks.CallClaims); err != nil {
			return err
		}
		s, err := loadClaimState(ctx, tx.Tx, accountID, p.DB.Clock.Now())
		if err != nil {
			return err
		}
		s.held = p.held.among(s.leases)
		for i := range s.own {
			claimed, err = s.leaseBatch(ctx, tx, s.own[i:])
			if claimed != nil || err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("claim the calls of account %d: %w", accountID, err)
	}
	if claimed == nil {
		return nil, nil
	}
	p.held.add(claimed.lease)
	return claimed, nil
}

// claimState is what is due and what is taken, while claims are locked.
type claimState struct {
	now      time.Time
	account  *carrieraccount.Account
	accounts int
	// lanes are all accounts' open lanes, and own are this account's, best first.
	lanes, own []callbudget.Lane
	// leases are every worker's, and held this one's.
	leases, held []*callbudget.Lease
	concurrency  map[schedule.Kind]int
	shares       callbudget.Shares
	// booked is set while the account's requests are waiting for its budget.
	booked bool
}

func loadClaimState(ctx context.Context, tx bun.Tx, accountID int64, now time.Time) (s *claimState, err error) {
	s = &claimState{now: now, concurrency: make(map[schedule.Kind]int)}
	// Leases are read before calls: one that is gone has had its results committed.
	if s.leases, err = callbudget.Leases(ctx, tx); err != nil {
		return nil, err
	}
	if s.lanes, err = callbudget.OpenLanes(ctx, tx, now); err != nil {
		return nil, err
	}
	s.own = slices.DeleteFunc(slices.Clone(s.lanes), func(l callbudget.Lane) bool { return l.AccountID != accountID })
	if len(s.own) == 0 {
		return s, nil
	}

	accounts, err := carrieraccount.All(ctx, tx)
	if err != nil {
		return nil, err
	}
	s.account = accounts.ByID(accountID)
	s.accounts = len(accounts)
	limits, err := callbudget.Limits(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, limit := range limits {
		s.concurrency[limit.Kind] = limit.Concurrency
	}
	err = tx.NewRaw("select shares, next_call_at > clock_timestamp() from call_budgets where account_id = ?", accountID).
		Scan(ctx, &s.shares, &s.booked)
	s.shares.Rank(s.own)
	return s, err
}

// leaseBatch leases a batch that starts with the first lane, and fills up from later ones of its kind.
func (s *claimState) leaseBatch(ctx context.Context, tx store.BulkTx, lanes []callbudget.Lane) (*batch, error) {
	first := lanes[0]
	slots := s.slots(first.Kind)
	if slots <= 0 {
		return nil, nil
	}
	if first.Kind.OfAccount() {
		return s.leaseTurn(ctx, tx, first, slots)
	}
	if s.claimedAhead(first.Class) >= Overlap*int(s.account.CallsPerSecond) {
		return nil, nil
	}
	perCall := callbudget.CardsPerCall(s.account, first.Kind)
	size := min(engine.BatchSize, int(s.account.CallsPerSecond)*perCall)
	if first.Kind == schedule.Command {
		size = min(size, slots) // One wave, so that no stop goes out on an old decision.
	}

	b := &batch{account: s.account, gate: first.Gate}
	for _, lane := range lanes {
		if lane.Kind != first.Kind || len(b.tasks) >= size {
			continue
		}
		if err := s.fill(ctx, tx, b, lane, size); err != nil {
			return nil, err
		}
		// A batch has the rank of its first lane, and a person's request waits for no others.
		if len(b.tasks) == 0 || first.Class == schedule.OneCard {
			break
		}
	}
	full := len(b.tasks) >= size
	if len(b.tasks) == 0 || full && s.givesWay(lanes) {
		return nil, nil
	}
	otherKindWaits := slices.ContainsFunc(lanes, func(l callbudget.Lane) bool {
		return l.Kind != first.Kind && (l.Class.Compare(schedule.Batch) < 0 || s.now.Sub(l.Oldest) > time.Second)
	})
	b.leftBacklog = full || otherKindWaits
	calls := (len(b.tasks) + perCall - 1) / perCall
	b.lease = &callbudget.Lease{AccountID: s.account.ID, Kind: first.Kind, Class: first.Class, Slots: min(slots, calls), Calls: calls}
	s.shares.Spend(s.own, first.Class, calls)
	return b, b.lease.Take(ctx, tx.Tx, b.cardIDs(), &s.shares)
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

// givesWay reports whether a full batch from the first of lanes must leave a short budget to work on the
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
	outranked := slices.ContainsFunc(before, func(l callbudget.Lane) bool { return l.Kind.OfAccount() && s.underWay(l.Kind) })
	return outranked && slices.ContainsFunc(s.leases, func(l *callbudget.Lease) bool {
		return l.AccountID == s.account.ID && !l.Kind.OfAccount() && l.Class.Compare(lanes[0].Class) <= 0
	})
}

// claimedAhead counts the account's leased calls on single cards that rank no worse than a class.
func (s *claimState) claimedAhead(class schedule.Class) (calls int) {
	for _, lease := range s.leases {
		if lease.AccountID == s.account.ID && !lease.Kind.OfAccount() && lease.Class.Compare(class) <= 0 {
			calls += lease.Calls
		}
	}
	return calls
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
	)
	columns, targets := store.Columns(tx, &due)
	// A lease that has gone meanwhile has had its results committed, which this statement then sees.
	query := `select due.*, card.iccid, card.msisdn, card.holder_id
		from (select ` + columns + ` from calls
			where account_id = $1 and kind = $2 and class = $3 and due_at <= $4
				and card_id not in (select unnest(card_ids) from call_leases where id = any($5))
			order by due_at limit $6) due
		join cards card on card.id = due.card_id
		order by due.due_at`
	args := []any{lane.AccountID, lane.Kind, lane.Class, s.now, rivals, size - len(b.tasks)}
	return store.Each(ctx, tx, query, args, append(targets, &keys.ICCID, &keys.MSISDN, &holderID), func() {
		t := byCard[due.CardID]
		if t == nil {
			t = &task{cardID: due.CardID, holderID: holderID, keys: keys}
			byCard[due.CardID] = t
			b.tasks = append(b.tasks, t)
		}
		t.calls = append(t.calls, new(due))
		due = schedule.Call{}
		keys = carrier.Card{}
	})
}
