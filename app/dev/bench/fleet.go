package bench

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/work/retention"
)

//go:embed fleet.sql
var fleetSQL string

const (
	// chunk is how many cards one transaction generates. It is a multiple of 40, so no device is split.
	chunk = 100_000
	// loaders is how many connections generate at once.
	loaders = 2
	// monthDays is the usual ledger. A short one has the month's usage on its last few days.
	monthDays       = 30
	shortLedgerDays = 5
)

// shape is what differs between the benchmarks' fleets. Its fields are arguments of fleet.sql.
type shape struct {
	// StoppedPercent of the cards are stopped at their limit: 1, unless it is set.
	StoppedPercent int64
	// AllQueued has a package wait behind every current one.
	AllQueued bool
	// LedgerDays is how far the ledger goes back: a month, unless it is set.
	LedgerDays int64
	// ChecksFrom is when the first standing check comes due: ten minutes after the next midnight, unless it is set.
	ChecksFrom time.Time
}

// fleetChunk is the arguments of fleet.sql.
type fleetChunk struct {
	shape
	First, Last, Fleet, Accounts int64
	Profiles                     []profile `bun:",type:jsonb"`
	Routine                      schedule.Class
	Now, ReadAt, Today           time.Time
	// LongAgo is when the packages that refill began.
	Month, MonthEnd, LongAgo time.Time
}

// generate fills the database in plain SQL, which leaves the rows as the engine would, far sooner.
func (r *Rig) generate(ctx context.Context, s shape) error {
	began := time.Now()
	r.startClock()
	s.StoppedPercent = cmp.Or(s.StoppedPercent, 1)
	if s.LedgerDays == 0 && r.ShortLedger {
		s.LedgerDays = shortLedgerDays
	}
	s.LedgerDays = cmp.Or(s.LedgerDays, monthDays)
	s.ChecksFrom = cmp.Or(s.ChecksFrom, r.midnight.Add(10*time.Minute))
	r.shape = s
	if err := r.openShop(ctx); err != nil {
		return fmt.Errorf("add the accounts and packages: %w", err)
	}
	indexes, foreignKeys, err := r.setAsideIndexes(ctx)
	if err != nil {
		return fmt.Errorf("set the indexes aside: %w", err)
	}
	if err := r.runAll(ctx, fmt.Sprintf("Generating %d cards", r.Fleet), loaders, r.chunks()); err != nil {
		return fmt.Errorf("generate the fleet: %w", err)
	}
	if err := r.runAll(ctx, "Indexing", loaders, indexes); err != nil {
		return fmt.Errorf("index the fleet: %w", err)
	}
	if err := r.runAll(ctx, "", 1, foreignKeys); err != nil {
		return fmt.Errorf("restore the foreign keys: %w", err)
	}
	if err := r.catchUpEvents(ctx); err != nil {
		return err
	}
	if err := r.tidy(ctx); err != nil {
		return fmt.Errorf("bring the fleet to rest: %w", err)
	}
	r.say("The fleet took %.0f s", time.Since(began).Seconds())
	return nil
}

func (r *Rig) chunks() (statements []string) {
	now := r.clock.Now().Truncate(time.Hour)
	args := fleetChunk{
		shape: r.shape, Fleet: r.Fleet, Accounts: accounts, Routine: schedule.Routine,
		Now: now, ReadAt: now.Add(-time.Hour), Today: clock.Day(now, 0),
		Month: clock.Month(now, 0), MonthEnd: r.monthEnd, LongAgo: clock.Month(now, -18),
	}
	for digits := range int64(100) {
		args.Profiles = append(args.Profiles, profileOf(digits, r.shape.StoppedPercent))
	}
	for args.First = 1; args.First <= r.Fleet; args.First += chunk {
		args.Last = min(args.First+chunk-1, r.Fleet)
		statements = append(statements, r.DB.NewRaw(fleetSQL, &args).String())
	}
	return statements
}

// setAsideIndexes drops what would slow the generating, and returns the statements that restore it. The ledger's come first, as they take longest.
func (r *Rig) setAsideIndexes(ctx context.Context) (indexes, foreignKeys []string, err error) {
	var aside []struct {
		Remove, Restore string
		IsForeignKey    bool
	}
	err = r.DB.NewRaw(`
		with big as (
			select * from unnest('{usage_entries,cards,orders,calls,package_usages,operations,alerts,holders,devices,tags,meters,past_periods,card_activity}'::regclass[])
				with ordinality big (id, place))
		select remove, restore, is_foreign_key from (
			select conrelid as id, contype = 'f' as is_foreign_key, format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
				format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
					|| case when contype = 'f' then ' not valid' else '' end as restore
			from pg_constraint
			where contype = 'f' or contype in ('p', 'u') and conindid not in (select conindid from pg_constraint where contype = 'f')
			union all
			select indrelid, false, format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
			from pg_index where indexrelid not in (select conindid from pg_constraint)) parts
		join big using (id) order by place`).Scan(ctx, &aside)
	if err != nil {
		return nil, nil, err
	}
	var remove []string
	for _, each := range aside {
		remove = append(remove, each.Remove)
		if each.IsForeignKey {
			foreignKeys = append(foreignKeys, each.Restore)
		} else {
			indexes = append(indexes, "set local maintenance_work_mem = '1GB'; "+each.Restore)
		}
	}
	return indexes, foreignKeys, r.runAll(ctx, "", 1, remove)
}

// runAll runs statements, each in a transaction, and shows progress under a title unless that is blank.
func (r *Rig) runAll(ctx context.Context, title string, width int, statements []string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(width)
	for i, statement := range statements {
		group.Go(func() error {
			return r.DB.Tx(ctx, func(tx bun.Tx) error {
				_, err := tx.Tx.ExecContext(ctx, "set local synchronous_commit = off; "+statement)
				return err
			})
		})
		tenths := 10 * i / len(statements)
		reachesNextTenth := r.Fleet > 10*chunk && tenths > 10*(i-1)/len(statements)
		if title != "" && (i == 0 || reachesNextTenth) {
			r.say("%s: %d%%", title, 10*tenths)
		}
	}
	return group.Wait()
}

// tidy leaves the database as one at rest: vacuumed, checkpointed, and with no hourly or nightly pass due before month-end.
func (r *Rig) tidy(ctx context.Context) error {
	r.say("Vacuuming")
	_, err := r.DB.ExecContext(ctx, `
		select setval(pg_get_serial_sequence('holders', 'id'), 2 * ?0), setval(pg_get_serial_sequence('package_usages', 'id'), 2 * ?0 + 1);
		update safety_pass set finished_from = ?1, requested = false;
		update verify_pass set started_at = ?1`, r.Fleet, r.monthEnd)
	if err != nil {
		return err
	}
	cleanUp := &retention.Run{StartedAt: r.monthEnd, FinishedAt: r.monthEnd, Kinds: make(map[retention.Kind]*retention.Tally)}
	for _, kind := range retention.Kinds {
		cleanUp.Kinds[kind] = &retention.Tally{Before: r.monthEnd}
	}
	if _, err := r.DB.NewInsert().Model(cleanUp).Exec(ctx); err != nil {
		return err
	}
	if err := r.parkAccountWork(ctx); err != nil {
		return err
	}
	var tables []string
	err = r.DB.NewRaw("select relid::regclass::text from pg_stat_user_tables order by pg_relation_size(relid) desc").Scan(ctx, &tables)
	if err != nil {
		return err
	}
	return r.rest(ctx, tables...)
}

// rest vacuums some tables, and takes a checkpoint.
func (r *Rig) rest(ctx context.Context, tables ...string) error {
	var group errgroup.Group
	group.SetLimit(loaders)
	for _, table := range tables {
		group.Go(func() error {
			_, err := r.DB.ExecContext(ctx, "vacuum analyze "+table)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("vacuum: %w", err)
	}
	if _, err := r.DB.ExecContext(ctx, "checkpoint"); err != nil {
		r.say("No checkpoint was taken: %v", err)
	}
	return nil
}
