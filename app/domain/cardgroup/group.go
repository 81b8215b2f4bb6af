// Package cardgroup keeps the carrier's own groups of cards (群组): their members, what each has
// used of its allowance, and the rule by which a group's total leads to a card that has run away.
package cardgroup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
)

// Group is one of the carrier's groups on an account.
type Group struct {
	bun.BaseModel `bun:"table:card_groups,alias:card_group"`

	ID        int64 `bun:",pk,autoincrement"`
	AccountID int64
	// Code is the carrier's id for it.
	Code string
	Name string
	// ListedIn is the last Listing's Pass that had it.
	ListedIn int64
	Membership
	Watch
	// AllowanceBytes, as of AllowanceAt, is zero when the carrier names none.
	AllowanceBytes int64
	AllowanceAt    time.Time `bun:",nullzero"`
	// RunsOutAt is zero unless the allowance will be gone before the billing cycle ends.
	RunsOutAt  time.Time `bun:",nullzero"`
	TotalDueAt time.Time
	// TotalError is why the last total or allowance could not be read.
	TotalError string `bun:",nullzero"`
}

// totalColumns belong to the reading of totals, which runs beside that of members.
var totalColumns = []string{
	"read_at", "used_bytes", "cycle_start", "falls", "per_hour", "explained_bytes", "explained_at", "known_per_hour", "sum_again_at",
	"extra_per_hour",
	"unexplained_bytes", "search", "unread_ids", "allowance_bytes", "allowance_at", "runs_out_at", "total_due_at", "total_error",
}

// Entry is a line of the operation log about the group.
func (g *Group) Entry(event oplog.Type, now time.Time) *oplog.Entry {
	return &oplog.Entry{At: now, Type: event, Target: strings.TrimSpace(g.Code + " " + g.Name)}
}

// SaveTotal stores what the reading of totals and the search have changed. It reports false if the group is gone.
func (g *Group) SaveTotal(ctx context.Context, tx bun.Tx) (exists bool, err error) {
	var ids []int64
	if err := tx.NewUpdate().Model(g).Column(totalColumns...).WherePK().Returning("id").Scan(ctx, &ids); err != nil {
		return false, fmt.Errorf("store the total of group %s: %w", g.Code, err)
	}
	return len(ids) > 0, nil
}

// TotalsDue returns the groups whose totals have waited longest.
func TotalsDue(ctx context.Context, db bun.IDB, accountID int64, now time.Time, limit int) (groups []*Group, err error) {
	err = db.NewSelect().Model(&groups).Where("account_id = ? and total_due_at <= ?", accountID, now).
		Order("total_due_at").Limit(int64(limit)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the groups whose totals are due: %w", err)
	}
	return groups, nil
}

// NextTotalAt returns when the account's next total is due, or zero if it has no group.
func NextTotalAt(ctx context.Context, db bun.IDB, accountID int64) (time.Time, error) {
	var at bun.NullTime
	if err := db.NewRaw("select min(total_due_at) from card_groups where account_id = ?", accountID).Scan(ctx, &at); err != nil {
		return time.Time{}, fmt.Errorf("find the next total that is due: %w", err)
	}
	return at.Time, nil
}

// Searched returns the groups under search, in the order of Watch.Compare.
func Searched(ctx context.Context, db bun.IDB, accountID int64, limit int) (groups []*Group, err error) {
	err = db.NewSelect().Model(&groups).Where("account_id = ? and search is not null", accountID).
		OrderExpr("search = ? desc, unexplained_bytes desc, id", Summing).Limit(int64(limit)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the groups under search: %w", err)
	}
	return groups, nil
}

// LoadPlan is PlanFor on an account's groups as they are now.
func LoadPlan(ctx context.Context, db bun.IDB, a *carrieraccount.Account) (Plan, error) {
	var sizes []Sizes
	err := db.NewRaw("select cards, count(*) as groups from card_groups where account_id = ? group by cards", a.ID).Scan(ctx, &sizes)
	if err != nil {
		return Plan{}, fmt.Errorf("count the groups of account %s: %w", a.Code, err)
	}
	return PlanFor(sizes, a.Throughput(), max(1, a.Protocol().MembersPerCall)), nil
}
