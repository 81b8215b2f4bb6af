package alert

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// breach is a measurement past its threshold that has not lasted long enough to fire.
type breach struct {
	bun.BaseModel `bun:"table:alert_breaches"`

	Kind      Kind   `bun:",pk"`
	AccountID int64  `bun:",pk"`
	Topic     string `bun:",pk"`
	Since     time.Time
}

// Firing returns the causes of the open alerts of the Measured kinds.
func Firing(ctx context.Context, db bun.IDB) (causes []Cause, err error) {
	err = db.NewSelect().Table("alerts").Column("kind", "subject_id", "usage_id", "account_id", "topic").
		Where("resolved_at is null and kind in (?)", bun.List(Measured)).Scan(ctx, &causes)
	if err != nil {
		return nil, fmt.Errorf("load the open alerts: %w", err)
	}
	return causes, nil
}

// Track takes what was Firing, and every measurement that is past its threshold
// now. It fires those that have lasted their rule's duration, and resolves the alerts that are not among them.
func (rules Rules) Track(ctx context.Context, tx bun.Tx, now time.Time, firing []Cause, found []*Alert) error {
	var earlier []*breach
	if err := tx.NewDelete().Model((*breach)(nil)).Where("true").Returning("*").Scan(ctx, &earlier); err != nil {
		return fmt.Errorf("take the earlier breaches: %w", err)
	}
	since := make(map[Cause]time.Time, len(earlier))
	for _, b := range earlier {
		since[Cause{Kind: b.Kind, AccountID: b.AccountID, Topic: b.Topic}] = b.Since
	}

	var due []*Alert
	var pending []*breach
	ended := slices.Clone(firing)
	for _, a := range found {
		began, known := since[a.Cause]
		if !known {
			began = now
		}
		switch rule := rules[a.Kind]; {
		case !rule.Enabled:
		case slices.Contains(firing, a.Cause):
			ended = slices.DeleteFunc(ended, func(c Cause) bool { return c == a.Cause })
		case now.Sub(began) >= rule.Duration():
			due = append(due, a)
		default:
			pending = append(pending, &breach{Kind: a.Kind, AccountID: a.AccountID, Topic: a.Topic, Since: began})
		}
	}
	return store.InOrder(
		func() error { return store.InsertAll(ctx, tx, pending, "on conflict do nothing") },
		func() error { return Resolve(ctx, tx, now, ended...) },
		func() error { return rules.Fire(ctx, tx, now, due...) },
	)
}
