package backup

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"simdesk/app/platform/store"
)

// database is a connection, and what PostgreSQL's programs need to know to make their own.
type database struct {
	conn               *pgx.Conn
	conninfo, password string
	major              int
	// settings are the names of those that the server knows.
	settings []string
}

// withDatabase takes every address that the rest of the program does.
func withDatabase(ctx context.Context, url string, work func(database) error) error {
	config, err := store.ParseURL(url)
	if err != nil {
		return err
	}
	db := database{conninfo: conninfo(url, &config.ConnConfig.Config), password: config.ConnConfig.Password}
	if db.conn, err = pgx.ConnectConfig(ctx, config.ConnConfig); err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = db.conn.Close(context.WithoutCancel(ctx)) }() // It has only read.
	err = db.conn.QueryRow(ctx, "select current_setting('server_version_num')::int / 10000, array(select lower(name) from pg_settings)").
		Scan(&db.major, &db.settings)
	if err != nil {
		return fmt.Errorf("ask the server for its version: %w", err)
	}
	return work(db)
}

// ownSchema names the schema that holds SimDesk's tables.
func (db database) ownSchema(ctx context.Context) (schema string, err error) {
	err = db.conn.QueryRow(ctx, `select nspname from pg_class join pg_namespace n on n.oid = relnamespace
		where pg_class.oid = to_regclass('installation')`).Scan(&schema)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", errors.New("this database is not SimDesk's: check --data or DATABASE_URL")
	}
	if err != nil {
		return "", fmt.Errorf("look for SimDesk's tables: %w", err)
	}
	return schema, nil
}

// checkSelfContained refuses a schema whose copy could not be restored without another.
func (db database) checkSelfContained(ctx context.Context, schema string) error {
	var dependent, needed string
	// A trigger, a default or a view's rule has no schema, but is named after its table.
	err := db.conn.QueryRow(ctx, `select inside.identity, outside.identity from pg_depend,
			pg_identify_object(classid, objid, 0) inside, pg_identify_object(refclassid, refobjid, 0) outside
		where deptype = 'n' and outside.schema not in (quote_ident($1), 'pg_catalog')
			and coalesce(inside.schema = quote_ident($1), strpos(inside.identity, ' ' || quote_ident($1) || '.') > 0)
		limit 1`, schema).Scan(&dependent, &needed)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("look for what the schema %s depends on: %w", schema, err)
	}
	return fmt.Errorf("%w: %s depends on %s, which is outside the schema %s; move it to another schema, or drop it",
		ErrNotRestorable, dependent, needed, schema)
}

// checkEmpty refuses to restore where there are tables: in the backup's schema, or in the one that this connection uses.
func (db database) checkEmpty(ctx context.Context, schema string) error {
	var taken bool
	err := db.conn.QueryRow(ctx, "select exists (select from pg_tables where schemaname in ($1, current_schema()))", schema).Scan(&taken)
	if err != nil {
		return fmt.Errorf("look for tables: %w", err)
	}
	if taken {
		return ErrNotEmpty
	}
	return nil
}

// schemas lists the existing schemas, quoted as in a dump.
func (db database) schemas(ctx context.Context) (names []string, err error) {
	if err := db.conn.QueryRow(ctx, "select array(select quote_ident(nspname) from pg_namespace)").Scan(&names); err != nil {
		return nil, fmt.Errorf("list the schemas: %w", err)
	}
	return names, nil
}
