package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/demo"
	"simdesk/app/platform/fault"
)

type demoCommand struct {
	databaseFlags
	consoleFlags
	Cards int       `default:"3000" placeholder:"N" help:"How many cards a new demo has (3000). With 0 it has only the carrier accounts."`
	Now   time.Time `placeholder:"TIME" help:"Where a new demo's clock stands still, such as 2026-03-10T09:00:00+08:00. Without it the clock runs."`
}

func (c *demoCommand) check() error {
	if err := fault.Between("--cards", int64(c.Cards), 0, demo.MaxCards); err != nil || c.Now.IsZero() {
		return err
	}
	return sandbox.CheckTime("--now", c.Now)
}

func (c *demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	if err := errors.Join(c.check(), c.useDefaultFolder(demoFolder)); err != nil {
		return err
	}
	site, err := c.listen("127.0.0.1", log)
	if err != nil {
		return err
	}
	plan := &sandbox.Plan{Now: c.Now, Fill: func(ctx context.Context, a *app.App) error {
		return demo.Fill(ctx, a, c.Cards, os.Stdout)
	}}
	return c.withProduct(ctx, log, openOptions{access: own, kind: install.Sandbox, plan: plan}, func(p *process) error {
		if err := c.leaveURL(); err != nil {
			return err
		}
		access, err := demo.Admit(ctx, p.DB, c.Data)
		if err != nil {
			return err
		}
		otherUsers := "operator, support, reviewer"
		if access.HasAgent {
			otherUsers += "; or agent, who sees one customer"
		}
		fmt.Printf(demoInstructions, site.url(), otherUsers, access.Password, access.TokenPath, c.Data, p.DB.Clock.Now().Format(time.RFC3339))
		if access.AdminChanged {
			fmt.Printf("That password is not admin's any more, or the database came from another folder. For a new one, run: simdesk user reset admin --data %q\n", c.Data)
		}
		return runAll(ctx, site.serve(c.console(p)), p.work)
	})
}

const demoInstructions = `
The SimDesk demo is at %s

  Sign in as   admin (or %s)
  Password     %s
  API token    in %s
  Data folder  %s
  Clock        %s

Its carriers are simulated. Ctrl-C stops it, and the next run carries on.
`

// leaveURL tells the processes that join by --data which database this run uses.
func (c *demoCommand) leaveURL() error {
	path := filepath.Join(c.Data, urlFile)
	if c.DatabaseURL != "" {
		return atomic.WriteFile(path, strings.NewReader(c.DatabaseURL))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
