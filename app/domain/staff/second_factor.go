package staff

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// SecondFactors checks and changes the users' authenticator apps, whose secrets Box encrypts.
type SecondFactors struct {
	DB  *store.DB
	Box *secret.Box
}

// FactorStatus is a user, with how their second factor stands.
type FactorStatus struct {
	User `bun:",extend"`

	// EnrolledAt is zero for a user who has no second factor.
	EnrolledAt    time.Time `bun:",scanonly"`
	RecoveryCodes int64     `bun:",scanonly"`
	Required      bool      `bun:",scanonly"`
}

// Enrolled reports whether the user has a second factor.
func (s *FactorStatus) Enrolled() bool { return !s.EnrolledAt.IsZero() }

// Shown tells the second factor from a later one.
func (s *FactorStatus) Shown() shown.Values {
	return shown.Values{shown.Time("second_factor_enrolled", s.EnrolledAt)}
}

func selectStatuses(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).
		ColumnExpr("(select enrolled_at from second_factors where id = member.id) as enrolled_at").
		ColumnExpr("(select count(*) from recovery_codes where user_id = member.id) as recovery_codes").
		ColumnExpr("? as required", mustHaveFactor)
}

// FactorStatuses lists those of the users who are not disabled, by name.
func FactorStatuses(ctx context.Context, db bun.IDB) (statuses []*FactorStatus, err error) {
	if err := selectStatuses(db).Model(&statuses).Where("not disabled").Order("name").Scan(ctx); err != nil {
		return nil, fmt.Errorf("list the second factors: %w", err)
	}
	return statuses, nil
}

// FactorStatusOf returns one user's.
func FactorStatusOf(ctx context.Context, db bun.IDB, user *User) (*FactorStatus, error) {
	status := new(FactorStatus)
	if err := selectStatuses(db).Model(status).Where("member.id = ?", user.ID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("look up the second factor of %s: %w", user.Name, err)
	}
	return status, nil
}

// Proof is what a signed-in user types to change their second factor.
type Proof struct {
	Name, Password string
	// Code is from the app, or a recovery code. A user with no second factor gives none.
	Code string
	From netip.Addr
}

var errNoFactor = fault.Conflict("error.no_second_factor")

// Remove is a user's removal of their own second factor. It is refused while one is required of them.
func (f SecondFactors) Remove(ctx context.Context, proof Proof) error {
	return f.withProof(ctx, proof, func(tx bun.Tx, status *FactorStatus) error {
		if !status.Enrolled() {
			return errNoFactor
		}
		if status.Required {
			return fault.Conflict("error.second_factor_required")
		}
		if err := deleteFactor(ctx, tx, &status.User); err != nil {
			return err
		}
		return record(ctx, f.DB, tx, status.Actor(), oplog.SecondFactorRemoved, status.Name)
	})
}

// ResetSecondFactor takes away someone's second factor and recovery codes, and ends their sign-ins.
func ResetSecondFactor(ctx context.Context, db *store.DB, by oplog.Actor, name string) error {
	return underStaffLock(ctx, db, func(tx bun.Tx) error {
		user, err := FindUser(ctx, tx, name)
		if err != nil {
			return err
		}
		status, err := FactorStatusOf(ctx, tx, user)
		if err != nil {
			return err
		}
		if err := shown.Check(ctx, status.Shown()); err != nil {
			return err
		}
		if !status.Enrolled() {
			return errNoFactor
		}
		return store.InOrder(
			func() error { return deleteFactor(ctx, tx, user) },
			func() error { return endSignIns(ctx, tx, user) },
			func() error { return record(ctx, db, tx, by, oplog.SecondFactorReset, user.Name) },
		)
	})
}

// withProof runs work if the password is right, and so is the code of a user who has a second factor.
func (f SecondFactors) withProof(ctx context.Context, proof Proof, work func(bun.Tx, *FactorStatus) error) error {
	var refusal *fault.Error
	wrong := fault.Invalid("current_password", "error.wrong_password")
	err := withPassword(ctx, f.DB, proof.Name, proof.Password, proof.From, wrong, func(tx bun.Tx, user *User) error {
		status, err := FactorStatusOf(ctx, tx, user)
		if err != nil {
			return err
		}
		if status.Enrolled() {
			if refusal, err = f.spendCode(ctx, tx, user, proof.Code); refusal != nil || err != nil {
				return err
			}
		}
		return work(tx, status)
	})
	if err == nil && refusal != nil {
		return refusal
	}
	return err
}

func deleteFactor(ctx context.Context, tx bun.Tx, user *User) error {
	if _, err := tx.ExecContext(ctx, "delete from second_factors where id = ?", user.ID); err != nil {
		return fmt.Errorf("delete the second factor of %s: %w", user.Name, err)
	}
	return nil
}
