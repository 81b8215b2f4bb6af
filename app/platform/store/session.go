package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// sessionSettings are made on each new connection, in one round trip.
const sessionSettings = `
	set bytea_output = hex;
	-- Compiling a batch's plan takes longer than running it.
	set jit = off;
	-- A count in the background must not take every processor from the pages.
	set max_parallel_workers_per_gather = 0;
	-- Batches look a thousand rows up by key, which the default cost would turn into a scan.
	set random_page_cost = 1.1;
	-- A frozen process must not keep its rows locked.
	set idle_in_transaction_session_timeout = '15s';
	-- The whole pages that PostgreSQL logs are most of what a batch writes. They are
	-- compressed where the server can, this user may, and nobody has chosen otherwise.
	select set_config(name, 'lz4', false) from pg_settings
	where name = 'wal_compression' and source = 'default' and 'lz4' = any(enumvals) and current_setting('is_superuser')::boolean`

func configureSession(ctx context.Context, conn *pgx.Conn) error {
	if err := conn.PgConn().Exec(ctx, sessionSettings).Close(); err != nil {
		return fmt.Errorf("configure a new connection: %w", err)
	}
	return nil
}
