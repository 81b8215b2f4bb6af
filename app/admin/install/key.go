package install

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
)

// sealedTables each have a column of credentials.
var sealedTables = []bun.Ident{"accounts", "channels", "second_factors", "webhook_subscriptions"}

// ErrInUse refuses to change the key under a process that would go on with the old one.
var ErrInUse = errors.New("another simdesk is using this database: stop every process first")

func wrongKey(needed, given string) error {
	return fmt.Errorf("this database's credentials are encrypted with another key (fingerprint %s, and not %s): "+
		"set SIMDESK_ENCRYPTION_KEY to that key, or give --data the folder that holds its encryption.key", needed, given)
}

// KeyFingerprint names the key that a database needs. It is blank if any will do.
func KeyFingerprint(ctx context.Context, url string) (fingerprint string, err error) {
	db, err := store.Open(ctx, url, clock.Wall{Zone: time.UTC})
	if err != nil {
		return "", err
	}
	defer db.Close()
	var installed bool
	if err := db.NewRaw("select to_regclass('installation') is not null").Scan(ctx, &installed); err != nil || !installed {
		return "", err
	}
	err = db.NewRaw("select coalesce((select key_fingerprint from installation), '')").Scan(ctx, &fingerprint)
	if err != nil {
		return "", fmt.Errorf("read the key's fingerprint: %w", err)
	}
	return fingerprint, nil
}

// ChangeKey encrypts every credential with another key, in one transaction. Doing it
// twice changes nothing. From is nil when the old key is lost, and the credentials with it.
func ChangeKey(ctx context.Context, url string, from, to *secret.Box) error {
	db, err := store.Open(ctx, url, clock.Wall{Zone: time.UTC})
	if err != nil {
		return err
	}
	defer db.Close()
	if err := awaitAlone(ctx, db); err != nil {
		return err
	}
	if err := store.CheckSchema(ctx, url); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		var stored Installation
		switch err := tx.NewSelect().Model(&stored).For("update").Scan(ctx); {
		case err != nil || stored.KeyFingerprint == to.Fingerprint():
			return err
		case from != nil && stored.KeyFingerprint != "" && stored.KeyFingerprint != from.Fingerprint():
			return wrongKey(stored.KeyFingerprint, from.Fingerprint())
		case from != nil:
			for _, table := range sealedTables {
				if err := reseal(ctx, tx, table, from, to); err != nil {
					return err
				}
			}
		}
		_, err := tx.NewUpdate().Model(&stored).Set("key_fingerprint = ?", to.Fingerprint()).WherePK().Exec(ctx)
		return err
	})
}

// awaitAlone allows a moment for the connections of a process that has just ended.
func awaitAlone(ctx context.Context, db *store.DB) error {
	for range 20 {
		others, err := db.NewSelect().Table("pg_stat_activity").
			Where("datname = current_database() and application_name = current_setting('application_name') and pid <> pg_backend_pid()").Exists(ctx)
		if err != nil || !others {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return ErrInUse
}

func reseal(ctx context.Context, tx bun.Tx, table bun.Ident, from, to *secret.Box) error {
	var rows []struct {
		ID          int64
		Credentials []byte
	}
	if err := tx.NewRaw("select id, credentials from ? for update", table).Scan(ctx, &rows); err != nil {
		return err
	}
	for _, row := range rows {
		plain, err := from.Open(row.Credentials)
		if errors.Is(err, secret.ErrUnreadable) {
			continue // They were sealed with a key that was lost, and wait to be typed again.
		}
		if _, err := tx.ExecContext(ctx, "update ? set credentials = ? where id = ?", table, to.Seal(plain), row.ID); err != nil {
			return err
		}
	}
	return nil
}
