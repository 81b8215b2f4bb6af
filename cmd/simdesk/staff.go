package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"text/tabwriter"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
)

// commandLineActor has a space, which no user's name can.
const commandLineActor oplog.Actor = "command line"

type named struct {
	databaseFlags
	Name string `arg:"" env:"-" help:"Its name."`
}

type roleFlag struct {
	Role staff.Role `default:"reviewer" enum:"reviewer,support,operator,admin" help:"reviewer, support, operator or admin."`
}

type customerFlag struct {
	// Customer is nil for our own staff. A blank one, as from a script's unset variable, is refused.
	Customer *string `env:"-" placeholder:"NAME" help:"Make it an agent, which sees only this customer's things. Its role is reviewer or support."`
}

type passwordFlag struct {
	PasswordStdin bool `help:"Read the password from standard input. Otherwise one is generated, and printed."`
}

// withPassword prints a generated password only once it is in force.
func (f passwordFlag) withPassword(set func(password string) error) error {
	if f.PasswordStdin {
		typed, err := io.ReadAll(io.LimitReader(os.Stdin, 1024))
		if err != nil {
			return err
		}
		return set(strings.TrimRight(string(typed), "\r\n"))
	}
	password := rand.Text()
	if err := set(password); err != nil {
		return err
	}
	fmt.Println(password)
	return nil
}

type userCommand struct {
	Create  createUser  `cmd:"" help:"Create a user."`
	Reset   resetUser   `cmd:"" help:"Give a user a new password, and end their sign-ins."`
	Revoke  revokeUser  `cmd:"" help:"Disable a user, and end their sign-ins."`
	Restore restoreUser `cmd:"" help:"Let a disabled user in again."`
	List    listUsers   `cmd:"" help:"List the users."`

	ResetSecondFactor resetSecondFactor `cmd:"" help:"Take away a user's second factor and recovery codes, and end their sign-ins."`
}

type createUser struct {
	named
	roleFlag
	customerFlag
	passwordFlag
}

func (c *createUser) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		return c.withPassword(func(password string) (err error) {
			if c.Customer == nil {
				_, err = staff.AddUser(ctx, db, commandLineActor, c.Name, c.Role, password)
			} else {
				_, err = staff.AddAgent(ctx, db, commandLineActor, c.Name, c.Role, password, *c.Customer)
			}
			return err
		})
	})
}

type resetUser struct {
	named
	passwordFlag
}

func (c *resetUser) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		return c.withPassword(func(password string) error { return staff.ResetPassword(ctx, db, commandLineActor, c.Name, password) })
	})
}

type revokeUser struct{ named }

func (c *revokeUser) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error { return staff.SetDisabled(ctx, db, commandLineActor, c.Name, true) })
}

type restoreUser struct{ named }

func (c *restoreUser) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error { return staff.SetDisabled(ctx, db, commandLineActor, c.Name, false) })
}

type listUsers struct{ databaseFlags }

func (c *listUsers) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		users, err := staff.Users(ctx, db)
		if err != nil {
			return err
		}
		return printRoles(users, func(u staff.User) roleRow { return roleRow{u.Name, u.Role, u.Disabled, u.Customer} })
	})
}

type tokenCommand struct {
	Create createToken `cmd:"" help:"Create a token, and print it. It cannot be read again."`
	Revoke revokeToken `cmd:"" help:"Stop a token from working."`
	List   listTokens  `cmd:"" help:"List the tokens."`
}

type createToken struct {
	named
	roleFlag
	customerFlag
}

func (c *createToken) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) (err error) {
		var secret string
		if c.Customer == nil {
			secret, err = staff.CreateToken(ctx, db, commandLineActor, c.Name, c.Role)
		} else {
			secret, err = staff.CreateAgentToken(ctx, db, commandLineActor, c.Name, c.Role, *c.Customer)
		}
		if err == nil {
			fmt.Println(secret)
		}
		return err
	})
}

type revokeToken struct{ named }

func (c *revokeToken) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error { return staff.RevokeToken(ctx, db, commandLineActor, c.Name) })
}

type listTokens struct{ databaseFlags }

func (c *listTokens) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		tokens, err := staff.Tokens(ctx, db)
		if err != nil {
			return err
		}
		return printRoles(tokens, func(t staff.Token) roleRow { return roleRow{t.Name, t.Role, !t.RevokedAt.IsZero(), t.Customer} })
	})
}

type roleRow struct {
	name     string
	role     staff.Role
	revoked  bool
	customer string
}

func printRoles[Row any](rows []Row, columns func(Row) roleRow) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tROLE\tSTATE\tCUSTOMER")
	for _, row := range rows {
		r := columns(row)
		state := "active"
		if r.revoked {
			state = "revoked"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.name, r.role, state, r.customer)
	}
	return table.Flush()
}
