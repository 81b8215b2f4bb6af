// Package app is the product, with no HTTP or HTML in it. This package wires
// the parts below it together, and says what work is due.
package app

import (
	"log/slog"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
	"simdesk/app/work/carriercheck"
	"simdesk/app/work/diagnose"
	"simdesk/app/work/figures"
	"simdesk/app/work/groupwatch"
	"simdesk/app/work/importer"
	"simdesk/app/work/monitor"
	"simdesk/app/work/notify"
	"simdesk/app/work/poll"
	"simdesk/app/work/webhooks"
)

// App is the parts that hold state or need each other. The rest of the product is functions of DB.
type App struct {
	DB        *store.DB
	Log       *slog.Logger
	Engine    *engine.Engine
	Accounts  *carrieraccount.Directory
	Poller    *poll.Poller
	Diagnoser *diagnose.Diagnoser
	Checker   *carriercheck.Checker
	Batches   *batch.Runner
	Imports   *importer.Importer
	Notifier  *notify.Notifier
	Watchdog  *monitor.Watchdog
	Webhooks  *webhooks.Sender
}

// New wires the product on a database.
func New(db *store.DB, box *secret.Box, log *slog.Logger) *App {
	a := &App{DB: db, Log: log, Engine: engine.New(db, log), Accounts: &carrieraccount.Directory{DB: db, Box: box}}
	a.Batches = &batch.Runner{DB: db, Engine: a.Engine, Log: log}
	a.Imports = &importer.Importer{DB: db, Engine: a.Engine, Log: log}
	a.Poller = &poll.Poller{DB: db, Engine: a.Engine, Gateways: a.Accounts, Log: log, Report: a.Batches.Report}
	a.Diagnoser = &diagnose.Diagnoser{DB: db, Poller: a.Poller, Log: log}
	a.Checker = &carriercheck.Checker{DB: db, Engine: a.Engine, Poller: a.Poller, Log: log}
	passes := &figures.Reader{DB: db, Engine: a.Engine, Log: log}
	groups := &groupwatch.Watcher{DB: db}
	a.Poller.AccountWork = map[schedule.Kind]poll.AccountWork{
		schedule.DayEnd: passes.DayEnds, schedule.Closing: passes.Closings,
		schedule.GroupTotals: groups.Totals, schedule.GroupMembers: groups.Members,
	}
	a.Notifier = &notify.Notifier{DB: db, Box: box, Log: log}
	a.Webhooks = &webhooks.Sender{DB: db, Channels: a.Notifier, Log: log}
	a.Watchdog = &monitor.Watchdog{DB: db, Notifier: a.Notifier, Log: log}
	return a
}
