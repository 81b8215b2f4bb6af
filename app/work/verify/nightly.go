package verify

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

const (
	// Interval is how often the job looks whether the night's pass is due, in real time.
	Interval = time.Minute
	// nightlyAt is the time of day of the pass, well after midnight's rollovers.
	nightlyAt = 4 * time.Hour
	// maxLogged keeps a fault that touches the whole fleet from flooding the log.
	maxLogged = 1000
)

type pass struct {
	bun.BaseModel `bun:"table:verify_pass"`

	OnlyRow   bool      `bun:",pk"`
	StartedAt time.Time `bun:",nullzero"`
	Running   bool
	CheckedTo int64
	Found     int64
	Example   string
	// StartedXID is the oldest transaction that was running at StartedAt.
	StartedXID int64 `bun:"started_xid,nullzero"`
	// ChangedSince and ChangedSinceXID are the start of the pass before. They are zero if changes cannot be told by it.
	ChangedSince    time.Time `bun:",nullzero"`
	ChangedSinceXID int64     `bun:"changed_since_xid,nullzero"`
	Nights          int64
}

func (p *pass) checksAllWhole() bool { return p.ChangedSinceXID == 0 }

// following returns the pass that starts after this one.
func (p *pass) following(now time.Time, xid int64) pass {
	next := pass{OnlyRow: true, StartedAt: now, StartedXID: xid, Nights: p.Nights + 1}
	// A backup may have been restored on another server, which counts its transactions by itself.
	if transactions := xid - p.StartedXID; p.StartedXID != 0 && transactions >= 0 && transactions < oldestXID {
		next.ChangedSince = p.StartedAt
		next.ChangedSinceXID = p.StartedXID
	}
	return next
}

// Step checks one batch of the nightly pass, and reports whether more remain.
// It checks the holders that have changed since the last pass, and a share of all holders whole.
// The pass ends by firing the verify_failed alert, or resolving it.
func Step(ctx context.Context, db *store.DB, log *slog.Logger) (more bool, err error) {
	var was pass
	var oldestDue bun.NullTime
	now := db.Clock.Now()
	if err := db.NewSelect().Model(&was).Scan(ctx); err != nil {
		return false, fmt.Errorf("load the progress of the self-check: %w", err)
	}
	next := was
	if !was.Running {
		if !was.StartedAt.Before(clock.Day(now.Add(-nightlyAt), 0).Add(nightlyAt)) {
			return false, nil
		}
		xid, err := oldestRunningXID(ctx, db)
		if err != nil {
			return false, err
		}
		next = was.following(now, xid)
	}
	// A sweep that is behind, as after downtime, has an alert of its own.
	if err := db.NewRaw("select min(due_at) from holders").Scan(ctx, &oldestDue); err != nil {
		return false, fmt.Errorf("find the holder that has been due the longest: %w", err)
	}
	batch, err := next.checkNext(ctx, db, clock.Earliest(now.Add(-SweepAllowance), oldestDue.Time))
	if err != nil {
		return false, err
	}
	findings := batch.findings
	if batch.isLast {
		ofCustomers, err := next.checkLedgersTonight(ctx, db)
		if err != nil {
			return false, err
		}
		ofSales, err := next.checkSalesTonight(ctx, db)
		if err != nil {
			return false, err
		}
		findings = slices.Concat(findings, ofCustomers, ofSales)
	}
	if next.Found == 0 && len(findings) > 0 {
		next.Example = findings[0].String()
	}
	logged := findings[:min(len(findings), max(0, maxLogged-int(next.Found)))]
	next.Running = !batch.isLast
	next.CheckedTo = batch.span.Last
	next.Found += int64(len(findings))

	saved, err := next.save(ctx, db, was, batch, now)
	if !saved || err != nil {
		return false, err
	}
	for _, f := range logged {
		log.Error("self-check found a wrong row", "invariant", f.Invariant, "subject", f.Subject, "problem", f.Problem)
	}
	log.Debug("self-check batch", "holders", batch.span.Holders, "whole", len(batch.wholeIDs), "changed", batch.changed)
	if !next.Running {
		log.Info("self-check finished", "wrong", next.Found)
	}
	return next.Running, nil
}

// save stores the pass with its latest batch, unless another worker has moved it on from where it was.
func (p *pass) save(ctx context.Context, db *store.DB, was pass, batch nightBatch, now time.Time) (saved bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		result, err := tx.NewUpdate().Model(p).
			Where("started_at is not distinct from ? and running = ? and checked_to = ?", bun.NullTime{Time: was.StartedAt}, was.Running, was.CheckedTo).
			Exec(ctx)
		if err != nil {
			return err
		}
		rows, err := result.RowsAffected()
		saved = rows == 1
		if err != nil || !saved {
			return err
		}
		if err := batch.remember(ctx, tx); err != nil {
			return err
		}
		switch cause := (alert.Cause{Kind: alert.VerifyFailed}); {
		case p.Running:
			return nil
		case p.Found == 0:
			return alert.Resolve(ctx, tx, now, cause)
		default:
			return alert.Fire(ctx, tx, now, &alert.Alert{Cause: cause, Value: p.Found, Detail: p.Example})
		}
	})
	if err != nil {
		return false, fmt.Errorf("save the progress of the self-check: %w", err)
	}
	return saved, nil
}
