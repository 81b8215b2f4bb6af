// Package verify checks that the database agrees with itself. It takes no lock
// and changes nothing, and reads each batch of holders in one snapshot, so work
// that goes on meanwhile raises no false alarm.
package verify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

const (
	batchSize = 1000
	// SweepAllowance is how late the sweep may be before what it owes counts as wrong.
	SweepAllowance = time.Minute
)

// Finding is one wrong row.
type Finding struct {
	Invariant Invariant `bun:"-"`
	// Subject is "card" and an ICCID, or "device" and a number.
	Subject string
	// Problem names the row, and says what is wrong with it.
	Problem string
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s: %s", f.Invariant, f.Subject, f.Problem) }

// Fleet checks every holder, tells of each finding as it is made, and returns how many holders there were.
func Fleet(ctx context.Context, db *store.DB, tell func(Finding)) (holders int, err error) {
	for after := int64(0); ; {
		span, findings, err := checkBatch(ctx, db, after, db.Clock.Now().Add(-SweepAllowance))
		for _, finding := range findings {
			tell(finding)
		}
		holders += span.Holders
		after = span.Last
		if err != nil || span.Holders < batchSize {
			return holders, err
		}
	}
}

// checkBatch checks the holders that follow an id. The sweep should have done
// whatever came due before sweptTo.
func checkBatch(ctx context.Context, db *store.DB, after int64, sweptTo time.Time) (span fleet.Span, findings []Finding, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		if span, err = fleet.NextSpan(ctx, tx, after, batchSize); err != nil {
			return err
		}
		for _, check := range checks {
			var found []Finding
			err := tx.NewRaw(`
				select problem, coalesce(
					(select 'card ' || iccid from cards where id = wrong.id),
					(select 'device ' || device_no from devices where id = wrong.id), 'holder ' || id) as subject
				from (?) wrong (id, problem) order by id, problem`,
				bun.SafeQuery(check.query, span.After, span.Last, sweptTo)).Scan(ctx, &found)
			if err != nil {
				return fmt.Errorf("check %s: %w", check.invariant, err)
			}
			for _, finding := range found {
				finding.Invariant = check.invariant
				findings = append(findings, finding)
			}
		}
		return nil
	})
	return span, findings, err
}
