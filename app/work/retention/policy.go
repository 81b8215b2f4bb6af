// Package retention removes old records (数据清理), in small batches beside live
// work. It changes no balance, and never touches orders, packages or the operation log.
package retention

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Kind is a kind of record that is kept for a time of its own.
type Kind string

// The kinds.
const (
	Statistics Kind = "statistics"
	Results    Kind = "results"
	Alerts     Kind = "alerts"
	Jobs       Kind = "jobs"
	Usage      Kind = "usage"
	Cycles     Kind = "cycles"
)

// Kinds lists every kind.
var Kinds = []Kind{Statistics, Results, Alerts, Jobs, Usage, Cycles}

// MaxDays is the longest that anything can be kept.
const MaxDays = 3660

// MinDays is the shortest that a kind can be kept.
func (k Kind) MinDays() int64 {
	switch k {
	case Usage:
		return 90 // A customer may dispute the last billing cycles day by day.
	case Cycles:
		return 180 // A carrier's bill may be checked months later.
	case Statistics:
		return 2 // The dashboard looks back a whole day.
	default:
		return 1
	}
}

// Field is the name of the kind's setting in forms and faults.
func (k Kind) Field() string { return string(k) + "_days" }

// Policy says how long each kind is kept, and when the nightly run starts.
type Policy struct {
	bun.BaseModel `bun:"table:retention"`

	OnlyRow        bool `bun:",pk"`
	StatisticsDays int64
	ResultsDays    int64
	AlertsDays     int64
	JobsDays       int64
	UsageDays      int64
	CyclesDays     int64
	Nightly        bool
	Hour           int64
}

// Days points at a kind's setting.
func (p *Policy) Days(k Kind) *int64 {
	return map[Kind]*int64{
		Statistics: &p.StatisticsDays, Results: &p.ResultsDays, Alerts: &p.AlertsDays, Jobs: &p.JobsDays,
		Usage: &p.UsageDays, Cycles: &p.CyclesDays,
	}[k]
}

// cutOff is the instant before which a kind's records go.
func (p *Policy) cutOff(k Kind, now time.Time) time.Time {
	days := -int(*p.Days(k))
	switch k {
	case Usage, Cycles:
		return clock.Month(clock.Day(now, days), 0) // Whole months, as they are folded and reported.
	case Jobs:
		return clock.Day(time.Now().In(now.Location()), days) // River keeps real time.
	default:
		return clock.Day(now, days)
	}
}

// Check refuses a setting that is out of range.
func (p *Policy) Check() error {
	for _, k := range Kinds {
		if err := fault.Between(k.Field(), *p.Days(k), k.MinDays(), MaxDays); err != nil {
			return err
		}
	}
	return fault.Between("hour", p.Hour, 0, 23)
}

// Load reads the policy.
func Load(ctx context.Context, db bun.IDB) (*Policy, error) {
	p := new(Policy)
	if err := db.NewSelect().Model(p).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the retention policy: %w", err)
	}
	return p, nil
}

func lock(ctx context.Context, tx bun.Tx) (*Policy, error) {
	p := new(Policy)
	if err := tx.NewSelect().Model(p).For("update").Scan(ctx); err != nil {
		return nil, fmt.Errorf("lock the retention policy: %w", err)
	}
	return p, nil
}

// Save stores the policy. A run under way keeps to whichever keeps more: its own cut-offs, or the new ones.
func Save(ctx context.Context, db *store.DB, actor oplog.Actor, p *Policy) error {
	if err := p.Check(); err != nil {
		return err
	}
	err := db.Tx(ctx, func(tx bun.Tx) error {
		stored, err := lock(ctx, tx)
		if err != nil {
			return err
		}
		if err := shown.Check(ctx, stored.Shown()); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(p).Where("only_row").Exec(ctx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.RetentionEdited, Actor: actor, Changes: shown.Diff(stored.Shown(), p.Shown())})
	})
	if err != nil {
		return fmt.Errorf("save the retention policy: %w", err)
	}
	return nil
}
