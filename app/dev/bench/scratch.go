// Package bench measures the product's real code on a generated fleet. Each
// benchmark checks its outcome before it gives a figure.
package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// WithScratch runs work on a new database on the same server as another, and then drops it.
func WithScratch(ctx context.Context, serverURL string, work func(url string) error) error {
	scratch, err := url.Parse(serverURL)
	if err != nil || scratch.Scheme == "" {
		return errors.New("a benchmark needs DATABASE_URL in the form postgres://…")
	}
	run := func(ctx context.Context, statement string) error {
		config, err := pgxpool.ParseConfig(serverURL)
		if err != nil {
			return errors.New("DATABASE_URL is not a valid PostgreSQL connection string")
		}
		conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, statement)
		return errors.Join(err, conn.Close(ctx))
	}
	name := "simdesk_bench_" + strings.ToLower(rand.Text())
	if err := run(ctx, "create database "+name+" template template0 encoding 'UTF8'"); err != nil {
		return err
	}
	// A dbname parameter would override the path, and point the benchmark at real data.
	query := scratch.Query()
	query.Del("dbname")
	query.Del("database")
	scratch.Path = "/" + name
	scratch.RawQuery = query.Encode()
	return errors.Join(work(scratch.String()), run(context.WithoutCancel(ctx), "drop database "+name+" with (force)"))
}
