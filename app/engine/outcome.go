package engine

import (
	"slices"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// Outcome is the difference that a change makes, or would make. It leaves out what the clock had made due anyway.
type Outcome struct {
	// Packages has those that end before those that start.
	Packages []PackageOutcome
	// Cards has those whose service changes, those that the change names, and those whose packages it touches.
	Cards []CardOutcome
	// Pools has those that the change concerns.
	Pools []PoolOutcome
	// DeviceEdits are the log entries of a device's details that change.
	DeviceEdits []*oplog.Entry
	// CostFen is the price of what is ordered.
	CostFen int64
	// Balances has the customers who are charged or refunded.
	Balances []BalanceOutcome
	// quotedFen is the customer's price of the package that was ordered last.
	quotedFen int64
	// ReasonLogged is set when a person's reason goes into the log, as it may even if nothing changes.
	ReasonLogged bool
}

// Changed reports whether anything but the log is different.
func (o *Outcome) Changed() bool {
	return len(o.DeviceEdits) > 0 || slices.ContainsFunc(o.Pools, PoolOutcome.Changed) ||
		slices.ContainsFunc(o.Packages, PackageOutcome.Changed) || slices.ContainsFunc(o.Cards, CardOutcome.Changed)
}

// PackageEffect is what happens to a bought package.
type PackageEffect string

// The effects on a package, in the order of an Outcome.
const (
	Ends PackageEffect = "ends"
	// Dequeued is a pending package that is cancelled.
	Dequeued  PackageEffect = "dequeued"
	Corrected PackageEffect = "corrected"
	// Stranded is a package that is left with no card in service.
	Stranded PackageEffect = "stranded"
	// Transferred is a package that passes to a new SIM.
	Transferred PackageEffect = "transferred"
	Starts      PackageEffect = "starts"
	// AwaitsFirstUse is a package that begins to wait for traffic. Its slot is the one that it gets if there is none.
	AwaitsFirstUse PackageEffect = "awaits_first_use"
	// Queued is a package that is new in the queue, or first in it with a new slot.
	Queued PackageEffect = "queued"
	// AwaitsRealName is Queued for a package with no slot.
	AwaitsRealName PackageEffect = "awaits_real_name"
)

// PackageEffects lists them.
var PackageEffects = []PackageEffect{Ends, Dequeued, Corrected, Stranded, Transferred, Starts, AwaitsFirstUse, Queued, AwaitsRealName}

// PackageOutcome is what a change does to one bought package.
type PackageOutcome struct {
	Effect   PackageEffect
	HolderID int64
	UsageID  int64
	Terms    *catalog.Terms
	// Ordered is set when the change buys it, and PriceFen is what the change charges for it.
	Ordered  bool
	PriceFen int64
	// Slot is when it runs, if it Starts or is Queued, and when it was to run if it Ends.
	Slot subscription.Slot
	// GapFrom is when the holder is left with no package until a Queued one's date. It is zero if there is no gap.
	GapFrom    time.Time
	GapFromNow bool
	// PeriodStart is that of its latest allowance period, in which it has UsedBytes, and had UsedBytesBefore.
	PeriodStart                time.Time
	UsedBytes, UsedBytesBefore int64
	// LostBytes is what was left of that period's limit, if it Ends or is Stranded.
	LostBytes int64
}

// Changed is false only of a correction to the same figure.
func (p PackageOutcome) Changed() bool {
	return p.Effect != Corrected || p.UsedBytes != p.UsedBytesBefore
}

// ServiceEffect is what happens to a card's service.
type ServiceEffect string

// The effects that change a card's service.
const (
	Stops ServiceEffect = "stops"
	// StopsLater is a card that runs until its grace period or its exemption ends.
	StopsLater ServiceEffect = "stops_later"
	Resumes    ServiceEffect = "resumes"
	Activates  ServiceEffect = "activates"
	// StopCalledOff is a running card that was to be stopped.
	StopCalledOff ServiceEffect = "stop_called_off"
)

// The effects that leave it as it was.
const (
	StaysStopped    ServiceEffect = "stays_stopped"
	StillStopping   ServiceEffect = "still_stopping"
	StillResuming   ServiceEffect = "still_resuming"
	StillActivating ServiceEffect = "still_activating"
	NotStopped      ServiceEffect = "not_stopped"
)

// ServiceEffects lists them all.
var ServiceEffects = []ServiceEffect{Stops, StopsLater, Resumes, Activates, StopCalledOff, StaysStopped, StillStopping, StillResuming, StillActivating, NotStopped}

// CardOutcome is what a change does to one card.
type CardOutcome struct {
	ID       int64
	HolderID int64
	ICCID    string
	Effect   ServiceEffect
	// Course is the card's after the change.
	Course
	Retired bool
	// StatusChecked is set when the carrier is asked whether the card is stopped, so that it can be resumed.
	StatusChecked bool
	// Entries are the log entries of what else changes about it, such as its device or an exemption.
	Entries []*oplog.Entry
}

// Changed reports whether the card is any different.
func (c CardOutcome) Changed() bool {
	return len(c.Entries) > 0 || slices.Contains([]ServiceEffect{Stops, StopsLater, Resumes, Activates, StopCalledOff}, c.Effect)
}

// ComesBack reports whether the change gives the card its service back, with nothing in the way.
func (c CardOutcome) ComesBack() bool {
	return c.Effect == StopCalledOff || (c.Effect == Resumes || c.Effect == Activates) && c.Obstacle == ""
}

// Offline reports whether the card is left stopped, or due to be.
func (c CardOutcome) Offline() bool {
	return c.Effect == StopsLater || c.Cause != "" || c.State == hold.Stopped || c.State == hold.FoundStopped
}
