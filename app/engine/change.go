package engine

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/domain/subscription"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/store"
)

// Change is one transaction over a set of locked holders. Events edit its rows
// in memory; at the end, what differs from the rows as loaded is written.
type Change struct {
	// Tx lets a caller commit its own rows with the change.
	Tx bun.Tx
	// Now is read once, after the locks are held.
	Now time.Time
	// Timings are added to the roll-ups with the change.
	Timings timing.Tally

	request
	ctx      context.Context
	bulk     store.BulkTx
	engine   *Engine
	rules    settings.Settings
	alerting alert.Rules
	accounts carrieraccount.Accounts
	policies schedule.Policies

	holders     []*holder
	holdersByID map[int64]*holder
	cards       map[int64]*card
	usages      map[int64]store.Edit[subscription.PackageUsage]
	periods     map[periodKey]*subscription.Period
	onSale      map[string]*catalog.Terms
	spareIDs    []int64

	// catchingUp is set while the clock, and not the event, is the cause of what happens.
	catchingUp bool
	activated  bool

	orders      []*subscription.Order
	memberships []*fleet.Membership
	charges     []meter.Entry
	cycleTotals []*meter.CycleTotal
	entries     []*oplog.Entry
	commanded   []*oplog.Entry
	fired       []*alert.Alert
	opened      map[alert.Cause]*alert.Alert
	resolved    []alert.Cause
	calls       callEdits
	activity    map[int64]*brake.Activity
	// reports write the process's log once the change has committed.
	reports []func()
}

// holder is a locked holder with its cards, and its current and pending packages.
type holder struct {
	*fleet.Holder
	row      store.Edit[fleet.Holder]
	packages subscription.Queue
	cards    []*card
	check    checkRequest
	// queueUnseen is set when its pending packages were not loaded, since none could start.
	queueUnseen bool
	// cause is the card whose reading in this change charged the most.
	cause *card
}

// card is a card of a locked holder.
type card struct {
	*fleet.Card
	row store.Edit[fleet.Card]
	// meter is loaded only where an event needs it.
	meter store.Edit[meter.Meter]
	// charged is what a reading in this change charged, and rise its place among the account's Rises, if it has one.
	charged int64
	rise    *int
	// alarmed is whether its command_failed alert is open.
	alarmed bool
	// reconsider has the card's command scheduled afresh, even if the card is unchanged.
	reconsider bool
}

type periodKey struct{ usageID, start int64 }

func newChange(ctx context.Context, e *Engine, r request) *Change {
	return &Change{
		request: r, ctx: ctx, engine: e,
		holdersByID: make(map[int64]*holder), cards: make(map[int64]*card),
		usages: make(map[int64]store.Edit[subscription.PackageUsage]), periods: make(map[periodKey]*subscription.Period),
		onSale: make(map[string]*catalog.Terms), opened: make(map[alert.Cause]*alert.Alert),
		calls: newCallEdits(), activity: make(map[int64]*brake.Activity),
	}
}

// Context is the context in which the change runs.
func (c *Change) Context() context.Context { return c.ctx }

// open loads the holders, and performs whatever the clock has made due, so
// that no event can race the sweep.
func (c *Change) open(tx store.BulkTx, holders []store.Edit[fleet.Holder]) (err error) {
	c.Tx, c.bulk, c.Now = tx.Tx, tx, c.engine.db.Clock.Now()
	if c.rules, err = settings.Load(c.ctx, tx); err != nil {
		return err
	}
	if c.alerting, err = alert.LoadRules(c.ctx, tx); err != nil {
		return err
	}
	if c.accounts, err = carrieraccount.All(c.ctx, tx); err != nil {
		return err
	}
	if c.policies, err = schedule.LoadPolicies(c.ctx, tx); err != nil {
		return err
	}
	if err := c.load(holders); err != nil {
		return err
	}
	c.catchingUp = true
	for _, h := range c.holders {
		c.catchUp(h)
		if c.work != nil {
			c.settle(h)
		}
	}
	c.catchingUp = c.work == nil
	return nil
}

// close works out what follows from the event.
func (c *Change) close() {
	for _, h := range c.holders {
		c.logCheck(h, func() { c.settle(h) })
	}
}

// card returns a card that the lock was meant to cover. It is missing only if
// it changed holders while we waited.
func (c *Change) card(id int64) (*fleet.Card, error) {
	if found := c.cards[id]; found != nil {
		return found.Card, nil
	}
	return nil, errBusy
}

func (c *Change) holderOf(card *fleet.Card) *holder { return c.holdersByID[card.HolderID] }

func (c *Change) accountOf(card *fleet.Card) *carrieraccount.Account {
	return c.accounts.ByID(card.AccountID)
}

func (c *Change) intervalsOf(card *fleet.Card) schedule.Intervals {
	return c.policies.For(card.AccountID, card.State)
}

// record adds an entry to the operation log, as the system's doing.
func (c *Change) record(event oplog.Type, subjectID int64) *oplog.Entry {
	entry := &oplog.Entry{At: c.Now, Type: event, SubjectID: subjectID}
	c.entries = append(c.entries, entry)
	return entry
}

// recordAction adds an entry as the doing of whoever asked for the change.
func (c *Change) recordAction(event oplog.Type, subjectID int64, note string) *oplog.Entry {
	entry := c.record(event, subjectID)
	entry.Actor, entry.Note = c.actor, note
	return entry
}

func (c *Change) fire(a *alert.Alert) {
	if c.opened[a.Cause] == nil {
		c.opened[a.Cause] = a
		c.fired = append(c.fired, a)
	}
}

func (c *Change) resolve(cause alert.Cause) {
	if a := c.opened[cause]; a != nil {
		a.ResolvedAt = c.Now
		delete(c.opened, cause)
		return
	}
	c.resolved = append(c.resolved, cause)
}

func (c *Change) activityOn(accountID int64) *brake.Activity {
	if c.activity[accountID] == nil {
		c.activity[accountID] = new(brake.Activity)
	}
	return c.activity[accountID]
}

func (h *holder) verified() bool {
	cards := make([]*fleet.Card, len(h.cards))
	for i, card := range h.cards {
		cards[i] = card.Card
	}
	return fleet.Verified(cards)
}
