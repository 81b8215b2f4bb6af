package sandbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/work/monitor"
)

// settleEvery is how often Settle looks. Workers by themselves look twice a second.
const settleEvery = 20 * time.Millisecond

// UnsettledError names the work that remained when Settle gave up.
type UnsettledError struct{ Remaining []string }

func (e *UnsettledError) Error() string {
	return "work is still due or running: " + strings.Join(e.Remaining, ", ")
}

// Settle returns once the workers have nothing due or running, follow-up work
// included, and the alerts are up to date. Past its patience it returns an *UnsettledError.
func (s *Sandbox) Settle(ctx context.Context) error { return s.SettleWithin(ctx, s.Patience) }

// SettleWithin is Settle with another patience.
func (s *Sandbox) SettleWithin(ctx context.Context, patience time.Duration) error {
	if err := s.askForFiguresAgain(ctx); err != nil {
		return err
	}
	for giveUp := time.Now().Add(patience); ; {
		remaining, err := s.Remaining(ctx)
		if err == nil && len(remaining) == 0 {
			err = monitor.Run(ctx, s.app.DB)
			if err == nil {
				remaining, err = s.Remaining(ctx)
			}
		}
		if err != nil || len(remaining) == 0 {
			return err
		}
		if time.Now().After(giveUp) {
			return &UnsettledError{Remaining: remaining}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(settleEvery):
		}
	}
}

// Remaining names the kinds of work that are due or running, and prompts the workers to take them.
func (s *Sandbox) Remaining(ctx context.Context) (kinds []string, err error) {
	// A batch that begins or ends while the tables are read could hide its follow-up work.
	before, err := s.readLeases(ctx)
	if err != nil {
		return nil, err
	}
	due, err := s.app.Dispatch(ctx)
	if err != nil {
		return nil, err
	}
	for _, job := range due {
		kinds = append(kinds, job.Kind())
	}
	if len(kinds) == 0 {
		if kinds, err = s.recovering(ctx); err != nil {
			return nil, err
		}
	}
	after, err := s.readLeases(ctx)
	if before.Alive || after != before {
		kinds = append(kinds, "calls under way")
	}
	slices.Sort(kinds)
	return slices.Compact(kinds), err
}

type leases struct {
	Alive bool
	Taken int64
}

func (s *Sandbox) readLeases(ctx context.Context) (l leases, err error) {
	err = s.app.DB.NewRaw(`select exists (select from call_leases where expires_at > clock_timestamp()) as alive,
		(select coalesce(sum(claims), 0)::bigint from call_budgets) as taken`).Scan(ctx, &l)
	return l, err
}

// recovering names the healthy carriers whose calls only wait for a back-off to end.
// One with a simulated fault may never recover, and is not waited for.
func (s *Sandbox) recovering(ctx context.Context) (names []string, err error) {
	lanes, err := callbudget.DueLanes(ctx, s.app.DB, s.clock.Now())
	lanes = slices.DeleteFunc(lanes, callbudget.Lane.KeptBack)
	if err != nil || len(lanes) == 0 {
		return nil, err
	}
	accounts, err := carrieraccount.All(ctx, s.app.DB)
	if err != nil {
		return nil, err
	}
	for _, lane := range lanes {
		a := accounts.ByID(lane.AccountID)
		faults, err := s.carrier.Faults(ctx, a.Adapter)
		if err != nil {
			return nil, err
		}
		if !lane.BackingOff || faults == (simulator.Faults{}) {
			names = append(names, "calls to "+a.Code)
		}
	}
	return names, nil
}
