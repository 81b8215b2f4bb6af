package bench

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/work/retention"
)

//go:embed fleet.sql
var fleetSQL string

const (
	actor oplog.Actor = "bench"
	// chunk is how many cards one transaction generates. It is a multiple of 40, so no device is split.
	chunk = 100_000
	// loaders is how many connections generate at once.
	loaders = 2
)

// shape describes a generated fleet. Every holder has a current package.
type shape struct {
	// One holder in endingEvery, up to the id lastEnding, has its package end at endsAt, and the rest on later days.
	endingEvery, lastEnding int64
	endsAt                  time.Time
	queuedEvery             int64
	// lived adds devices, history, and cards near and over their limits.
	lived bool
	// checksFrom is when the first standing check comes due.
	checksFrom time.Time
}

// generate fills the database in plain SQL, which leaves the rows as the engine
// would, far sooner. Indexes and foreign keys are set aside meanwhile.
func (r *Rig) generate(ctx context.Context, s shape) error {
	if err := r.openShop(ctx); err != nil {
		return err
	}
	var aside []struct{ Remove, Restore string }
	err := r.DB.NewRaw(`
		with big as (select unnest('{holders,devices,cards,tags,meters,calls,package_usages,orders,usage_entries,operations,alerts}'::regclass[]) as id)
		select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
			format('alter table %s add constraint %I %s not valid', conrelid::regclass, conname, pg_get_constraintdef(oid)) as restore
		from pg_constraint where contype = 'f' and conrelid in (table big)
		union all
		select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
		from pg_index where indrelid in (table big) and indexrelid not in (select conindid from pg_constraint)`).Scan(ctx, &aside)
	if err != nil {
		return err
	}
	var remove, load, restore []string
	for _, each := range aside {
		remove = append(remove, each.Remove)
		restore = append(restore, "set local maintenance_work_mem = '1GB'; "+each.Restore)
	}
	now := r.DB.Clock.Now()
	for first := int64(1); first <= r.Fleet; first += chunk {
		load = append(load, r.DB.NewRaw(fleetSQL,
			first, min(first+chunk-1, r.Fleet), r.Fleet, now, s.endingEvery, s.endsAt, s.queuedEvery, s.lived, s.checksFrom, schedule.Routine, s.lastEnding).String())
	}

	if err := r.runAll(ctx, "", 1, remove); err != nil {
		return err
	}
	if err := r.runAll(ctx, fmt.Sprintf("Generating %d cards", r.Fleet), loaders, load); err != nil {
		return err
	}
	if err := r.runAll(ctx, "Indexing", 1, restore); err != nil {
		return err
	}
	return r.tidy(ctx, s.endsAt)
}

func iccidOf(card int64) string { return fmt.Sprintf("898604%014d", card) }

// openShop adds the one account, with the defaults but for a budget that does not bind, and the one package.
func (r *Rig) openShop(ctx context.Context) error {
	draft := carrieraccount.Defaults(onelink.Adapter)
	draft.Code = "mobile"
	draft.Name = "Benchmark"
	draft.Credentials = sandbox.Credentials
	draft.BaseURL = "https://simulator.invalid"
	draft.CallsPerSecond = carrieraccount.MaxCallsPerSecond
	if _, err := r.Accounts.Add(ctx, actor, draft); err != nil {
		return err
	}
	if err := carrieraccount.Enforce(ctx, r.DB, actor, draft.Code, 0); err != nil {
		return err
	}
	_, err := catalog.Add(ctx, r.DB, actor, catalog.Draft{
		Code: "D60", Name: "1 GB for 60 days", Type: catalog.Main, Calendar: catalog.ByDay, Days: new(int64(60)), AllowanceMB: new(1024.0),
	})
	return err
}

// runAll runs statements, each in a transaction, and shows progress under a title unless that is blank.
func (r *Rig) runAll(ctx context.Context, title string, width int, statements []string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(width)
	for i, statement := range statements {
		group.Go(func() error {
			return r.DB.Tx(ctx, func(tx bun.Tx) error {
				_, err := tx.Tx.ExecContext(ctx, statement)
				return err
			})
		})
		if tenths := 10 * i / len(statements); title != "" && (i == 0 || len(statements) > 10 && r.Fleet > 2*chunk && tenths > 10*(i-1)/len(statements)) {
			r.say("%s: %d%%", title, 10*tenths)
		}
	}
	return group.Wait()
}

// tidy leaves the database as one at rest: vacuumed, checkpointed, and with the hourly and nightly passes just done.
func (r *Rig) tidy(ctx context.Context, passedAt time.Time) error {
	r.say("Vacuuming")
	_, err := r.DB.ExecContext(ctx, `
		select setval(pg_get_serial_sequence('holders', 'id'), 2 * ?0), setval(pg_get_serial_sequence('package_usages', 'id'), 2 * ?0 + 1);
		update safety_pass set finished_from = ?1, requested = false;
		update verify_pass set started_at = ?1`, r.Fleet, passedAt)
	if err != nil {
		return err
	}
	cleanUp := &retention.Run{StartedAt: passedAt, FinishedAt: passedAt, Kinds: make(map[retention.Kind]*retention.Tally)}
	for _, kind := range retention.Kinds {
		cleanUp.Kinds[kind] = &retention.Tally{Before: passedAt}
	}
	_, err = r.DB.NewInsert().Model(cleanUp).Exec(ctx)
	if err != nil {
		return err
	}
	return r.rest(ctx, "")
}

// rest vacuums a table, or all of them, and takes a checkpoint.
func (r *Rig) rest(ctx context.Context, table string) error {
	if _, err := r.DB.ExecContext(ctx, "vacuum analyze "+table); err != nil {
		return err
	}
	if _, err := r.DB.ExecContext(ctx, "checkpoint"); err != nil {
		r.say("No checkpoint was taken: %v", err)
	}
	return nil
}
