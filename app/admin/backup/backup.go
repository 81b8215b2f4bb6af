// Package backup copies the database to a file and back (备份, 恢复), through
// PostgreSQL's own programs.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"simdesk/app/platform/postgres"
)

// ErrNotRestorable refuses a backup when it is made, and not on the day that it is needed.
var ErrNotRestorable = errors.New("no backup was made, because it could not be restored")

// Write saves the database as of one instant, while it is in use. The file is private,
// appears only once it has been read back whole, and replaces no other.
func Write(ctx context.Context, url, path string) error {
	return programs(postgres.Clients).write(ctx, url, path)
}

func (installed programs) write(ctx context.Context, url, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists, and a backup overwrites nothing: choose another name", path)
	}
	return withDatabase(ctx, url, func(db database) error {
		draft, err := os.CreateTemp(filepath.Dir(path), ".backup-")
		if err != nil {
			return fmt.Errorf("create the backup: %w", err)
		}
		defer os.Remove(draft.Name())
		if err := errors.Join(draft.Close(), installed.dump(ctx, db, draft.Name())); err != nil {
			return err
		}
		if err := installed.readBack(ctx, db, draft.Name()); err != nil {
			return fmt.Errorf("%w: %w", ErrNotRestorable, err)
		}
		return os.Rename(draft.Name(), path)
	})
}

// dump has pg_dump fill a file that exists, which keeps its mode, and sync it.
func (installed programs) dump(ctx context.Context, db database, path string) error {
	schema, err := db.ownSchema(ctx)
	if err != nil {
		return err
	}
	args := []string{"--file", path, "--format=custom", "--compress=1", "--no-password", "--dbname", db.conninfo}
	// With a schema of its own, SimDesk shares the database, and the rest is somebody else's.
	if schema != "public" {
		if err := db.checkSelfContained(ctx, schema); err != nil {
			return err
		}
		args = append(args, "--schema", pgx.Identifier{schema}.Sanitize())
	}
	pgDump, err := installed.atLeast(ctx, "pg_dump", db.major)
	if err != nil {
		return err
	}
	return db.run(ctx, pgDump, nil, nil, args...)
}

// readBack unpacks all of a backup, with the programs that a restore on this host would choose.
func (installed programs) readBack(ctx context.Context, db database, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := openArchive(ctx, installed, db, file)
	if err != nil {
		return err
	}
	return backup.unpack(ctx, db, nil)
}
