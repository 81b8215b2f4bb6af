package batch

import (
	"cmp"
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// Action is what a batch does to each card.
type Action string

// The actions.
const (
	Poll         Action = "poll"
	Order        Action = "order"
	Stop         Action = "stop"
	Resume       Action = "resume"
	Adopt        Action = "adopt"
	Tag          Action = "tag"
	Retire       Action = "retire"
	RetryCommand Action = "retry_command"
	Disbelieve   Action = "disbelieve"
)

// Actions lists them.
var Actions = []Action{Poll, Order, Stop, Resume, Adopt, Tag, Retire, RetryCommand, Disbelieve}

// NeedsReason reports whether the action takes Params.Reason.
func (a Action) NeedsReason() bool { return a == Stop || a == Resume || a == Retire || a == Disbelieve }

// Destructive reports whether the action cuts customers off.
func (a Action) Destructive() bool { return a == Stop || a == Retire }

// HasOutcome reports whether the engine can tell what the action changes. A poll's answers are not known yet, and a tag is not the engine's.
func (a Action) HasOutcome() bool { return a != Poll && a != Tag }

// Commands reports whether a command to the carrier follows for each card.
func (a Action) Commands() bool { return a.Destructive() || a == Resume || a == RetryCommand }

// Check is what a poll looks at.
type Check string

// The checks. All but CheckPackage ask the carrier.
const (
	CheckUsage    = Check(schedule.Usage)
	CheckRealName = Check(schedule.RealName)
	CheckStatus   = Check(schedule.Status)
	CheckPackage  = Check("package")
	CheckAll      = Check("all")
)

// Checks lists them.
var Checks = []Check{CheckUsage, CheckStatus, CheckRealName, CheckPackage, CheckAll}

// calls are what the check asks the carrier about each card.
func (c Check) calls() []schedule.Kind {
	switch c {
	case "", CheckPackage:
		return nil
	case CheckAll:
		return schedule.Checks
	default:
		return []schedule.Kind{schedule.Kind(c)}
	}
}

// Params complete an action. Each action takes one of them at most.
type Params struct {
	Check       Check  `json:"kind,omitempty"`
	PackageCode string `json:"package_code,omitempty"`
	Tag         string `json:"tag,omitempty"`
	Reason      string `json:"reason,omitempty"`
	// TermsID holds an order to the terms that its package had when the batch was confirmed. Left at zero, it is those at the start.
	TermsID int64 `json:"terms_id,omitempty"`
}

// checked returns the one parameter that the action takes, once it is known to be good.
func (p Params) checked(ctx context.Context, db bun.IDB, action Action) (good Params, err error) {
	switch {
	case action == Poll:
		good.Check = p.Check
		err = fault.OneOf("kind", p.Check, Checks...)
	case action == Order:
		var terms *catalog.Terms
		terms, err = catalog.FindOnSale(ctx, db, p.PackageCode)
		if err == nil {
			good.PackageCode = terms.Code
			good.TermsID = cmp.Or(p.TermsID, terms.ID)
		}
	case action == Tag:
		good.Tag, err = fleet.ParseTag(p.Tag)
	case action.NeedsReason():
		good.Reason, err = fault.RequiredLine("reason", p.Reason, oplog.MaxNote)
	default:
		err = fault.OneOf("action", action, Actions...)
	}
	return good, err
}

// change is what the batch does to a locked card.
func (b *Batch) change() engine.Action {
	switch p := b.Params; b.Action {
	case Order:
		return engine.OrderTerms(p.PackageCode, p.TermsID)
	case Stop:
		return engine.Stop(p.Reason)
	case Resume:
		return engine.Resume(p.Reason, time.Time{})
	case Adopt:
		return engine.Adopt
	case Tag:
		return func(*engine.Change, *fleet.Card) error { return nil } // Tags are written together, by Runner.tag.
	case Retire:
		return engine.Retire(p.Reason)
	case RetryCommand:
		return engine.RetryCommand
	case Disbelieve:
		return engine.Disbelieve(p.Reason)
	default:
		return p.Check.begin
	}
}

// begin is the part of a poll that needs no carrier. A retired card can be
// polled only until the carrier has confirmed its stop.
func (c Check) begin(change *engine.Change, card *fleet.Card) error {
	switch {
	case card.State == hold.Retired:
		return fleet.ErrRetired
	case c == CheckPackage, c == CheckAll:
		return engine.CheckPackages(change, card)
	default:
		return nil
	}
}
