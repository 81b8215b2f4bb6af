// Package settings holds the installation's adjustable rules. They are read
// with each batch of work, so a change needs no restart.
package settings

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Settings is the one row of adjustable rules.
type Settings struct {
	bun.BaseModel `bun:"table:settings"`

	OnlyRow bool `bun:",pk"`
	// WarningPercent of its limit puts a package at the warning level.
	WarningPercent int64
	// SafetySeconds is the time from one check of every package to the next.
	SafetySeconds int64
	// The brake holds quota stops when BrakeTrips of the last BrakeWindow readings that rose each set a hold.
	BrakeWindow int64
	BrakeTrips  int64
	// It holds no_package stops when both this share and this number of an account's cards lapse in a day.
	BrakeLapsePercent int64
	BrakeLapseCards   int64
}

// SafetyInterval is SafetySeconds as a duration.
func (s Settings) SafetyInterval() time.Duration { return time.Duration(s.SafetySeconds) * time.Second }

// Shown is the settings as their form has them.
func (s Settings) Shown() shown.Values {
	return shown.Values{
		shown.Number("warning_percent", s.WarningPercent),
		shown.Duration("safety_seconds", s.SafetyInterval()),
		shown.Number("brake_window", s.BrakeWindow),
		shown.Number("brake_trips", s.BrakeTrips),
		shown.Number("brake_lapse_percent", s.BrakeLapsePercent),
		shown.Number("brake_lapse_cards", s.BrakeLapseCards),
	}
}

// Load reads the settings.
func Load(ctx context.Context, db bun.IDB) (s Settings, err error) {
	if err := db.NewSelect().Model(&s).Scan(ctx); err != nil {
		return Settings{}, fmt.Errorf("load the settings: %w", err)
	}
	return s, nil
}

// Save stores the settings, and has every package checked against them.
func Save(ctx context.Context, db *store.DB, actor oplog.Actor, s Settings) error {
	if err := cmp.Or(
		fault.Between("warning_percent", s.WarningPercent, 1, 99),
		fault.Between("safety_seconds", s.SafetySeconds, 60, 7*24*3600),
		fault.Between("brake_window", s.BrakeWindow, 1, 10_000),
		fault.Between("brake_trips", s.BrakeTrips, 1, s.BrakeWindow),
		fault.Between("brake_lapse_percent", s.BrakeLapsePercent, 1, 100),
		fault.Between("brake_lapse_cards", s.BrakeLapseCards, 1, 100_000_000),
	); err != nil {
		return err
	}
	s.OnlyRow = true
	return db.Tx(ctx, func(tx bun.Tx) error {
		var stored Settings
		if err := tx.NewSelect().Model(&stored).For("update").Scan(ctx); err != nil {
			return fmt.Errorf("lock the settings: %w", err)
		}
		if err := shown.Check(ctx, stored.Shown()); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(&s).WherePK().Exec(ctx); err != nil {
			return fmt.Errorf("save the settings: %w", err)
		}
		if err := RequestSafetyPass(ctx, tx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.SettingsEdited, Actor: actor, Changes: shown.Diff(stored.Shown(), s.Shown())})
	})
}

// RequestSafetyPass has every holder checked again, after a change to the rules that it is held to.
func RequestSafetyPass(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.ExecContext(ctx, "update safety_pass set requested = true"); err != nil {
		return fmt.Errorf("ask for a check of every package: %w", err)
	}
	return nil
}
