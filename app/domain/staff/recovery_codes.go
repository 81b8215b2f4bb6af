package staff

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// RecoveryCodeCount is how many recovery codes a user is given at a time.
const RecoveryCodeCount = 10

// lookalikes maps the digits that no recovery code has to the letters that they are mistaken for.
var lookalikes = strings.NewReplacer("0", "O", "1", "I", "8", "B")

// ReplaceRecoveryCodes returns new recovery codes, which cannot be read again. The old ones stop working.
func (f SecondFactors) ReplaceRecoveryCodes(ctx context.Context, proof Proof) (codes []string, err error) {
	err = f.withProof(ctx, proof, func(tx bun.Tx, status *FactorStatus) error {
		if !status.Enrolled() {
			return errNoFactor
		}
		if codes, err = issueRecoveryCodes(ctx, tx, &status.User); err != nil {
			return err
		}
		return record(ctx, f.DB, tx, status.Actor(), oplog.RecoveryCodesReplaced, status.Name)
	})
	return codes, err
}

// issueRecoveryCodes gives each code 80 random bits, so that it needs no slow hash.
func issueRecoveryCodes(ctx context.Context, tx bun.Tx, user *User) (codes []string, err error) {
	if _, err := tx.ExecContext(ctx, "delete from recovery_codes where user_id = ?", user.ID); err != nil {
		return nil, fmt.Errorf("delete the recovery codes of %s: %w", user.Name, err)
	}
	for range RecoveryCodeCount {
		text := rand.Text()
		code := strings.Join([]string{text[:4], text[4:8], text[8:12], text[12:16]}, "-")
		if _, err := tx.ExecContext(ctx, "insert into recovery_codes values (?, ?)", user.ID, digest(plainCode(code))); err != nil {
			return nil, fmt.Errorf("store a recovery code of %s: %w", user.Name, err)
		}
		codes = append(codes, code)
	}
	return codes, nil
}

func (f SecondFactors) spendRecoveryCode(ctx context.Context, tx bun.Tx, user *User, code string) (refusal *fault.Error, err error) {
	var spent []int64
	err = tx.NewRaw("delete from recovery_codes where user_id = ? and code_hash = ? returning user_id",
		user.ID, digest(lookalikes.Replace(code))).Scan(ctx, &spent)
	if err != nil {
		return nil, fmt.Errorf("spend a recovery code of %s: %w", user.Name, err)
	}
	if len(spent) == 0 {
		return errWrongCode, nil
	}
	if err := forgiveWrongCodes(ctx, tx, user); err != nil {
		return nil, err
	}
	return nil, record(ctx, f.DB, tx, user.Actor(), oplog.RecoveryCodeUsed, user.Name)
}
