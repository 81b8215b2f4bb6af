package fleet

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

// AllowancePeriod names an allowance period of a main package. It is zero for none.
type AllowancePeriod struct {
	UsageID     int64
	PeriodStart time.Time `bun:",nullzero"`
}

// Is reports whether both name the same period.
func (p AllowancePeriod) Is(other AllowancePeriod) bool {
	return p.UsageID == other.UsageID && p.PeriodStart.Equal(other.PeriodStart)
}

// Tally is what one member counts for, or all of a pool's together, so that no page need count them.
type Tally struct {
	// PerHour is the recent pace of those that run, in bytes.
	PerHour int64
	// Stopped is confirmed by the carrier. Capped have the card_limit hold, and Verified a real-name registration.
	Stopped, Capped, Verified int64
	// StoppedByHand have the manual hold.
	StoppedByHand int64
}

// Move changes a sum by as much as one of its parts has changed.
func (t *Tally) Move(was, now Tally) {
	t.PerHour += now.PerHour - was.PerHour
	t.Stopped += now.Stopped - was.Stopped
	t.Capped += now.Capped - was.Capped
	t.StoppedByHand += now.StoppedByHand - was.StoppedByHand
	t.Verified += now.Verified - was.Verified
}

// Member is a card's place in a pool. It is kept once the card has left, in case that comes back.
type Member struct {
	bun.BaseModel `bun:"table:pool_members,alias:member"`

	PoolID   int64 `bun:",pk"`
	CardID   int64 `bun:",pk"`
	JoinedAt time.Time
	LeftAt   time.Time `bun:",nullzero"`
	// PaidUsageID is set as it leaves: its share is paid for in the pool's package usages up to that one.
	PaidUsageID int64
	// UsedBytes is what the pool was charged for it in a period. That is the one in which it left, if it has.
	AllowancePeriod
	UsedBytes int64
	Tally
}

// MemberIDs returns the cards that are in a pool.
func MemberIDs(ctx context.Context, db bun.IDB, poolID int64) (ids []int64, err error) {
	if err := db.NewRaw("select card_id from pool_members where pool_id = ? and left_at is null", poolID).Scan(ctx, &ids); err != nil {
		return nil, fmt.Errorf("list the members of pool %d: %w", poolID, err)
	}
	return ids, nil
}

// UsedIn is what the pool was charged for the member in the pool's present period.
func (m *Member) UsedIn(present AllowancePeriod) int64 {
	if !m.Is(present) {
		return 0
	}
	return m.UsedBytes
}

// UsedInSQL is UsedIn for a row of pool_members.
func UsedInSQL(present AllowancePeriod) schema.QueryWithArgs {
	return bun.SafeQuery("(case when usage_id = ? and period_start = ? then used_bytes else 0 end)", present.UsageID, present.PeriodStart)
}

// HasPaidFor reports whether a card that has left a pool paid for its share of a package. One that was never in it has no place, and has not.
func (m *Member) HasPaidFor(usageID int64) bool { return m != nil && m.PaidUsageID >= usageID }

// Charge adds to its usage in the pool's present period, or below zero takes from it.
func (m *Member) Charge(present AllowancePeriod, bytes int64) {
	m.UsedBytes = max(0, m.UsedIn(present)+bytes)
	m.AllowancePeriod = present
}

// HeadStart is how long before the pool's other stops the member's comes due, so that the fastest users are stopped first.
// Among those of the same pace, it is those that have used the most.
func (m *Member) HeadStart() time.Duration {
	const kilobyte = 1024
	return min(time.Duration(m.PerHour/kilobyte+m.UsedBytes/volume.MB)*time.Microsecond, time.Minute)
}

// Allows returns what the pool's cap leaves a member of the present period, if there is a cap.
func (p *Pool) Allows(m *Member) (leftBytes int64, capped bool) {
	return max(0, p.CardLimitBytes-m.UsedIn(p.AllowancePeriod)), p.CardLimitBytes > 0 && p.UsageID != 0
}

// AllowsNothingSQL is true of a row of pool_members to which Allows leaves nothing of a cap.
func (p *Pool) AllowsNothingSQL() schema.QueryWithArgs {
	return bun.SafeQuery("((? >= nullif(?, 0)) is true)", UsedInSQL(p.AllowancePeriod), p.CardLimitBytes)
}

// PoolEntry is the ledger's entries of one package, day and layer, for all of a pool's members together.
type PoolEntry struct {
	bun.BaseModel `bun:"table:pool_entries,alias:entry"`

	PoolID      int64       `bun:",pk"`
	Day         time.Time   `bun:",pk"`
	UsageID     int64       `bun:",pk"`
	PeriodStart time.Time   `bun:",pk"`
	Layer       meter.Layer `bun:",pk"`
	Bytes       int64
}
