package backup

import (
	"context"
	_ "embed" // For the statements that follow a restore.
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"simdesk/app/platform/postgres"
)

//go:embed restored.sql
var afterRestore string

// ErrNotEmpty refuses to restore over anything.
var ErrNotEmpty = errors.New("this database already has tables, and a restore overwrites nothing: " +
	"choose a new folder with --data, or an empty database with DATABASE_URL")

// Restored describes a database that has been restored.
type Restored struct {
	Cards int64
	// KeyFingerprint names the key of its credentials. It is blank if none was ever used.
	KeyFingerprint string
}

// Restore fills an empty database from a file, in one transaction, and leaves every account observing.
func Restore(ctx context.Context, url string, file io.Reader) (Restored, error) {
	return programs(postgres.Clients).restore(ctx, url, file)
}

func (installed programs) restore(ctx context.Context, url string, file io.Reader) (restored Restored, err error) {
	err = withDatabase(ctx, url, func(db database) error {
		backup, err := openArchive(ctx, installed, db, file)
		if err != nil {
			return err
		}
		if err := db.checkEmpty(ctx, backup.schema); err != nil {
			return err
		}
		restored, err = backup.load(ctx, db)
		return err
	})
	if err != nil {
		return Restored{}, fmt.Errorf("nothing was restored: %w", err)
	}
	return restored, nil
}

// load has psql run the backup and our own statements, since pg_restore cannot add
// any to its transaction. A script that breaks off has no commit, and is rolled back.
func (a archive) load(ctx context.Context, db database) (restored Restored, err error) {
	schemas, err := db.schemas(ctx)
	if err != nil {
		return restored, err
	}
	var (
		unpacking sync.WaitGroup
		unpackErr error
		answer    strings.Builder
	)
	unpacked, sink := io.Pipe()
	unpacking.Go(func() {
		unpackErr = a.unpack(ctx, db, sink)
		sink.CloseWithError(unpackErr)
	})
	script, err := target{settings: db.settings, schemas: schemas}.fit(unpacked)
	if err == nil {
		whole := io.MultiReader(strings.NewReader("begin;\n\\o /dev/null\n"), script, strings.NewReader(afterRestore))
		err = db.run(ctx, a.psql, whole, &answer, "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--no-password",
			"--set=ON_ERROR_STOP=1", "--set=dumped_schema="+a.schema, "--dbname", db.conninfo)
	}
	unpacked.CloseWithError(errors.New("psql has ended"))
	unpacking.Wait()
	if !errors.Is(err, unpackErr) { // A broken script's error is also what psql's input failed with.
		err = errors.Join(err, unpackErr)
	}
	_, _ = fmt.Sscan(answer.String(), &restored.Cards, &restored.KeyFingerprint) // The second may be missing.
	return restored, err
}
