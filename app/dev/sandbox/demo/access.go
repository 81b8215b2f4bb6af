package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const tokenName = "demo"

// Access is how people and programs get into a demo.
type Access struct {
	// Password is that of one user for each role, who is named after it, and of the agent.
	Password string
	// AdminChanged is set when the admin has been given another password, or disabled.
	AdminChanged bool
	// HasAgent is not set in a demo that was made without cards, which has no customer for one.
	HasAgent  bool
	TokenPath string
}

// Admit makes sure of the demo's users and its admin token. Their secrets are
// generated once, and kept in dir for its owner alone.
func Admit(ctx context.Context, db *store.DB, dir string) (access Access, err error) {
	access.TokenPath = filepath.Join(dir, "api-token")
	if err := keepToken(ctx, db, access.TokenPath); err != nil {
		return access, err
	}
	if access.Password, err = keepPassword(filepath.Join(dir, "password")); err != nil {
		return access, err
	}
	for _, role := range staff.Roles {
		user, err := staff.FindUser(ctx, db, string(role))
		if fault.As(err) != nil {
			_, err = staff.AddUser(ctx, db, oplog.System, string(role), role, access.Password)
		} else if err == nil && role == staff.Admin {
			access.AdminChanged = !user.SignsInWith(access.Password)
		}
		if err != nil {
			return access, err
		}
	}
	access.HasAgent, err = admitAgent(ctx, db, access.Password)
	return access, err
}

func keepPassword(path string) (string, error) {
	password, err := readSecret(path)
	if err != nil || password != "" {
		return password, err
	}
	password = rand.Text()[:16]
	return password, writeSecret(path, password)
}

// keepToken replaces the token only if the file is missing, or no longer works.
func keepToken(ctx context.Context, db *store.DB, path string) error {
	token, err := readSecret(path)
	if err != nil {
		return err
	}
	if _, err := staff.Authenticate(ctx, db, token); fault.As(err) == nil {
		return err
	}
	if err := staff.RevokeToken(ctx, db, oplog.System, tokenName); err != nil && fault.As(err) == nil {
		return err
	}
	if token, err = staff.CreateToken(ctx, db, oplog.System, tokenName, staff.Admin); err != nil {
		return err
	}
	return writeSecret(path, token)
}

// readSecret returns a blank for a missing file.
func readSecret(path string) (string, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(text)), err
}

// writeSecret puts a whole file in place. A new one gets mode 0600.
func writeSecret(path, secret string) error {
	return atomic.WriteFile(path, strings.NewReader(secret+"\n"))
}
