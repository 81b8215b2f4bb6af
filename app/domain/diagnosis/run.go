package diagnosis

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// TimeLimit is the longest that a run takes.
const TimeLimit = 15 * time.Second

// Run is one diagnosis of a card.
type Run struct {
	bun.BaseModel `bun:"table:diagnoses,alias:run"`

	ID         int64 `bun:",pk,autoincrement"`
	CardID     int64
	CustomerID int64 `bun:",nullzero"`
	Actor      oplog.Actor
	StartedAt  time.Time
	FinishedAt time.Time `bun:",nullzero"`
	// Arrived are the results so far, as they came.
	Arrived []Check `bun:"checks,type:jsonb,nullzero"`
	// UnderWay is false of a run that has finished, or died with its process.
	UnderWay bool `bun:",scanonly"`
}

const underWay = "finished_at is null and expires_at > clock_timestamp()"

// Checks returns every check, in order, whether or not its result has come.
func (r *Run) Checks() []Check {
	missing := Interrupted
	if r.UnderWay {
		missing = Awaited
	}
	checks := make([]Check, len(Names))
	for i, name := range Names {
		checks[i] = Check{Name: name, At: r.StartedAt, Finding: missing}
		if at := slices.IndexFunc(r.Arrived, func(c Check) bool { return c.Name == name }); at >= 0 {
			checks[i] = r.Arrived[at]
		}
	}
	return checks
}

// FirstFailure returns the check to cure first. There is none while an earlier one is awaited.
func (r *Run) FirstFailure() (check Check, found bool) {
	for _, check := range r.Checks() {
		if check.Finding == Awaited {
			break
		}
		if check.Result() == Fail {
			return check, true
		}
	}
	return Check{}, false
}

// Incomplete reports whether any check has yet to come, or never did.
func (r *Run) Incomplete() bool { return len(r.Arrived) < len(Names) }

// Begin stores a new run.
func (r *Run) Begin(ctx context.Context, tx bun.Tx) error {
	r.UnderWay = true
	_, err := tx.NewInsert().Model(r).Value("expires_at", "clock_timestamp() + make_interval(secs => ?)", TimeLimit.Seconds()).Returning("id").Exec(ctx)
	if err != nil {
		return fmt.Errorf("begin a diagnosis of card %d: %w", r.CardID, err)
	}
	return nil
}

// Add stores a result of a run. Several may be added at once.
func Add(ctx context.Context, db bun.IDB, runID int64, check Check) error {
	if _, err := db.ExecContext(ctx, "update diagnoses set checks = checks || jsonb_build_array(?::jsonb) where id = ?", &check, runID); err != nil {
		return fmt.Errorf("store the %s check of diagnosis %d: %w", check.Name, runID, err)
	}
	return nil
}

// Finish ends a run, and puts it in its card's history, unless that has been done.
func (r *Run) Finish(ctx context.Context, tx bun.Tx, now time.Time) error {
	r.FinishedAt = now
	r.UnderWay = false
	err := tx.NewUpdate().Model(r).Column("finished_at").WherePK().Where("finished_at is null").Returning("checks").Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("finish diagnosis %d: %w", r.ID, err)
	}
	return oplog.Write(ctx, tx, &oplog.Entry{
		At: now, Type: oplog.Diagnosed, SubjectID: r.CardID, CustomerID: r.CustomerID, Actor: r.Actor,
		Target: strconv.FormatInt(r.ID, 10), Reason: string(r.upshot()),
	})
}

// upshot is the finding of the first failure. Without one it is Interrupted for a run that lacks a check, and otherwise blank.
func (r *Run) upshot() Finding {
	first, found := r.FirstFailure()
	if !found && r.Incomplete() {
		return Interrupted
	}
	return first.Finding
}

// FinishInterrupted puts the runs that died with their process in their cards' histories.
func FinishInterrupted(ctx context.Context, db *store.DB) error {
	var runs []*Run
	if err := db.NewSelect().Model(&runs).Where("finished_at is null and expires_at <= clock_timestamp()").Order("id").Scan(ctx); err != nil {
		return fmt.Errorf("look for interrupted diagnoses: %w", err)
	}
	for _, run := range runs {
		if err := db.Tx(ctx, func(tx bun.Tx) error { return run.Finish(ctx, tx, db.Clock.Now()) }); err != nil {
			return err
		}
	}
	return nil
}

// visibleTo is the condition on runs from the time in which the card was the scope's, or a customer's that has merged into it.
func visibleTo(scope customer.Scope) schema.QueryWithArgs {
	return scope.Covers("(select coalesce(merged_into, id) from customers where id = customer_id)")
}

// Find reads one of a card's runs, with as much as the scope may see of it.
func Find(ctx context.Context, db bun.IDB, scope customer.Scope, cardID, id int64) (*Run, error) {
	r := new(Run)
	err := db.NewSelect().Model(r).ColumnExpr("?TableColumns, "+underWay+" as under_way").
		Where("id = ? and card_id = ? and ?", id, cardID, visibleTo(scope)).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.diagnosis_unknown")
	}
	if err != nil {
		return nil, fmt.Errorf("load diagnosis %d: %w", id, err)
	}
	if !scope.IsEveryone() {
		for i, check := range r.Arrived {
			r.Arrived[i] = check.forCustomer()
		}
	}
	return r, nil
}

// UnderWayOn returns the id of a card's run that is under way, or zero.
func UnderWayOn(ctx context.Context, db bun.IDB, scope customer.Scope, cardID int64) (id int64, err error) {
	err = db.NewRaw("select coalesce(max(id), 0) from diagnoses where card_id = ? and ? and "+underWay, cardID, visibleTo(scope)).Scan(ctx, &id)
	if err != nil {
		return 0, fmt.Errorf("look for a diagnosis of card %d that is under way: %w", cardID, err)
	}
	return id, nil
}

// LoadTraffic reads what has been seen of a card's use. Corrections and opening balances are no traffic.
func LoadTraffic(ctx context.Context, db bun.IDB, cardID int64) (t Traffic, err error) {
	err = db.NewRaw(`select counter_bytes, read_at,
			(select max(day) from usage_entries where card_id = ?0 and layer >= 0 and bytes > 0) as last_day
		from meters where card_id = ?0`, cardID).Scan(ctx, &t)
	if err != nil {
		return Traffic{}, fmt.Errorf("load the last traffic of card %d: %w", cardID, err)
	}
	return t, nil
}
