package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
)

// Intervals are the times between a card's routine checks.
type Intervals struct{ Usage, Status, RealName time.Duration }

// DefaultIntervals apply to a card that no policy matches.
var DefaultIntervals = Intervals{Usage: time.Hour, Status: 24 * time.Hour, RealName: 24 * time.Hour}

// Of returns the interval of one kind of check.
func (i Intervals) Of(kind Kind) time.Duration {
	switch kind {
	case Status:
		return i.Status
	case RealName:
		return i.RealName
	default:
		return i.Usage
	}
}

// Policy sets the intervals of the cards that it matches. A zero account or a blank state matches all.
type Policy struct {
	bun.BaseModel `bun:"table:polling_policies,alias:policy"`

	ID              int64 `bun:",pk,autoincrement"`
	Position        int
	Name            string
	AccountID       int64      `bun:",nullzero"`
	State           hold.State `bun:",nullzero"`
	UsageSeconds    int64
	StatusSeconds   int64
	RealNameSeconds int64
}

// Intervals returns the policy's intervals.
func (p *Policy) Intervals() Intervals {
	return Intervals{
		Usage:    time.Duration(p.UsageSeconds) * time.Second,
		Status:   time.Duration(p.StatusSeconds) * time.Second,
		RealName: time.Duration(p.RealNameSeconds) * time.Second,
	}
}

// Policies are in the order in which they are tried.
type Policies []*Policy

// LoadPolicies reads every policy.
func LoadPolicies(ctx context.Context, db bun.IDB) (policies Policies, err error) {
	if err := db.NewSelect().Model(&policies).Order("position", "id").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the polling policies: %w", err)
	}
	return policies, nil
}

// Match returns the first policy that applies to a card, or nil.
func (policies Policies) Match(accountID int64, state hold.State) *Policy {
	for _, p := range policies {
		if (p.AccountID == 0 || p.AccountID == accountID) && (p.State == "" || p.State == state) {
			return p
		}
	}
	return nil
}

// For returns a card's intervals.
func (policies Policies) For(accountID int64, state hold.State) Intervals {
	if p := policies.Match(accountID, state); p != nil {
		return p.Intervals()
	}
	return DefaultIntervals
}
