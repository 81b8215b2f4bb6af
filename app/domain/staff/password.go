package staff

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/uptrace/bun"
	"golang.org/x/crypto/bcrypt"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MinPassword is the fewest characters in a password.
const MinPassword = 10

// HashCost is bcrypt's cost for new passwords. Only tests of other things lower it, before they start.
var HashCost = bcrypt.DefaultCost

// maxPasswordBytes is as far as bcrypt reads.
const maxPasswordBytes = 72

// ChangePassword is a signed-in user's change of their own password. It ends all their
// sign-ins, and returns the secret of a new one.
func ChangePassword(ctx context.Context, db *store.DB, name, current, password string, from netip.Addr) (string, error) {
	hash, err := hashPassword(password)
	if err != nil {
		return "", err
	}
	wrong := fault.Invalid("current_password", "error.wrong_password")
	var secret string
	err = withPassword(ctx, db, name, current, from, wrong, func(tx bun.Tx, user *User) error {
		if err := replacePassword(ctx, tx, user, hash); err != nil {
			return err
		}
		if secret, err = startSignInWithCode(ctx, tx, user); err != nil {
			return err
		}
		return record(ctx, db, tx, user.Actor(), oplog.PasswordChanged, user.Name)
	})
	return secret, err
}

// ResetPassword sets someone's password, ends their sign-ins and forgives their failed tries.
func ResetPassword(ctx context.Context, db *store.DB, by oplog.Actor, name, password string) error {
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	return underStaffLock(ctx, db, func(tx bun.Tx) error {
		user, err := FindUser(ctx, tx, name)
		if err != nil {
			return err
		}
		if err := replacePassword(ctx, tx, user, hash); err != nil {
			return err
		}
		return record(ctx, db, tx, by, oplog.PasswordReset, user.Name)
	})
}

func replacePassword(ctx context.Context, tx bun.Tx, user *User, hash string) error {
	if _, err := tx.ExecContext(ctx, "update users set password_hash = ? where id = ?", hash, user.ID); err != nil {
		return fmt.Errorf("save the password of %s: %w", user.Name, err)
	}
	if _, err := tx.ExecContext(ctx, "delete from password_tries where name_hash = ?", digest(user.Name)); err != nil {
		return fmt.Errorf("clear the password tries of %s: %w", user.Name, err)
	}
	if err := forgiveWrongCodes(ctx, tx, user); err != nil {
		return err
	}
	return endSignIns(ctx, tx, user)
}

// withPassword runs work if the password is the user's, and returns wrong if it
// is not. An unknown name and a disabled user cost and answer the same.
func withPassword(ctx context.Context, db *store.DB, name, password string, from netip.Addr, wrong error, work func(bun.Tx, *User) error) error {
	try := newTry(name, from)
	if err := underStaffLock(ctx, db, func(tx bun.Tx) error { return try.admit(ctx, tx) }); err != nil {
		return err
	}
	checked, err := FindUser(ctx, db, name)
	if fault.As(err) != nil {
		checked = &User{PasswordHash: decoyHash(), Disabled: true}
	} else if err != nil {
		return err
	}
	if !checked.SignsInWith(password) {
		return wrong
	}
	return underStaffLock(ctx, db, func(tx bun.Tx) error {
		user, err := FindUser(ctx, tx, name)
		if err != nil {
			return err
		}
		// The user may have been reset or disabled during the slow comparison.
		if user.Disabled || user.PasswordHash != checked.PasswordHash {
			return wrong
		}
		if err := try.clear(ctx, tx); err != nil {
			return err
		}
		return work(tx, user)
	})
}

// SignsInWith reports whether a password would let the user in. It counts no try, so it is not for a stranger's input.
func (u *User) SignsInWith(password string) bool {
	return bcrypt.CompareHashAndPassword([]byte(u.PasswordHash), []byte(password)) == nil && !u.Disabled
}

var decoyHash = sync.OnceValue(func() string {
	hash, _ := hashPassword("a valid password") // Only an invalid one fails.
	return hash
})

func hashPassword(password string) (string, error) {
	if utf8.RuneCountInString(password) < MinPassword {
		return "", fault.Invalid("password", "error.password_short", strconv.Itoa(MinPassword))
	}
	if len(password) > maxPasswordBytes {
		return "", fault.Invalid("password", "error.password_long", strconv.Itoa(maxPasswordBytes))
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), HashCost)
	return string(hash), err
}

// digest is how a random secret is stored. It has too many bits to need a slow hash.
func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
