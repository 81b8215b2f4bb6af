// Package storetest gives each test a database of its own on real PostgreSQL.
package storetest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/migrations"
)

// Open returns a new migrated database, which is dropped when the test ends.
func Open(t testing.TB, clk clock.Clock) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), MigratedURL(t), clk)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// MigratedURL is Open for a test that makes its own connections.
func MigratedURL(t testing.TB) string {
	t.Helper()
	template, err := migratedTemplate()
	require.NoError(t, err)
	return clone(t, template)
}

// URL returns a new empty database, which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return clone(t, "template0")
}

func clone(t testing.TB, template string) string {
	t.Helper()
	srv, err := testServer()
	require.NoError(t, err)
	name := "test_" + strings.ToLower(rand.Text())
	require.NoError(t, srv.exec("create database %s template %s", name, template))
	t.Cleanup(func() { require.NoError(t, srv.exec("drop database %s with (force)", name)) })
	return srv.urlOf(name)
}

// migratedTemplate names a database with today's schema, and builds it unless
// another test binary has. It gets that name only once it is complete.
var migratedTemplate = sync.OnceValues(func() (string, error) {
	ctx := context.Background()
	srv, err := testServer()
	if err != nil {
		return "", err
	}
	hash, err := hashOf(migrations.Files, riverpgxv5.New(nil).GetMigrationFS(riverdriver.MigrationLineMain))
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("template_%x", hash[:8])
	draft := name + "_draft"

	turn, err := srv.admin.Begin(ctx)
	if err != nil {
		return "", err
	}
	defer turn.Rollback(ctx)
	if _, err := turn.Exec(ctx, "select pg_advisory_xact_lock(hashtext($1))", name); err != nil {
		return "", err
	}
	var exists bool
	if err := turn.QueryRow(ctx, "select exists (select from pg_database where datname = $1)", name).Scan(&exists); err != nil || exists {
		return name, err
	}
	if err := srv.exec("drop database if exists %s with (force)", draft); err != nil {
		return "", err
	}
	if err := srv.exec("create database %s template template0", draft); err != nil {
		return "", err
	}
	if err := store.Migrate(ctx, srv.urlOf(draft)); err != nil {
		return "", err
	}
	return name, srv.exec("alter database %s rename to %s", draft, name)
})

func hashOf(trees ...fs.FS) ([]byte, error) {
	hash := sha256.New()
	for _, tree := range trees {
		err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(tree, path)
			fmt.Fprintf(hash, "%s\x00%s\x00", path, text)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}
