package batch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Action is what a batch does to each card or holder.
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
	Renew        Action = "renew"
	AutoRenew    Action = "auto_renew"
	Assign       Action = "assign"
	// Void is begun by Runner.Void, and by no Request.
	Void Action = "void"
)

// Requestable lists the actions that a Request can ask for, and Actions lists them all.
var (
	Requestable = []Action{Poll, Order, Renew, AutoRenew, Assign, Stop, Resume, Adopt, Tag, Retire, RetryCommand, Disbelieve}
	Actions     = slices.Concat(Requestable, []Action{Void})
)

// OnHolders reports whether the batch acts on holders, and not on cards. A card that is picked then stands for its device or pool.
// Otherwise a device that is picked stands for its cards.
func (b *Batch) OnHolders() bool {
	switch b.Action {
	case Renew, AutoRenew, Void:
		return true
	case Order, Tag, Assign:
		return b.OfDevices
	default:
		return false
	}
}

// Sells reports whether the action places orders.
func (a Action) Sells() bool { return a == Order || a == Renew }

// NeedsReason reports whether the action takes Params.Reason.
func (a Action) NeedsReason() bool { return a.Destructive() || a == Resume || a == Disbelieve }

// Destructive reports whether the action cuts customers off.
func (a Action) Destructive() bool { return a == Stop || a == Retire || a == Void }

// HasOutcome reports whether the engine can tell what the action changes. A poll's answers are not known yet,
// a tag is not the engine's, and automatic renewal changes nothing until it is due.
func (a Action) HasOutcome() bool { return a != Poll && a != Tag && a != AutoRenew }

// Commands reports whether a command to the carrier follows for each card.
func (a Action) Commands() bool { return a == Stop || a == Retire || a == Resume || a == RetryCommand }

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

// Params complete an action. Each action takes only its own.
type Params struct {
	Check       Check  `json:"kind,omitempty"`
	PackageCode string `json:"package_code,omitempty"`
	Tag         string `json:"tag,omitempty"`
	Reason      string `json:"reason,omitempty"`
	// TermsID holds an order to the terms that its package had when the batch was confirmed. Left at zero, it is those at the start.
	// For a renewal it is the catalogue's newest terms then, so that any package edited since is refused.
	TermsID int64 `json:"terms_id,omitempty"`
	// StartOn is the day before which an order's package does not start, as 2026-04-01. It may be blank.
	StartOn string `json:"start_on,omitempty"`
	// Periods is how many times over a renewal orders its package. Left nil, it is once.
	Periods   *int64 `json:"periods,omitempty"`
	AutoRenew *bool  `json:"auto_renew,omitempty"`
	// Customer is whom the cards are assigned to. A blank name takes them back.
	Customer *string `json:"customer,omitempty"`
	// BatchID is the batch whose orders are voided.
	BatchID int64 `json:"batch_id,omitempty"`
}

// checked returns the parameters that the action takes, once they are known to be good.
func (p Params) checked(ctx context.Context, db *store.DB, scope customer.Scope, action Action) (good Params, err error) {
	switch {
	case action == Poll:
		good.Check = p.Check
		err = fault.OneOf("kind", p.Check, Checks...)
	case action == Order:
		return p.checkedOrder(ctx, db, scope)
	case action == Renew:
		return p.checkedRenewal(ctx, db)
	case action == AutoRenew:
		if good.AutoRenew = p.AutoRenew; p.AutoRenew == nil {
			err = fault.Invalid("auto_renew", "error.required")
		}
	case action == Assign && p.Customer == nil:
		err = fault.Invalid("customer", "error.required")
	case action == Assign:
		good.Customer = new(string)
		*good.Customer, err = fleet.ParseCustomer(*p.Customer)
	case action == Tag:
		good.Tag, err = fleet.ParseTag(p.Tag)
	case action.NeedsReason():
		good.BatchID = p.BatchID
		good.Reason, err = fault.RequiredLine("reason", p.Reason, oplog.MaxNote)
	}
	return good, err
}

func (p Params) checkedOrder(ctx context.Context, db *store.DB, scope customer.Scope) (good Params, err error) {
	terms, err := termsFor(ctx, db, scope, p.PackageCode)
	if err != nil {
		return good, err
	}
	good = Params{PackageCode: terms.Code, TermsID: cmp.Or(p.TermsID, terms.ID), StartOn: strings.TrimSpace(p.StartOn)}
	_, err = subscription.StartDay(terms, good.StartOn, db.Clock.Now())
	return good, err
}

func (p Params) order() engine.BatchOrder {
	return engine.BatchOrder{PackageCode: p.PackageCode, TermsID: p.TermsID, StartOn: p.StartOn}
}

func (p Params) checkedRenewal(ctx context.Context, db bun.IDB) (good Params, err error) {
	good = Params{Periods: cmp.Or(p.Periods, new(int64(1))), TermsID: p.TermsID}
	if err := fault.Between("periods", *good.Periods, 1, renewal.MaxPeriods); err != nil {
		return good, err
	}
	if good.TermsID == 0 {
		if err := db.NewRaw("select coalesce(max(id), 0) from package_terms").Scan(ctx, &good.TermsID); err != nil {
			return good, fmt.Errorf("look up the newest terms: %w", err)
		}
	}
	return good, nil
}

// holderChange is what a batch that is OnHolders does to them.
func (b *Batch) holderChange() engine.HolderAction {
	switch p := b.Params; b.Action {
	case Order:
		return p.order().ForHolders
	case Renew:
		return engine.Renew(int(*p.Periods), p.TermsID)
	case AutoRenew:
		return engine.AutoRenewEach(*p.AutoRenew)
	case Assign:
		return engine.AssignEach(*p.Customer)
	case Void:
		return engine.VoidOrders(placedBy(p.BatchID), p.Reason)
	default: // Tags are written together, by Runner.tag.
		return func(*engine.Change, []int64) (engine.Refusals, error) { return make(engine.Refusals), nil }
	}
}

// change is what the batch does to a locked card.
func (b *Batch) change() engine.Action {
	switch p := b.Params; b.Action {
	case Order:
		return p.order().ForCard
	case Assign:
		return engine.Assign(*p.Customer)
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
// polled only until the carrier has cancelled it.
func (c Check) begin(change *engine.Change, card *fleet.Card) error {
	switch {
	case card.IsRetired() && !card.AwaitsCancellation():
		return fleet.ErrRetired
	case c == CheckPackage, c == CheckAll:
		return engine.CheckPackages(change, card)
	default:
		return nil
	}
}
