package baseline

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Work is one kind of item, in the SQL of each design.
type Work interface {
	// makeDue undoes an earlier run on the same cards, and leaves them due.
	makeDue(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) error
	// claimAll takes every due card, for doOne to do each.
	claimAll(ctx context.Context, db *pgxpool.Pool) ([]int64, error)
	doOne(ctx context.Context, db *pgxpool.Pool, cardID int64) error
	// doBatch claims and does up to 1,000, and returns how many.
	doBatch(ctx context.Context, db *pgxpool.Pool) (int, error)
	countDone(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) (int, error)
}

// HandOvers expire a package, start the next, and log both.
type HandOvers struct{}

func (HandOvers) makeDue(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) error {
	_, err := db.Exec(ctx, "update usages set status = 0, activated_at = null, expires_at = null where card_id = any($1) and priority = 2 and status <> 0", cardIDs)
	if err != nil {
		return err
	}
	_, err = db.Exec(ctx, "update usages set status = 1, expires_at = now() - interval '1s' where card_id = any($1) and priority = 1", cardIDs)
	return err
}

func (HandOvers) claimAll(ctx context.Context, db *pgxpool.Pool) ([]int64, error) {
	return selectIDs(ctx, db, `with expired as (update usages set status = 3 where status = 1 and expires_at <= now() returning card_id),
		logged as (insert into events (card_id, kind) select card_id, 'expired' from expired)
		select card_id from expired`)
}

func (HandOvers) doOne(ctx context.Context, db *pgxpool.Pool, cardID int64) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		var next int64
		err := tx.QueryRow(ctx, `select id from usages where card_id = $1 and status = 0
			and not exists (select from usages where card_id = $1 and status = 1) order by priority limit 1 for update`, cardID).Scan(&next)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "update usages set status = 1, activated_at = now(), expires_at = now() + '30d' where id = $1", next); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "insert into events (card_id, kind) values ($1, 'activated')", cardID)
		return err
	})
}

func (HandOvers) doBatch(ctx context.Context, db *pgxpool.Pool) (done int, err error) {
	err = pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		cardIDs, err := selectIDs(ctx, tx, `update usages set status = 3 where id = any(array(
			select id from usages where status = 1 and expires_at <= now() order by expires_at limit 1000 for update skip locked)) returning card_id`)
		if err != nil {
			return err
		}
		done = len(cardIDs)
		_, err = tx.Exec(ctx, `with started as (update usages set status = 1, activated_at = now(), expires_at = now() + '30d' where id = any(array(
				select (select id from usages where card_id = card and status = 0 order by priority limit 1) from unnest($1::bigint[]) card)))
			insert into events (card_id, kind) select card, kind from unnest($1::bigint[]) card, unnest(array['expired', 'activated']) kind`, cardIDs)
		return err
	})
	return done, err
}

func (HandOvers) countDone(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) (done int, err error) {
	err = db.QueryRow(ctx, "select count(*) from usages where card_id = any($1) and status = 1 and priority = 2", cardIDs).Scan(&done)
	return done, err
}

// Readings note the time on the card. One whose counter Rises also charges its package and its day, and checks the limit.
type Readings struct{ Rises func(cardID int64) bool }

func (Readings) makeDue(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) error {
	_, err := db.Exec(ctx, `with uncharged as (update usages set used_kb = 0 where card_id = any($1) and used_kb <> 0),
		unlisted as (delete from daily where day = current_date and card_id = any($1))
		update cards set month_kb = 0, polled_at = null, next_poll_at = now() - interval '1s' where id = any($1)`, cardIDs)
	return err
}

const claimCards = `update cards set next_poll_at = now() + '1d' where id = any(array(
	select id from cards where next_poll_at <= now() order by next_poll_at limit $1 for update skip locked)) returning id`

func (Readings) claimAll(ctx context.Context, db *pgxpool.Pool) ([]int64, error) {
	return selectIDs(ctx, db, claimCards, nil)
}

func (r Readings) doOne(ctx context.Context, db *pgxpool.Pool, cardID int64) error {
	statement := "update cards set polled_at = now() where id = $1"
	if r.Rises(cardID) {
		statement = `with card as (update cards set month_kb = month_kb + 512, polled_at = now() where id = $1),
			charged as (update usages set used_kb = used_kb + 512 where card_id = $1 and status = 1 returning used_kb >= limit_kb as over),
			listed as (insert into daily values ($1, current_date, 512) on conflict (day, card_id) do update set kb = daily.kb + 512)
			select count(*) from charged where over`
	}
	_, err := db.Exec(ctx, statement, cardID)
	return err
}

func (r Readings) doBatch(ctx context.Context, db *pgxpool.Pool) (int, error) {
	cardIDs, err := selectIDs(ctx, db, claimCards, 1000)
	if err != nil {
		return 0, err
	}
	risen := slices.DeleteFunc(slices.Clone(cardIDs), func(id int64) bool { return !r.Rises(id) })
	unchanged := slices.DeleteFunc(slices.Clone(cardIDs), r.Rises)
	_, err = db.Exec(ctx, `with unchanged as (update cards set polled_at = now() where id = any($2)),
		risen as (update cards set month_kb = month_kb + 512, polled_at = now() where id = any($1)),
		charged as (update usages set used_kb = used_kb + 512 where card_id = any($1) and status = 1 returning used_kb >= limit_kb as over),
		listed as (insert into daily select card, current_date, 512 from unnest($1::bigint[]) card on conflict (day, card_id) do update set kb = daily.kb + 512)
		select count(*) from charged where over`, risen, unchanged)
	return len(cardIDs), err
}

func (r Readings) countDone(ctx context.Context, db *pgxpool.Pool, cardIDs []int64) (done int, err error) {
	risen := slices.DeleteFunc(slices.Clone(cardIDs), func(id int64) bool { return !r.Rises(id) })
	err = db.QueryRow(ctx, `select count(*) from cards join usages on card_id = cards.id and status = 1
		where cards.id = any($1) and polled_at is not null and used_kb = case when cards.id in (select unnest($2::bigint[])) then 512 else 0 end`,
		cardIDs, risen).Scan(&done)
	return done, err
}
