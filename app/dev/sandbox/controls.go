package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"simdesk/app/carrier"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
)

const maxGroupName = 100

// Edit changes a card at its simulated carrier. What is nil stays as it is.
type Edit struct {
	UsageMB  *float64
	RealName *bool
	Stopped  *bool
	// StopReason stops the card too, unless it is blank or Stopped is set.
	StopReason *carrier.StopReason
	Cancelled  *bool
	// Inactive is a card that has yet to be activated, from its Stage.
	Inactive *bool
	Stage    *simulator.Stage
	// Powered and Online describe its device, and DataService the carrier's data switch.
	Powered, Online, DataService *bool
	// Failing makes every call for the card fail.
	Failing *bool
	// DayEndMB is this cycle's usage up to the last midnight, and ClosingMB all of the cycle before.
	DayEndMB  *float64
	ClosingMB *float64
	// Unlisted leaves the card out of both kinds of figure.
	Unlisted *bool
	// Group is the id of the carrier's group, or blank for none.
	Group *string
}

// Card returns a card as its carrier sees it, whether or not it is in the fleet.
func (s *Sandbox) Card(ctx context.Context, iccid string) (simulator.Card, error) {
	iccid, err := fleet.ParseICCID(iccid)
	if err != nil {
		return simulator.Card{}, err
	}
	return s.carrier.Card(ctx, iccid)
}

// SetCard changes a card at its carrier. Once its usage is set, it uses no
// more data by itself, and has only the figures that are set too.
func (s *Sandbox) SetCard(ctx context.Context, iccid string, edit Edit) (simulator.Card, error) {
	iccid, err := fleet.ParseICCID(iccid)
	if err != nil {
		return simulator.Card{}, err
	}
	change, err := edit.atCarrier()
	if err != nil {
		return simulator.Card{}, err
	}
	card, err := s.carrier.Set(ctx, iccid, change)
	if err == nil && edit.changesFigures() {
		err = s.noteFiguresSet(ctx, iccid)
	}
	if err == nil && edit.Group != nil {
		err = s.askForGroupsAgain(ctx)
	}
	if err == nil && card.Inactive && (edit.Inactive != nil || edit.Stage != nil) {
		err = s.readStatusAgain(ctx, iccid)
	}
	return card, err
}

// readStatusAgain has a card's status read at once. A real card is inactive from the start, and so at its first check.
func (s *Sandbox) readStatusAgain(ctx context.Context, iccid string) error {
	_, err := s.app.DB.ExecContext(ctx, `update calls set due_at = least(due_at, ?)
		where card_id = (select id from cards where iccid = ?) and kind = ? and batch_id = 0`, s.clock.Now(), iccid, schedule.Status)
	if err != nil {
		return fmt.Errorf("have the status of card %s read again: %w", iccid, err)
	}
	return nil
}

func (e Edit) changesFigures() bool {
	return e.DayEndMB != nil || e.ClosingMB != nil || e.Unlisted != nil
}

func (e Edit) atCarrier() (simulator.Edit, error) {
	usage, usageErr := optionalBytes("usage_mb", e.UsageMB)
	dayEnd, dayEndErr := optionalBytes("day_end_mb", e.DayEndMB)
	closing, closingErr := optionalBytes("closing_mb", e.ClosingMB)
	if err := cmp.Or(usageErr, dayEndErr, closingErr); err != nil {
		return simulator.Edit{}, err
	}
	if e.Group != nil && *e.Group != "" && !simulator.IsGroupID(*e.Group) {
		return simulator.Edit{}, fault.Invalid("group", "error.sandbox_group_id")
	}
	givesReason := e.StopReason != nil && *e.StopReason != ""
	if givesReason {
		if err := fault.OneOf("stop_reason", *e.StopReason, simulator.StopReasons()...); err != nil {
			return simulator.Edit{}, err
		}
		e.Stopped = cmp.Or(e.Stopped, new(true))
	}
	if e.Stage != nil && *e.Stage != simulator.Awaiting {
		if err := fault.OneOf("stage", *e.Stage, simulator.InTest, simulator.InStock); err != nil {
			return simulator.Edit{}, err
		}
	}
	change := simulator.Edit{
		UsageBytes: usage, DayEndBytes: dayEnd, ClosingBytes: closing,
		RealName: e.RealName, Stopped: e.Stopped, Failing: e.Failing, Unlisted: e.Unlisted, Group: e.Group,
		StopReason: e.StopReason, Cancelled: e.Cancelled, Inactive: e.Inactive, Stage: e.Stage,
		PoweredOff: opposite(e.Powered), Offline: opposite(e.Online), DataOff: opposite(e.DataService),
	}
	if usage != nil {
		change.BytesPerHour = new(int64)
		change.OwnFigures = new(false)
	}
	return change, nil
}

func opposite(value *bool) *bool {
	if value == nil {
		return nil
	}
	return new(!*value)
}

func optionalBytes(field string, mb *float64) (*int64, error) {
	if mb == nil {
		return nil, nil
	}
	bytes, err := volume.FromMB(field, *mb)
	return &bytes, err
}

// SetGroup adds a group at the carrier, or replaces its name and allowance. A blank name is the id.
func (s *Sandbox) SetGroup(ctx context.Context, id, name string, allowanceMB float64) (simulator.Group, error) {
	if !simulator.IsGroupID(id) {
		return simulator.Group{}, fault.Invalid("group_id", "error.sandbox_group_id")
	}
	name, nameErr := fault.RequiredLine("name", cmp.Or(name, id), maxGroupName)
	allowance, allowanceErr := volume.FromMB("allowance_mb", allowanceMB)
	if err := cmp.Or(nameErr, allowanceErr); err != nil {
		return simulator.Group{}, err
	}
	group := simulator.Group{ID: id, Name: name, AllowanceBytes: allowance}
	if err := s.carrier.SetGroup(ctx, group); err != nil {
		return simulator.Group{}, err
	}
	return group, s.askForGroupsAgain(ctx)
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
		fault.Between("day_end_delay_hours", int64(faults.DayEndDelayHours), 0, simulator.MaxDayEndDelayHours),
		fault.Between("missing_percent", int64(math.Round(100*faults.MissingRate)), 0, 100),
	); err != nil {
		return err
	}
	before, err := s.carrier.Faults(ctx, a.Adapter)
	if err != nil {
		return err
	}
	if err := s.carrier.SetFaults(ctx, a.Adapter, faults); err != nil {
		return err
	}
	moreFiguresShow := faults.DayEndDelayHours < before.DayEndDelayHours || faults.MissingRate < before.MissingRate
	if moreFiguresShow {
		if err := figurepass.AskAgain(ctx, s.app.DB, a.ID, s.clock.Now()); err != nil {
			return err
		}
	}
	_, err = s.app.DB.ExecContext(ctx, "update call_budgets set backoffs = 0, backoff_until = null where account_id = ?", a.ID)
	if err != nil {
		return fmt.Errorf("end the back-off of account %s: %w", accountCode, err)
	}
	return nil
}
