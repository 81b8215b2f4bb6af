package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"

	"github.com/jackc/pgx/v5"

	"simdesk/app/postgres"
)

// database is what PostgreSQL's programs need to know of one.
type database struct {
	// url has no password, since every user of the host can read a command line.
	url, password  string
	major          int
	empty, simdesk bool
}

func inspect(ctx context.Context, given string) (db database, err error) {
	address, urlErr := url.Parse(given)
	config, err := pgx.ParseConfig(given)
	if urlErr != nil || err != nil || address.Scheme == "" {
		return db, errors.New("DATABASE_URL must have the form postgres://user:password@host/database")
	}
	// What pgx passes on to the server is no parameter of libpq's, but for "options".
	query := address.Query()
	for name := range config.RuntimeParams {
		if name != "options" {
			query.Del(name)
			delete(config.RuntimeParams, name)
		}
	}
	query.Del("password")
	address.User, address.RawQuery = url.User(config.User), query.Encode()
	db.url, db.password = address.String(), config.Password

	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return db, err
	}
	err = conn.QueryRow(ctx, `select current_setting('server_version_num')::int / 10000,
		not exists (select from pg_tables where schemaname not in ('pg_catalog', 'information_schema')),
		to_regclass('installation') is not null`).Scan(&db.major, &db.empty, &db.simdesk)
	return db, errors.Join(err, conn.Close(ctx))
}

// run runs one of PostgreSQL's programs, in the version that suits the server.
func (db database) run(ctx context.Context, in io.Reader, out io.Writer, program string, args ...string) error {
	path, err := postgres.Client(ctx, program, db.major)
	if err != nil {
		return err
	}
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = append(os.Environ(), "PGPASSWORD="+db.password)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &complaint
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}
