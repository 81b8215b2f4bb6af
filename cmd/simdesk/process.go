package main

import (
	"context"
	"log/slog"
	"slices"

	"golang.org/x/sync/errgroup"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/sandbox"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/postgres"
	"simdesk/app/platform/store"
	"simdesk/app/work/notify"
	"simdesk/jobs"
	"simdesk/views/alerting"
	"simdesk/web/api"
)

// process is the product, opened on its database.
type process struct {
	*app.App
	cookieKey []byte
	// sandbox is nil in a real installation.
	sandbox *sandbox.Sandbox
	closers []func()
}

// openOptions say how a command opens the product.
type openOptions struct {
	access databaseAccess
	kind   install.Kind
	// plan creates the sandbox, if there is none yet.
	plan *sandbox.Plan
}

// withProduct runs work on the product, and then closes whatever was opened for it.
func (f *databaseFlags) withProduct(ctx context.Context, log *slog.Logger, how openOptions, work func(*process) error) error {
	p := &process{}
	defer func() {
		for _, release := range slices.Backward(p.closers) {
			release()
		}
	}()
	if err := p.open(ctx, log, f, how); err != nil {
		return err
	}
	return work(p)
}

func (p *process) open(ctx context.Context, log *slog.Logger, f *databaseFlags, how openOptions) error {
	url, stop, err := f.connect(ctx, log, how.access)
	if err != nil {
		return err
	}
	p.closers = append(p.closers, stop)

	if err := f.checkKeyIsThere(ctx, url); err != nil {
		return err
	}
	keys, box, err := f.loadKeys()
	if err != nil {
		return err
	}
	db, found, err := install.Open(ctx, url, install.Claim{
		Kind: how.kind, Zone: f.Zone, KeyFingerprint: box.Fingerprint(), Migrate: how.access == own,
	})
	if err != nil {
		return err
	}
	p.App = app.New(db, box, log)
	p.cookieKey = keys.Cookie
	p.closers = append(p.closers, db.Close)
	if f.DatabaseURL == "" && postgres.Exists(f.Data) {
		db.Health.DatabaseFolder = f.Data
	}
	p.Notifier.Word = alerting.Word
	p.Webhooks.Encode = api.EncodeEvent
	if f.InternalChannels {
		p.Notifier.Reach = notify.Internal
	}

	switch {
	case how.plan != nil:
		p.sandbox, err = sandbox.Open(ctx, p.App, *how.plan)
	case found.Sandbox:
		p.sandbox, err = sandbox.Join(ctx, p.App)
	}
	if p.sandbox != nil {
		p.closers = append(p.closers, p.sandbox.Close)
	}
	return err
}

// withDatabase runs a short task that needs no keys.
func (f *databaseFlags) withDatabase(ctx context.Context, log *slog.Logger, work func(*store.DB) error) error {
	return f.withURL(ctx, log, visit, func(url string) error {
		db, found, err := install.Open(ctx, url, install.Claim{Zone: f.Zone})
		if err != nil {
			return err
		}
		defer db.Close()
		if found.Sandbox {
			t, err := sandbox.ReadTime(ctx, db)
			if err != nil {
				return err
			}
			db.Clock = clock.NewManual(t.Now)
		}
		return work(db)
	})
}

// work does the background work until ctx ends.
func (p *process) work(ctx context.Context) error {
	tasks := []func(context.Context) error{p.watch, func(ctx context.Context) error { return jobs.Run(ctx, p.App) }}
	if p.sandbox != nil {
		tasks = append(tasks, p.sandbox.Run)
	}
	return runAll(ctx, tasks...)
}

// watch keeps an eye on the database until ctx ends. Every process that stays up does.
func (p *process) watch(ctx context.Context) error {
	limitMemory()
	p.Watchdog.Run(ctx)
	return nil
}

// runAll runs tasks until ctx ends or one of them fails.
func runAll(ctx context.Context, tasks ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, task := range tasks {
		group.Go(func() error { return task(ctx) })
	}
	return group.Wait()
}
