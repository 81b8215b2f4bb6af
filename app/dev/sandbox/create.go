package sandbox

import (
	"context"
	"time"

	"simdesk/app"
	"simdesk/app/carrier/adapters"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// callsPerSecond is more than the simulator can answer, so that no budget holds a sandbox up.
const callsPerSecond = 10_000

// groupedAccount is the one whose carrier has groups.
const groupedAccount = "mobile"

var accounts = []struct {
	code, name, adapter string
	coolDownSeconds     int64
}{
	{groupedAccount, "中国移动 China Mobile", "onelink", 180},
	{"unicom", "中国联通 China Unicom", "unicom", 0},
	{"telecom", "中国电信 China Telecom", "telecom", 0},
	{"cisco", "Cisco Control Center", "cisco", 0},
}

// Plan describes a new sandbox.
type Plan struct {
	// Now is where the clock stands still. When it is zero, the clock runs.
	Now time.Time
	// Fill adds to the accounts. After an interruption it is called again.
	Fill func(context.Context, *app.App) error
}

// Open is Join, after creating the sandbox if there is none. It counts as
// created only once all of it is there, so a killed run is simply done again.
func Open(ctx context.Context, a *app.App, plan Plan) (*Sandbox, error) {
	ready, err := isReady(ctx, a.DB)
	if err != nil {
		return nil, err
	}
	if ready {
		return attach(ctx, a)
	}
	if _, err := a.DB.ExecContext(ctx, "insert into sandbox (ahead_micros, used_until, ready) values (0, now(), false) on conflict do nothing"); err != nil {
		return nil, err
	}
	s, err := attach(ctx, a)
	if err != nil {
		return nil, err
	}
	if err := s.create(ctx, plan); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func isReady(ctx context.Context, db *store.DB) (bool, error) {
	return db.NewSelect().Table("sandbox").Where("ready").Exists(ctx)
}

func (s *Sandbox) create(ctx context.Context, plan Plan) error {
	if err := s.startClock(ctx, plan.Now); err != nil {
		return err
	}
	if err := s.addAccounts(ctx); err != nil {
		return err
	}
	if plan.Fill != nil {
		if err := plan.Fill(ctx, s.app); err != nil {
			return err
		}
	}
	_, err := s.app.DB.ExecContext(ctx, "update sandbox set ready = true")
	return err
}

func (s *Sandbox) addAccounts(ctx context.Context) error {
	db := s.app.DB
	stored, err := carrieraccount.All(ctx, db)
	if err != nil {
		return err
	}
	// The app's own directory takes no account, now that it is a sandbox's.
	directory := &carrieraccount.Directory{DB: db, Box: s.app.Accounts.Box}
	for _, wanted := range accounts {
		adapter, _ := adapters.Named(wanted.adapter)
		draft := carrieraccount.Defaults(adapter)
		draft.Code = wanted.code
		draft.Name = wanted.name
		draft.Credentials = Credentials
		// Should this address ever be dialled, it reaches no real carrier.
		draft.BaseURL = "https://simulator.invalid/" + adapter.Name
		draft.LagSeconds = 0
		draft.CoolDownSeconds = wanted.coolDownSeconds
		draft.CallsPerSecond = callsPerSecond
		_, err = stored.ByCode(wanted.code)
		if err == nil {
			err = directory.Edit(ctx, oplog.System, draft)
		} else {
			_, err = directory.Add(ctx, oplog.System, draft)
		}
		if err != nil {
			return err
		}
	}
	_, err = db.ExecContext(ctx, "update accounts set enforcing = true")
	return err
}
