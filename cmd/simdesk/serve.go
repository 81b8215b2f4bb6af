package main

import (
	"context"
	"fmt"
	"log/slog"

	"simdesk/app/admin/install"
	"simdesk/app/domain/staff"
	"simdesk/web"
)

// everyInterface is where platforms that set PORT expect a process to listen.
const everyInterface = ""

type serveCommand struct {
	databaseFlags
	consoleFlags
}

func (c *serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	site, err := c.listen(everyInterface, log)
	if err != nil {
		return err
	}
	return c.withProduct(ctx, log, openOptions{access: own, kind: install.Real}, func(p *process) error {
		if err := announce(ctx, p, site); err != nil {
			return err
		}
		return runAll(ctx, site.serve(c.console(p)), p.work)
	})
}

type webCommand struct {
	databaseFlags
	consoleFlags
}

func (c *webCommand) Run(ctx context.Context, log *slog.Logger) error {
	site, err := c.listen(everyInterface, log)
	if err != nil {
		return err
	}
	return c.withProduct(ctx, log, openOptions{access: join}, func(p *process) error {
		if err := announce(ctx, p, site); err != nil {
			return err
		}
		return runAll(ctx, site.serve(c.console(p)), p.watch)
	})
}

// announce prints the console's address and, while there is no admin, the link that creates one.
func announce(ctx context.Context, p *process, site *site) error {
	secret, err := staff.OfferSetup(ctx, p.DB)
	if err != nil {
		return err
	}
	fmt.Println("SimDesk is at", site.url())
	if secret != "" {
		fmt.Println("Create the first admin within the hour, at", site.url()+web.SetupPath(secret))
	}
	return nil
}

type workerCommand struct{ databaseFlags }

func (c *workerCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.withProduct(ctx, log, openOptions{access: join}, func(p *process) error {
		log.Info("worker started", "version", version)
		return p.work(ctx)
	})
}

type migrateCommand struct{ databaseFlags }

func (c *migrateCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.withURL(ctx, log, visit, func(url string) error {
		db, _, err := install.Open(ctx, url, install.Claim{Zone: c.Zone, Migrate: true})
		if err != nil {
			return err
		}
		db.Close()
		fmt.Println("The database is up to date.")
		return nil
	})
}
