package staff

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// secretBytes is the length that RFC 4226 recommends.
const secretBytes = 20

// Enrolment is what a user has once a code has confirmed their app.
type Enrolment struct {
	User *User
	// SignIn is the secret of their only sign-in.
	SignIn string
	// RecoveryCodes cannot be read again.
	RecoveryCodes []string
}

// AllowEnrolment lets a signed-in user enrol an app, for a while. One that they have works until the new one is confirmed.
func (f SecondFactors) AllowEnrolment(ctx context.Context, signIn string, proof Proof) error {
	return f.withProof(ctx, proof, func(tx bun.Tx, status *FactorStatus) error {
		_, err := tx.ExecContext(ctx, `update sign_ins set enrol_until = now() + make_interval(secs => ?), offered_secret = null
			where secret_hash = ? and user_id = ?`, SecondStepTimeout.Seconds(), digest(signIn), status.ID)
		if err != nil {
			return fmt.Errorf("let %s enrol an app: %w", status.Name, err)
		}
		return nil
	})
}

// Offer returns the key for the app of a sign-in that may enrol one. It is the same until it is confirmed.
func (f SecondFactors) Offer(ctx context.Context, signIn string) (key *otp.Key, err error) {
	err = underStaffLock(ctx, f.DB, func(tx bun.Tx) error {
		_, key, err = f.offer(ctx, tx, signIn)
		return err
	})
	return key, err
}

// Enrol makes the offered key the user's second factor, if the code is from it. It ends their other sign-ins.
func (f SecondFactors) Enrol(ctx context.Context, signIn, code string) (enrolment Enrolment, err error) {
	err = underStaffLock(ctx, f.DB, func(tx bun.Tx) error {
		user, key, err := f.offer(ctx, tx, signIn)
		if err != nil {
			return err
		}
		step, matches := stepOf(key.Secret(), plainCode(code), time.Now())
		if !matches {
			return errWrongCode
		}
		if err := deleteFactor(ctx, tx, user); err != nil {
			return err
		}
		app := &factor{ID: user.ID, Credentials: f.Box.Seal([]byte(key.Secret())), LastStep: step}
		if _, err := tx.NewInsert().Model(app).Exec(ctx); err != nil {
			return fmt.Errorf("store the second factor of %s: %w", user.Name, err)
		}
		enrolment.User = user
		return store.InOrder(
			func() (err error) { enrolment.RecoveryCodes, err = issueRecoveryCodes(ctx, tx, user); return err },
			func() error { return endSignIns(ctx, tx, user) },
			func() (err error) { enrolment.SignIn, err = startSignInWithCode(ctx, tx, user); return err },
			func() error { return record(ctx, f.DB, tx, user.Actor(), oplog.SecondFactorEnrolled, user.Name) },
		)
	})
	return enrolment, err
}

func (f SecondFactors) offer(ctx context.Context, tx bun.Tx, signIn string) (*User, *otp.Key, error) {
	user, err := userOfSignIn(ctx, tx, signIn, bun.SafeQuery("(? or enrol_until > now())", awaitsEnrolment()))
	if err != nil {
		return nil, nil, err
	}
	if user == nil {
		return nil, nil, errSignInAgain
	}
	fresh := make([]byte, secretBytes)
	rand.Read(fresh)
	var sealed []byte
	err = tx.QueryRowContext(ctx, "update sign_ins set offered_secret = coalesce(offered_secret, ?) where secret_hash = ? returning offered_secret",
		f.Box.Seal(fresh), digest(signIn)).Scan(&sealed)
	if err != nil {
		return nil, nil, fmt.Errorf("offer %s a secret: %w", user.Name, err)
	}
	offered, err := f.Box.Open(sealed)
	if err != nil {
		return nil, nil, errSignInAgain // The encryption key was changed meanwhile.
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "SimDesk", AccountName: user.Name, Secret: offered, Period: stepSeconds, Digits: codeDigits})
	if err != nil {
		return nil, nil, fmt.Errorf("make the key for the app of %s: %w", user.Name, err)
	}
	return user, key, nil
}
