package simulator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/platform/optional"
)

// ErrInvalid marks a refused setting. The error's text names the field.
var ErrInvalid = errors.New("invalid")

// Edit changes the fields that are set.
type Edit struct {
	UsageBytes   *int64              `json:"usage_bytes"`
	BytesPerHour *int64              `json:"bytes_per_hour"`
	RealName     *bool               `json:"real_name"`
	Stopped      *bool               `json:"stopped"`
	StopReason   *carrier.StopReason `json:"stop_reason"`
	Cancelled    *bool               `json:"cancelled"`
	Inactive     *bool               `json:"inactive"`
	Stage        *Stage              `json:"stage"`
	PoweredOff   *bool               `json:"powered_off"`
	Offline      *bool               `json:"offline"`
	DataOff      *bool               `json:"data_off"`
	Transferred  *bool               `json:"transferred"`
	Failing      *bool               `json:"failing"`
	MSISDN       *string             `json:"msisdn"`
	// Group is the id of a group, which is added if it is new. A blank takes the card out of its group.
	Group    *string `json:"group"`
	Unlisted *bool   `json:"unlisted"`
	// DayEndBytes is this month's usage up to the last midnight. It stands for the rest of the month, or until it is set again.
	DayEndBytes *int64 `json:"day_end_bytes"`
	// ClosingBytes is the final usage of the cycle before the present one, and stays with that cycle.
	ClosingBytes *int64 `json:"closing_bytes"`
	// OwnFigures has both kinds of figure follow the counter, from the next midnight on.
	OwnFigures *bool `json:"own_figures"`
}

// Card returns a card's state. Every ICCID is known.
func (s *Simulator) Card(ctx context.Context, iccid string) (Card, error) {
	if err := checkICCID(iccid); err != nil {
		return Card{}, err
	}
	cards, err := s.Cards.Get(ctx, []string{iccid})
	if err != nil {
		return Card{}, err
	}
	return cards[0], nil
}

// Set changes a card behind its owner's back, so it starts no cool-down.
func (s *Simulator) Set(ctx context.Context, iccid string, edit Edit) (Card, error) {
	if err := cmp.Or(checkICCID(iccid), edit.check()); err != nil {
		return Card{}, err
	}
	if edit.Group != nil && *edit.Group != "" {
		if err := s.addGroupIfNew(ctx, *edit.Group); err != nil {
			return Card{}, err
		}
	}
	now := s.Clock.Now()
	return s.Cards.Update(ctx, iccid, func(card *Card) { edit.apply(card, now) })
}

// StopReasons lists the reasons for which a card can be stopped.
func StopReasons() []carrier.StopReason { return slices.Sorted(maps.Keys(oneLinkReasonPositions)) }

func checkICCID(iccid string) error {
	if !iccidShape.MatchString(iccid) {
		return fmt.Errorf("%w iccid: use up to 32 letters and digits", ErrInvalid)
	}
	return nil
}

func (e Edit) check() error {
	if e.StopReason != nil && *e.StopReason != "" && !slices.Contains(StopReasons(), *e.StopReason) {
		return fmt.Errorf("%w stop_reason: no such reason", ErrInvalid)
	}
	if e.Stage != nil && !slices.Contains(Stages, *e.Stage) {
		return fmt.Errorf("%w stage: use one of %q", ErrInvalid, Stages)
	}
	if e.MSISDN != nil && *e.MSISDN != "" && !numberShape.MatchString(*e.MSISDN) {
		return fmt.Errorf("%w msisdn: use up to 20 digits", ErrInvalid)
	}
	return cmp.Or(
		inRange("usage_bytes", e.UsageBytes, MaxUsageBytes), inRange("bytes_per_hour", e.BytesPerHour, MaxUsageBytes),
		inRange("day_end_bytes", e.DayEndBytes, MaxUsageBytes), inRange("closing_bytes", e.ClosingBytes, MaxUsageBytes),
	)
}

func inRange[N int | int64 | float64](field string, value *N, most N) error {
	if value == nil || (*value >= 0 && *value <= most) {
		return nil
	}
	return fmt.Errorf("%w %s: use 0 to %v", ErrInvalid, field, most)
}

func (e Edit) apply(card *Card, now time.Time) {
	if e.OwnFigures != nil {
		card.Figures.setOwn(*e.OwnFigures, now)
	}
	if e.UsageBytes != nil {
		card.Figures.noteChange(card.UsageBytes, now)
		card.lowerCounter(*e.UsageBytes)
	}
	card.Figures.DayEnds = withFigure(card.Figures.DayEnds, e.DayEndBytes, now)
	card.Figures.Closings = withFigure(card.Figures.Closings, e.ClosingBytes, now)
	if e.Stopped != nil && *e.Stopped != card.Stopped {
		card.turn(*e.Stopped, now)
	}
	optional.SetIfGiven(&card.UsageBytes, e.UsageBytes)
	optional.SetIfGiven(&card.BytesPerHour, e.BytesPerHour)
	optional.SetIfGiven(&card.RealName, e.RealName)
	optional.SetIfGiven(&card.Cancelled, e.Cancelled)
	optional.SetIfGiven(&card.Inactive, e.Inactive)
	optional.SetIfGiven(&card.Stage, e.Stage)
	optional.SetIfGiven(&card.PoweredOff, e.PoweredOff)
	optional.SetIfGiven(&card.Offline, e.Offline)
	optional.SetIfGiven(&card.DataOff, e.DataOff)
	optional.SetIfGiven(&card.Transferred, e.Transferred)
	optional.SetIfGiven(&card.Failing, e.Failing)
	optional.SetIfGiven(&card.MSISDN, e.MSISDN)
	optional.SetIfGiven(&card.GroupID, e.Group)
	optional.SetIfGiven(&card.Unlisted, e.Unlisted)
	if card.Stopped {
		optional.SetIfGiven(&card.StopReason, e.StopReason)
	}
}
