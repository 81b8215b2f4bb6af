package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"os"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/bench"
	"simdesk/app/dev/bench/leak"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/postgres"
	"simdesk/app/platform/secret"
	"simdesk/jobs"
	"simdesk/web"
	"simdesk/web/api"
)

type benchCommand struct {
	What        string `arg:"" env:"-" enum:"rollover,poll,month-end,handover,workers,upkeep,self-check,events,resume,renew,leak,pool,upgrade,pages,all" help:"rollover, poll, month-end, handover, workers, upkeep, self-check, events, resume, renew, leak, pool, upgrade or pages; or all, for poll, rollover, pages and month-end on one fleet."`
	Fleet       int64  `placeholder:"N" help:"How many cards to generate: 200000, but 1000000 for leak and upgrade, 10000 for resume, 230000 for pool, 500000 for handover and 50000 for self-check."`
	Due         int64  `placeholder:"N" help:"How many of them are due at once: 10000, or all of a smaller fleet."`
	Runs        int64  `placeholder:"N" help:"How often to time each thing: 5 times for poll and rollover, and 20 for a page."`
	Baselines   bool   `default:"true" negatable:"" help:"Compare poll and rollover with a job per item, and with bare SQL."`
	ResumesOnly bool   `help:"End month-end once the resumes are queued."`
	ShortLedger bool   `help:"Generate 5 days of ledger in place of 30, for a fleet that would not fit on the disk."`
	GroupSize   int64  `placeholder:"N" default:"1000" help:"For leak: how many cards each of the carrier's groups has."`
	Seed        uint64 `placeholder:"N" default:"2026" help:"For leak: the seed of the traffic."`
	JSON        bool   `help:"Print the result on one line."`
	DatabaseURL string `env:"SIMDESK_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"A server for the scratch database. Without it one is run in a temporary folder."`
}

func (c *benchCommand) Run(ctx context.Context, log *slog.Logger) error {
	c.Fleet = cmp.Or(c.Fleet, map[string]int64{"leak": 1_000_000, "upgrade": 1_000_000, "resume": 10_000, "pool": 230_000, "handover": 500_000, "self-check": 50_000}[c.What], 200_000)
	c.Due = cmp.Or(c.Due, min(10_000, c.Fleet))
	if err := cmp.Or(fault.Between("--fleet", c.Fleet, 100, 100_000_000), fault.Between("--due", c.Due, 1, c.Fleet), fault.Between("--runs", c.Runs, 0, 1000)); err != nil {
		return err
	}
	if c.What == "leak" {
		return c.print(bench.Leak(leak.Setup{Fleet: c.Fleet, GroupSize: c.GroupSize, Seed: c.Seed}, os.Stderr))
	}

	limitMemory()
	if c.DatabaseURL == "" {
		dir, err := os.MkdirTemp("", "simdesk-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		server, err := postgres.Start(ctx, postgres.Options{Dir: dir, Log: log})
		if err != nil {
			return err
		}
		defer server.Stop()
		c.DatabaseURL = server.URL()
	}
	return bench.WithScratch(ctx, c.DatabaseURL, func(url string) error { return c.measure(ctx, url, log) })
}

func (c *benchCommand) measure(ctx context.Context, url string, log *slog.Logger) error {
	if c.What == "upgrade" {
		return c.print(bench.TimeUpgrade(ctx, url, c.Fleet, os.Stderr))
	}
	key := make([]byte, secret.KeySize)
	_, keyErr := rand.Read(key)
	box, err := secret.NewBox(key)
	if err := errors.Join(keyErr, err); err != nil {
		return err
	}
	db, _, err := install.Open(ctx, url, install.Claim{Migrate: true})
	if err != nil {
		return err
	}
	defer db.Close()

	rig := &bench.Rig{
		App: app.New(db, box, log), Work: jobs.Run, Progress: os.Stderr,
		Fleet: c.Fleet, Due: c.Due, Runs: c.Runs, Baselines: c.Baselines, ResumesOnly: c.ResumesOnly, ShortLedger: c.ShortLedger,
	}
	console := web.New(web.Config{App: rig.App, CookieKey: key})
	switch c.What {
	case "rollover":
		return c.print(rig.Rollover(ctx))
	case "poll":
		return c.print(rig.Poll(ctx))
	case "month-end":
		return c.print(rig.MonthEnd(ctx))
	case "handover":
		return c.print(rig.HandOver(ctx))
	case "workers":
		return c.print(rig.Workers(ctx))
	case "upkeep":
		return c.print(rig.Upkeep(ctx))
	case "self-check":
		return c.print(rig.SelfCheck(ctx))
	case "events":
		rig.Webhooks.Encode = api.EncodeEvent
		return c.print(rig.Events(ctx))
	case "resume":
		return c.print(rig.Resume(ctx))
	case "pool":
		return c.print(rig.Pool(ctx, console))
	case "renew":
		return c.print(rig.Renew(ctx))
	case "pages":
		return c.print(rig.Pages(ctx, console))
	default:
		return c.print(rig.All(ctx, console))
	}
}

func (c *benchCommand) print(result any, err error) error {
	if err != nil && !errors.Is(err, bench.ErrWrongPage) {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	if !c.JSON {
		out.SetIndent("", "  ")
	}
	return errors.Join(out.Encode(result), err)
}
