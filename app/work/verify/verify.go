// Package verify checks that the database agrees with itself. It takes no lock
// and changes nothing that it checks, and reads each batch of holders in one snapshot, so work
// that goes on meanwhile raises no false alarm.
package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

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
	HolderID  int64
	// Subject is "card" and an ICCID, "device" or "pool" and a number, "customer" and a name, or "day" and a date.
	Subject string
	// Problem names the row, and says what is wrong with it.
	Problem string
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s: %s", f.Invariant, f.Subject, f.Problem) }

// Fleet checks every holder, every customer's ledger and every day's sales whole, tells of each finding as it is made, and returns how many holders there were.
func Fleet(ctx context.Context, db *store.DB, tell func(Finding)) (holders int, err error) {
	for span := (fleet.Span{Holders: batchSize}); span.Holders == batchSize; holders += span.Holders {
		var findings []Finding
		err := db.Snapshot(ctx, func(tx bun.Tx) (err error) {
			if span, err = fleet.NextSpan(ctx, tx, span.Last, batchSize); err != nil {
				return fmt.Errorf("find the next holders to check: %w", err)
			}
			findings, err = scope{holders: inSpan(span), sweptTo: db.Clock.Now().Add(-SweepAllowance)}.check(ctx, tx)
			return err
		})
		if err != nil {
			return holders, err
		}
		for _, finding := range findings {
			tell(finding)
		}
	}
	ofCustomers, err := checkLedgers(ctx, db, wholeLedger)
	if err != nil {
		return holders, err
	}
	ofSales, err := checkAllSales(ctx, db)
	for _, finding := range slices.Concat(ofCustomers, ofSales) {
		tell(finding)
	}
	return holders, err
}

// scope is what the checks look at.
type scope struct {
	// holders is from inSpan or inIDs.
	holders schema.QueryWithArgs
	// The sweep should have done whatever came due before sweptTo.
	sweptTo time.Time
	// ledgerFrom is zero for all of the ledger. With a day, balances are left to the caller.
	ledgerFrom time.Time
}

// inSpan is SQL that follows an id, as in "where id ?".
func inSpan(span fleet.Span) schema.QueryWithArgs {
	return bun.SafeQuery("between ? and ?", span.After+1, span.Last)
}

// inIDs is inSpan for a list. The subquery keeps the planner from weighing each id, or scanning a table for them.
func inIDs(ids []int64) schema.QueryWithArgs {
	return bun.SafeQuery("= any((select ?)::bigint[])", store.IDs(ids))
}

func (s scope) check(ctx context.Context, tx bun.Tx) (findings []Finding, err error) {
	for _, check := range slices.Concat(checks, poolChecks, customerChecks) {
		if check.query == addsUpLedger && !s.ledgerFrom.IsZero() {
			continue
		}
		var found []Finding
		err := tx.NewRaw(`
			select id as holder_id, problem, coalesce(
				(select 'card ' || iccid from cards where id = wrong.id),
				(select 'device ' || device_no from devices where id = wrong.id),
				(select 'pool ' || pool_no from pools where id = wrong.id), 'holder ' || id) as subject
			from (?) wrong (id, problem) order by id, problem`,
			bun.SafeQuery(check.query, s.holders, s.sweptTo, s.ledgerFrom)).Scan(ctx, &found)
		if err != nil {
			return nil, fmt.Errorf("check %s: %w", check.invariant, err)
		}
		for _, finding := range found {
			finding.Invariant = check.invariant
			findings = append(findings, finding)
		}
	}
	return findings, nil
}
