package pollcontrol

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/shown"
)

// Shown is the policy as its form has it.
func (d PolicyDraft) Shown() shown.Values {
	return shown.Values{
		shown.Text("name", d.Name),
		shown.Text("carrier_account", d.AccountCode),
		shown.Word("state", "state.", d.State),
		shown.Duration("usage_minutes", time.Duration(d.UsageMinutes)*time.Minute),
		shown.Duration("status_minutes", time.Duration(d.StatusMinutes)*time.Minute),
		shown.Duration("real_name_minutes", time.Duration(d.RealNameMinutes)*time.Minute),
	}
}

// Shown is the rule's policy as its form has it.
func (r *Rule) Shown() shown.Values { return draftOf(r.Policy, r.Account).Shown() }

// PositionShown is a policy's place in the order, on which "up" and "down" depend.
func PositionShown(position int) shown.Values {
	return shown.Values{shown.Number("position", position)}
}

// SlotsField is the name of a kind's concurrency limit in forms and faults.
func SlotsField(kind schedule.Kind) string { return string(kind) + "_slots" }

// ConcurrencyShown reads the concurrency limits as their form has them.
func ConcurrencyShown(ctx context.Context, db bun.IDB) (values shown.Values, err error) {
	var limits []*callbudget.Limit
	if err := db.NewSelect().Model(&limits).Where("kind in (?)", bun.List(schedule.Kinds)).Order("kind").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the concurrency limits: %w", err)
	}
	for _, limit := range limits {
		values = append(values, shown.Number(SlotsField(limit.Kind), limit.Concurrency))
	}
	return values, nil
}
