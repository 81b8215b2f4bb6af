package alert

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/shown"
)

// RuleShown reads a rule as its form has it, with the names of the channels that hear of it.
func RuleShown(ctx context.Context, db bun.IDB, kind Kind) (shown.Values, error) {
	r := Rule{Kind: kind}
	if err := db.NewSelect().Model(&r).WherePK().Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the rule for %s: %w", kind, err)
	}
	var channels []string
	err := db.NewRaw("select name from channels where id in (select channel_id from alert_routes where kind = ?)", kind).Scan(ctx, &channels)
	if err != nil {
		return nil, fmt.Errorf("name the channels that hear of %s: %w", kind, err)
	}
	threshold := shown.Number("threshold", r.Threshold)
	if kind.Metric().Unit == Seconds {
		threshold = shown.Duration("threshold", time.Duration(r.Threshold)*time.Second)
	}
	return shown.Values{
		shown.Flag("enabled", r.Enabled),
		threshold,
		shown.Duration("duration_minutes", r.Duration()),
		shown.Word("severity", "severity.", r.Severity),
		shown.Duration("quiet_minutes", r.Quiet()),
		shown.List("channels", "", channels),
	}, nil
}
