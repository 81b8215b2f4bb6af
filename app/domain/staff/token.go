package staff

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// tokenPrefix tells a token from a user in the operation log.
const tokenPrefix = "token:"

// Token lets a program call the API.
type Token struct {
	bun.BaseModel `bun:"table:api_tokens,alias:token"`

	ID         int64 `bun:",pk,autoincrement"`
	Name       string
	Role       Role
	SecretHash []byte    `json:"-"`
	CreatedAt  time.Time `bun:",nullzero"`
	// UsedAt is right to the minute.
	UsedAt    time.Time `bun:",nullzero"`
	RevokedAt time.Time `bun:",nullzero"`
	Binding
}

// Actor is the token in the operation log.
func (t *Token) Actor() oplog.Actor { return oplog.Actor(tokenPrefix + t.Name) }

// Shown tells the token from a later one of the same name.
func (t *Token) Shown() shown.Values {
	return shown.Values{shown.Number("token_id", t.ID), shown.Word("role", "role.", t.Role), shown.Time("token_created", t.CreatedAt)}
}

// Tokens lists the working tokens by name, and then the revoked ones.
func Tokens(ctx context.Context, db *store.DB) ([]Token, error) {
	var tokens []Token
	if err := db.NewSelect().Model(&tokens).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).OrderExpr("revoked_at desc nulls first, name").Scan(ctx); err != nil {
		return nil, fmt.Errorf("list the tokens: %w", err)
	}
	return tokens, nil
}

// CreateToken returns a new token's secret, which cannot be read again.
func CreateToken(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role) (string, error) {
	return createToken(ctx, db, by, name, role, Binding{})
}

func createToken(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role, binding Binding) (string, error) {
	name, err := checkName(name)
	if err := cmp.Or(err, binding.check(role)); err != nil {
		return "", err
	}
	secret := "simdesk_" + rand.Text()
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(&Token{Name: name, Role: role, SecretHash: digest(secret), Binding: binding}).Exec(ctx); err != nil {
			return fmt.Errorf("add token %s: %w", name, err)
		}
		if err := checkNeverAnothers(ctx, tx, name, binding); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.TokenCreated, Actor: by, Target: name, Reason: string(role), Changes: binding.changes()})
	})
	if store.Violates(err, "one_token_per_name") {
		return "", fault.Conflict("error.token_exists", name).On("name")
	}
	return secret, err
}

// checkNeverAnothers refuses the name of a revoked token of another customer, or of staff. The log knows a token by its name alone,
// and an agent reads the notes of its customer's tokens.
func checkNeverAnothers(ctx context.Context, tx bun.Tx, name string, binding Binding) error {
	taken, err := tx.NewSelect().Model((*Token)(nil)).Where("name = ? and coalesce(customer_id, 0) <> ?", name, binding.CustomerID).Exists(ctx)
	if err != nil {
		return fmt.Errorf("look for earlier tokens named %s: %w", name, err)
	}
	if taken {
		return fault.Conflict("error.token_was_anothers", name).On("name")
	}
	return nil
}

// RevokeToken stops a token from working, and frees its name.
func RevokeToken(ctx context.Context, db *store.DB, by oplog.Actor, name string) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		token := new(Token)
		err := tx.NewRaw("update api_tokens set revoked_at = now() where name = ? and revoked_at is null returning *", normalName(name)).Scan(ctx, token)
		if errors.Is(err, sql.ErrNoRows) {
			return fault.NotFound("error.token_unknown", name)
		}
		if err != nil {
			return fmt.Errorf("revoke token %s: %w", name, err)
		}
		if err := shown.Check(ctx, token.Shown()); err != nil {
			return err
		}
		return record(ctx, db, tx, by, oplog.TokenRevoked, token.Name)
	})
}

// Authenticate returns the token that a secret belongs to, or a CodeUnauthorized fault.
func Authenticate(ctx context.Context, db *store.DB, secret string) (*Token, error) {
	token := new(Token)
	err := db.NewRaw("select * from api_tokens where secret_hash = ? and revoked_at is null", digest(secret)).Scan(ctx, token)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.New(fault.CodeUnauthorized, "error.bad_token")
	}
	if err != nil {
		return nil, fmt.Errorf("look up a token: %w", err)
	}
	if time.Since(token.UsedAt) > time.Minute {
		// A database that takes no writes must still give its figures, which say so.
		_, noting := db.ExecContext(ctx, `update api_tokens set used_at = now()
			where id = ? and (used_at is null or used_at < now() - interval '1 minute')`, token.ID)
		db.Health.CountError(health.Request, noting)
	}
	return token, nil
}
