package staff

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/locks"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

const maxName = 64

// User is a member of staff, or an agent.
type User struct {
	bun.BaseModel `bun:"table:users,alias:member"`

	ID           int64 `bun:",pk,autoincrement"`
	Name         string
	Role         Role
	PasswordHash string `json:"-"`
	// Language is the user's choice, or blank to follow the browser.
	Language   string
	Disabled   bool
	SignedInAt time.Time `bun:",nullzero"`
	Binding
}

// Actor is the user in the operation log.
func (u *User) Actor() oplog.Actor { return oplog.Actor(u.Name) }

// RoleShown is the user's role, as its form has it.
func (u *User) RoleShown() shown.Values { return shown.Values{shown.Word("role", "role.", u.Role)} }

// Users lists everyone by name, disabled users last.
func Users(ctx context.Context, db *store.DB) ([]User, error) {
	var users []User
	if err := db.NewSelect().Model(&users).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).Order("disabled", "name").Scan(ctx); err != nil {
		return nil, fmt.Errorf("list the users: %w", err)
	}
	return users, nil
}

// FindUser looks a user up by name.
func FindUser(ctx context.Context, db bun.IDB, name string) (*User, error) {
	user := new(User)
	err := db.NewSelect().Model(user).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).Where("name = ?", normalName(name)).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.user_unknown", name)
	}
	if err != nil {
		return nil, fmt.Errorf("look up a user: %w", err)
	}
	return user, nil
}

// AddUser creates a member of staff. Names are kept in lower case.
func AddUser(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role, password string) (*User, error) {
	return addUser(ctx, db, by, name, role, password, Binding{})
}

func addUser(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role, password string, binding Binding) (*User, error) {
	user, err := newUser(name, role, password)
	if err := cmp.Or(err, binding.check(role)); err != nil {
		return nil, err
	}
	user.Binding = binding
	return user, underStaffLock(ctx, db, func(tx bun.Tx) error { return insertUser(ctx, db, tx, by, user) })
}

// SetRole changes a user's role, from their next request on.
func SetRole(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role) error {
	return changeUser(ctx, db, name, func(tx bun.Tx, user *User) error {
		if err := user.check(role); err != nil {
			return err
		}
		was := user.RoleShown()
		if err := shown.Check(ctx, was); err != nil || user.Role == role {
			return err
		}
		user.Role = role
		return oplog.Write(ctx, tx, &oplog.Entry{
			At: db.Clock.Now(), Type: oplog.RoleChanged, Actor: by, Target: user.Name, Reason: string(role), Changes: shown.Diff(was, user.RoleShown()),
		})
	})
}

// SetDisabled bars a user and ends their sign-ins, or lets them in again.
func SetDisabled(ctx context.Context, db *store.DB, by oplog.Actor, name string, disabled bool) error {
	return changeUser(ctx, db, name, func(tx bun.Tx, user *User) error {
		if user.Disabled == disabled {
			return nil
		}
		user.Disabled = disabled
		if !disabled {
			return record(ctx, db, tx, by, oplog.UserEnabled, user.Name)
		}
		if err := endSignIns(ctx, tx, user); err != nil {
			return err
		}
		return record(ctx, db, tx, by, oplog.UserDisabled, user.Name)
	})
}

// SetLanguage keeps a user's choice of language.
func SetLanguage(ctx context.Context, db *store.DB, user *User, language string) error {
	if _, err := db.ExecContext(ctx, "update users set language = ? where id = ?", language, user.ID); err != nil {
		return fmt.Errorf("save the language of %s: %w", user.Name, err)
	}
	return nil
}

func newUser(name string, role Role, password string) (*User, error) {
	name, err := checkName(name)
	if err := cmp.Or(err, role.check()); err != nil {
		return nil, err
	}
	hash, err := hashPassword(password)
	return &User{Name: name, Role: role, PasswordHash: hash}, err
}

func insertUser(ctx context.Context, db *store.DB, tx bun.Tx, by oplog.Actor, user *User) error {
	_, err := tx.NewInsert().Model(user).Exec(ctx)
	if store.Violates(err, "one_user_per_name") {
		return fault.Conflict("error.user_exists", user.Name).On("name")
	}
	if err != nil {
		return fmt.Errorf("add user %s: %w", user.Name, err)
	}
	return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.UserAdded, Actor: by, Target: user.Name, Reason: string(user.Role), Changes: user.changes()})
}

// changeUser stores what change does to a user, unless that leaves no admin.
func changeUser(ctx context.Context, db *store.DB, name string, change func(bun.Tx, *User) error) error {
	return underStaffLock(ctx, db, func(tx bun.Tx) error {
		user, err := FindUser(ctx, tx, name)
		if err != nil {
			return err
		}
		wasAdmin := user.Role == Admin && !user.Disabled
		if err := change(tx, user); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(user).Column("role", "disabled", "password_hash").WherePK().Exec(ctx); err != nil {
			return fmt.Errorf("save user %s: %w", user.Name, err)
		}
		remains, err := hasAdmin(ctx, tx)
		if err == nil && wasAdmin && !remains {
			return fault.Conflict("error.last_admin")
		}
		return err
	})
}

func hasAdmin(ctx context.Context, db bun.IDB) (bool, error) {
	found, err := db.NewSelect().Table("users").Where("role = ? and not disabled", Admin).Exists(ctx)
	if err != nil {
		return false, fmt.Errorf("look for an admin: %w", err)
	}
	return found, nil
}

// underStaffLock runs one change to staff at a time. Hash passwords before it, not in it.
func underStaffLock(ctx context.Context, db *store.DB, work func(bun.Tx) error) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, locks.Staff); err != nil {
			return err
		}
		return work(tx)
	})
}

func record(ctx context.Context, db *store.DB, tx bun.Tx, by oplog.Actor, what oplog.Type, name string) error {
	return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: what, Actor: by, Target: name})
}

func normalName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// checkName allows no colon, so that no user can pass for a token in the log.
func checkName(name string) (string, error) {
	name, err := fault.RequiredLine("name", name, maxName)
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !strings.ContainsRune("._-@", r)) {
			return "", fault.Invalid("name", "error.bad_staff_name")
		}
	}
	return normalName(name), err
}
