package staff

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/hotp"
	"github.com/uptrace/bun"
	"golang.org/x/text/width"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

const (
	// An app shows six digits for 30 seconds. Many apps ignore any other setting.
	codeDigits  = otp.DigitsSix
	stepSeconds = 30

	// From the fifth wrong code in a row, each starts a wait that doubles from a minute to a day.
	// So somebody who has the password gets under 400 guesses a year, from any number of addresses.
	wrongCodesBeforeWait = 5
	longestCodeWait      = 24 * time.Hour
)

var errWrongCode = fault.Invalid("code", "error.wrong_code")

// factor is a user's authenticator app.
type factor struct {
	bun.BaseModel `bun:"table:second_factors"`

	ID          int64 `bun:",pk"`
	Credentials []byte
	LastStep    int64
	WrongCodes  int
	WaitUntil   time.Time `bun:",nullzero"`
}

// GiveCode completes a sign-in that awaits a code, and returns the secret that stands for it from now on.
func (f SecondFactors) GiveCode(ctx context.Context, signIn, code string) (secret string, err error) {
	var refusal *fault.Error
	err = underStaffLock(ctx, f.DB, func(tx bun.Tx) error {
		user, err := userOfSignIn(ctx, tx, signIn, awaitsCode())
		if err != nil {
			return err
		}
		if user == nil {
			return errSignInAgain
		}
		if refusal, err = f.spendCode(ctx, tx, user, code); refusal != nil || err != nil {
			return err
		}
		if err := SignOut(ctx, tx, signIn); err != nil {
			return err
		}
		secret, err = startSignInWithCode(ctx, tx, user)
		return err
	})
	if err == nil && refusal != nil {
		return "", refusal
	}
	return secret, err
}

// spendCode takes a code from the app, or a recovery code. The transaction must commit after a refusal too,
// which counts the wrong code. A recovery code cannot be guessed, and so works during a wait.
func (f SecondFactors) spendCode(ctx context.Context, tx bun.Tx, user *User, typed string) (refusal *fault.Error, err error) {
	code := plainCode(typed)
	if code == "" {
		return fault.Invalid("code", "error.required"), nil
	}
	if len(code) != codeDigits.Length() {
		return f.spendRecoveryCode(ctx, tx, user, code)
	}
	app := &factor{ID: user.ID}
	if err := tx.NewSelect().Model(app).WherePK().Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the second factor of %s: %w", user.Name, err)
	}
	shared, unreadable := f.Box.Open(app.Credentials)
	if unreadable != nil {
		return fault.Invalid("code", "error.second_factor_unreadable"), nil // The key was lost, which the refusal says.
	}
	wrongBefore := app.WrongCodes
	refusal = app.take(string(shared), code, time.Now())
	if _, err := tx.NewUpdate().Model(app).WherePK().Exec(ctx); err != nil {
		return nil, fmt.Errorf("record a code of %s: %w", user.Name, err)
	}
	if beganToWait := wrongBefore < wrongCodesBeforeWait && app.WrongCodes == wrongCodesBeforeWait; beganToWait {
		return refusal, record(ctx, f.DB, tx, oplog.System, oplog.SecondFactorGuessed, user.Name)
	}
	return refusal, nil
}

// take accepts each of the app's codes once, and none that is older than the last.
func (app *factor) take(shared, code string, now time.Time) *fault.Error {
	if wait := app.WaitUntil.Sub(now); wait > 0 {
		minutes := int(math.Ceil(wait.Minutes()))
		return fault.New(fault.CodeTooMany, "error.too_many_codes", strconv.Itoa(minutes)).Lasting(time.Duration(minutes) * time.Minute)
	}
	step, matches := stepOf(shared, code, now)
	switch {
	case !matches:
		app.WrongCodes++
		if doublings := app.WrongCodes - wrongCodesBeforeWait; doublings >= 0 {
			app.WaitUntil = now.Add(min(time.Minute<<min(doublings, 20), longestCodeWait))
		}
		return errWrongCode
	case step <= app.LastStep:
		return fault.Invalid("code", "error.code_used")
	default:
		app.LastStep = step
		app.WrongCodes = 0
		return nil
	}
}

// stepOf finds the step of a code, allowing for a phone's clock that is one step off.
func stepOf(shared, code string, now time.Time) (step int64, matches bool) {
	present := now.Unix() / stepSeconds
	for _, step := range []int64{present + 1, present, present - 1} {
		if hotp.Validate(code, uint64(step), shared) {
			return step, true
		}
	}
	return 0, false
}

// plainCode forgives spaces, dashes, lower case and full-width characters.
func plainCode(typed string) string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == '-' }
	return strings.ToUpper(strings.Join(strings.FieldsFunc(width.Narrow.String(typed), isSeparator), ""))
}

func forgiveWrongCodes(ctx context.Context, tx bun.Tx, user *User) error {
	if _, err := tx.ExecContext(ctx, "update second_factors set wrong_codes = 0, wait_until = null where id = ?", user.ID); err != nil {
		return fmt.Errorf("clear the wrong codes of %s: %w", user.Name, err)
	}
	return nil
}
