package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
)

// Edit changes a card at its simulated carrier. What is nil stays as it is.
type Edit struct {
	UsageMB  *float64
	RealName *bool
	Stopped  *bool
	// Failing makes every call for the card fail.
	Failing *bool
}

// Card returns a card as its carrier sees it, whether or not it is in the fleet.
func (s *Sandbox) Card(ctx context.Context, iccid string) (simulator.Card, error) {
	iccid, err := fleet.ParseICCID(iccid)
	if err != nil {
		return simulator.Card{}, err
	}
	return s.carrier.Card(ctx, iccid)
}

// SetCard changes a card at its carrier. Once its usage is set, it uses no more data by itself.
func (s *Sandbox) SetCard(ctx context.Context, iccid string, edit Edit) (simulator.Card, error) {
	iccid, err := fleet.ParseICCID(iccid)
	if err != nil {
		return simulator.Card{}, err
	}
	change := simulator.Edit{RealName: edit.RealName, Stopped: edit.Stopped, Failing: edit.Failing}
	if edit.UsageMB != nil {
		used, err := volume.FromMB("usage_mb", *edit.UsageMB)
		if err != nil {
			return simulator.Card{}, err
		}
		change.UsageBytes = &used
		change.BytesPerHour = new(int64)
	}
	return s.carrier.Set(ctx, iccid, change)
}

// Faults returns how an account's carrier misbehaves.
func (s *Sandbox) Faults(ctx context.Context, accountCode string) (simulator.Faults, error) {
	a, err := carrieraccount.Find(ctx, s.app.DB, accountCode)
	if err != nil {
		return simulator.Faults{}, err
	}
	return s.carrier.Faults(ctx, a.Adapter)
}

// SetFaults changes how an account's carrier misbehaves, and has it tried again at once.
func (s *Sandbox) SetFaults(ctx context.Context, accountCode string, faults simulator.Faults) error {
	a, err := carrieraccount.Find(ctx, s.app.DB, accountCode)
	if err := cmp.Or(err,
		fault.Between("latency_ms", int64(faults.LatencyMS), 0, 60_000),
		fault.Between("error_percent", int64(math.Round(100*faults.ErrorRate)), 0, 100),
		fault.Between("calls_per_second", int64(faults.CallsPerSecond), 0, callsPerSecond),
		fault.Between("token_life_ms", int64(faults.TokenLifeMS), 0, 3_600_000),
	); err != nil {
		return err
	}
	if err := s.carrier.SetFaults(ctx, a.Adapter, faults); err != nil {
		return err
	}
	_, err = s.app.DB.ExecContext(ctx, "update call_budgets set backoffs = 0, backoff_until = null where account_id = ?", a.ID)
	if err != nil {
		return fmt.Errorf("end the back-off of account %s: %w", accountCode, err)
	}
	return nil
}
