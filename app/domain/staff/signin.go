package staff

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// A sign-in ends after IdleTimeout without activity, and after Lifetime in any case.
const (
	IdleTimeout = 2 * time.Hour
	Lifetime    = 12 * time.Hour
)

// SecondStepTimeout is how long after typing their password a user may give a code, or enrol an app.
const SecondStepTimeout = 15 * time.Minute

var errSignInAgain = fault.New(fault.CodeUnauthorized, "error.signed_out")

// Step is what a sign-in awaits after the password.
type Step int

// The steps. A sign-in that is complete, or has ended, awaits NoStep.
const (
	NoStep Step = iota
	CodeStep
	EnrolmentStep
)

// SignIn checks a password, and returns the secret that stands for the sign-in. It may await another Step.
func SignIn(ctx context.Context, db *store.DB, name, password string, from netip.Addr) (secret string, err error) {
	wrong := fault.New(fault.CodeInvalid, "error.wrong_sign_in")
	err = withPassword(ctx, db, name, password, from, wrong, func(tx bun.Tx, user *User) error {
		secret, err = startSignIn(ctx, tx, user)
		return err
	})
	return secret, err
}

// SignedIn returns the user as they are now, or nil if the sign-in has ended or awaits a Step.
func SignedIn(ctx context.Context, db *store.DB, secret string) (*User, error) {
	return userOfSignIn(ctx, db, secret, bun.SafeQuery("case when ? then code_given else not ? end", hasFactor, mustHaveFactor))
}

// AwaitedStep says what a sign-in still needs.
func AwaitedStep(ctx context.Context, db *store.DB, secret string) (Step, error) {
	if user, err := userOfSignIn(ctx, db, secret, awaitsCode()); user != nil || err != nil {
		return CodeStep, err
	}
	if user, err := userOfSignIn(ctx, db, secret, awaitsEnrolment()); user != nil || err != nil {
		return EnrolmentStep, err
	}
	return NoStep, nil
}

// userOfSignIn returns nil unless the sign-in is current, and meets a condition.
func userOfSignIn(ctx context.Context, db bun.IDB, secret string, condition schema.QueryWithArgs) (*User, error) {
	user := new(User)
	err := db.NewSelect().Model(user).Join("join sign_ins on user_id = member.id").
		Where("secret_hash = ? and not disabled", digest(secret)).Where("? and ?", current(), condition).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("look up a sign-in: %w", err)
	}
	return user, nil
}

func awaitsCode() schema.QueryWithArgs {
	return bun.SafeQuery("(? and not code_given and ?)", hasFactor, justStarted())
}

func awaitsEnrolment() schema.QueryWithArgs {
	return bun.SafeQuery("(not ? and ? and ?)", hasFactor, mustHaveFactor, justStarted())
}

func justStarted() schema.QueryWithArgs {
	return bun.SafeQuery("started_at > now() - make_interval(secs => ?)", SecondStepTimeout.Seconds())
}

// KeepAlive notes that the person did something. It writes at most once a minute.
func KeepAlive(ctx context.Context, db *store.DB, secret string) error {
	_, err := db.ExecContext(ctx, `update sign_ins set active_at = now()
		where secret_hash = ? and active_at < now() - interval '1 minute' and ?`, digest(secret), current())
	if err != nil {
		return fmt.Errorf("keep a sign-in alive: %w", err)
	}
	return nil
}

// SignOut ends one sign-in.
func SignOut(ctx context.Context, db bun.IDB, secret string) error {
	if _, err := db.ExecContext(ctx, "delete from sign_ins where secret_hash = ?", digest(secret)); err != nil {
		return fmt.Errorf("end a sign-in: %w", err)
	}
	return nil
}

// current is the condition that a sign-in has not timed out.
func current() schema.QueryWithArgs {
	return bun.SafeQuery("(active_at > now() - make_interval(secs => ?) and started_at > now() - make_interval(secs => ?))",
		IdleTimeout.Seconds(), Lifetime.Seconds())
}

func startSignIn(ctx context.Context, tx bun.Tx, user *User) (string, error) {
	secret := rand.Text()
	_, err := tx.ExecContext(ctx, `
		with swept as (delete from sign_ins where not ?0),
		     noted as (update users set signed_in_at = now() where id = ?1)
		insert into sign_ins (secret_hash, user_id) values (?2, ?1)`, current(), user.ID, digest(secret))
	if err != nil {
		return "", fmt.Errorf("sign %s in: %w", user.Name, err)
	}
	return secret, nil
}

// startSignInWithCode is startSignIn for a user who has shown their second factor, if they have one.
func startSignInWithCode(ctx context.Context, tx bun.Tx, user *User) (string, error) {
	secret, err := startSignIn(ctx, tx, user)
	if err != nil {
		return "", err
	}
	if _, err := tx.ExecContext(ctx, "update sign_ins set code_given = true where secret_hash = ?", digest(secret)); err != nil {
		return "", fmt.Errorf("complete the sign-in of %s: %w", user.Name, err)
	}
	return secret, nil
}

func endSignIns(ctx context.Context, tx bun.Tx, user *User) error {
	if _, err := tx.ExecContext(ctx, "delete from sign_ins where user_id = ?", user.ID); err != nil {
		return fmt.Errorf("end the sign-ins of %s: %w", user.Name, err)
	}
	return nil
}
