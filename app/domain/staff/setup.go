package staff

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// SetupLifetime is how long a set-up link works.
const SetupLifetime = time.Hour

// OfferSetup returns the secret of a link that creates the first admin, or
// blank when there is an admin already.
func OfferSetup(ctx context.Context, db *store.DB) (secret string, err error) {
	err = underStaffLock(ctx, db, func(tx bun.Tx) error {
		if done, err := hasAdmin(ctx, tx); done || err != nil {
			return err
		}
		secret = rand.Text()
		_, err := tx.ExecContext(ctx, "insert into setup_links values (?, now() + make_interval(secs => ?))", digest(secret), SetupLifetime.Seconds())
		if err != nil {
			return fmt.Errorf("store a set-up link: %w", err)
		}
		return nil
	})
	return secret, err
}

// CheckSetup refuses a link that is unknown or too old, and any link once there is an admin.
func CheckSetup(ctx context.Context, db bun.IDB, secret string) error {
	done, err := hasAdmin(ctx, db)
	if err != nil {
		return err
	}
	valid, err := db.NewSelect().Table("setup_links").Where("secret_hash = ? and expires_at > now()", digest(secret)).Exists(ctx)
	if err != nil {
		return fmt.Errorf("look up a set-up link: %w", err)
	}
	if done || !valid {
		return fault.NotFound("error.setup_link")
	}
	return nil
}

// SetUp creates the first admin, and returns the secret of their sign-in.
func SetUp(ctx context.Context, db *store.DB, link, name, password string) (secret string, err error) {
	user, err := newUser(name, Admin, password)
	if err != nil {
		return "", err
	}
	err = underStaffLock(ctx, db, func(tx bun.Tx) error {
		if err := CheckSetup(ctx, tx, link); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "delete from setup_links"); err != nil {
			return fmt.Errorf("delete the set-up links: %w", err)
		}
		if err := insertUser(ctx, db, tx, user.Actor(), user); err != nil {
			return err
		}
		secret, err = startSignIn(ctx, tx, user)
		return err
	})
	return secret, err
}
