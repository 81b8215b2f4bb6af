// Package backup copies the database to a file and back (备份, 恢复), through
// PostgreSQL's own programs.
package backup

import (
	"context"
	_ "embed" // For the statements that follow a restore.
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

//go:embed restored.sql
var afterRestore string

// ErrNotEmpty refuses to restore over anything.
var ErrNotEmpty = errors.New("this database already has tables, and a restore overwrites nothing: " +
	"choose a new folder with --data, or an empty database with DATABASE_URL")

// Write saves the database as of one instant, while it is in use. The file is
// private, appears only once it is whole, and replaces no other.
func Write(ctx context.Context, url, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists, and a backup overwrites nothing: choose another name", path)
	}
	db, err := inspect(ctx, url)
	if err != nil {
		return err
	}
	if !db.simdesk {
		return errors.New("this database is not SimDesk's: check --data or DATABASE_URL")
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	err = db.run(ctx, nil, draft, "pg_dump", "--format=custom", "--compress=1", "--no-password", "--dbname", db.url)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Restored describes a database that has been restored.
type Restored struct {
	Cards int64
	// KeyFingerprint names the key of its credentials. It is blank if none was ever used.
	KeyFingerprint string
}

// Restore fills an empty database from a file, in one transaction, and leaves every account observing.
func Restore(ctx context.Context, url string, file io.Reader) (restored Restored, err error) {
	db, err := inspect(ctx, url)
	if err != nil {
		return restored, err
	}
	if !db.empty {
		return restored, ErrNotEmpty
	}

	// pg_restore cannot add statements to its transaction, so psql runs both. A
	// script that breaks off has no commit, and is rolled back.
	dump, script := io.Pipe()
	var (
		unpacking sync.WaitGroup
		unpackErr error
		answer    strings.Builder
	)
	unpacking.Go(func() {
		unpackErr = db.run(ctx, file, script, "pg_restore", "--no-owner", "--no-privileges", "--no-comments", "--file=-")
		script.CloseWithError(unpackErr)
	})
	err = db.run(ctx, io.MultiReader(strings.NewReader("begin;\n\\o /dev/null\n"), dump, strings.NewReader(afterRestore)), &answer,
		"psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--no-password", "--set=ON_ERROR_STOP=1", "--dbname", db.url)
	dump.CloseWithError(errors.New("psql has ended"))
	unpacking.Wait()
	if !errors.Is(err, unpackErr) { // A broken script's error is also what psql's input failed with.
		err = errors.Join(err, unpackErr)
	}
	if err != nil {
		return restored, fmt.Errorf("nothing was restored: %w", err)
	}
	_, _ = fmt.Sscan(answer.String(), &restored.Cards, &restored.KeyFingerprint) // The second may be missing.
	return restored, nil
}
