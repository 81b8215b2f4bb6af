package engine

import (
	"fmt"
	"slices"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// writes is what a change will store beside its edits to the loaded rows.
type writes struct {
	orders      []*subscription.Order
	memberships []*fleet.Membership
	charges     []meter.Entry
	cycleTotals []*meter.CycleTotal
	probes      []*meter.Probe
	calls       callEdits
	// beganWaiting has the holders whose package has begun to wait for first use.
	beganWaiting []int64
	// statements are the event's own SQL. They run before the rest is written, and so never in a preview.
	statements []func() error
	// activity is what each account's brake is told.
	activity map[int64]*brake.Activity

	entries []*oplog.Entry
	// commandEntries are the entries of stops and resumes, which get their evidence last.
	commandEntries []*oplog.Entry

	firedAlerts []*alert.Alert
	// openAlerts are those of firedAlerts that the change has not resolved again.
	openAlerts     map[alert.Cause]*alert.Alert
	resolvedAlerts []alert.Cause

	// missedActivation is the package that a person's action had to start, and could not. Nothing then commits.
	missedActivation *subscription.PackageUsage
	// logLines write the process's log once the change has committed.
	logLines []func()
}

func newWrites() writes {
	return writes{
		calls:      newCallEdits(),
		activity:   make(map[int64]*brake.Activity),
		openAlerts: make(map[alert.Cause]*alert.Alert),
	}
}

func (w *writes) hasActivation() bool {
	return slices.ContainsFunc(w.entries, func(entry *oplog.Entry) bool { return entry.Type == oplog.Activated })
}

// exec has a statement run when the change is written. Doing names it in an error.
func (c *Change) exec(doing, query string, args ...any) {
	c.writes.statements = append(c.writes.statements, func() error {
		if _, err := c.Tx.ExecContext(c.ctx, query, args...); err != nil {
			return fmt.Errorf("%s: %w", doing, err)
		}
		return nil
	})
}

func (c *Change) afterCommit(logLine func()) { c.writes.logLines = append(c.writes.logLines, logLine) }

// record adds an entry to the operation log, as the system's doing.
func (c *Change) record(event oplog.Type, subjectID int64) *oplog.Entry {
	entry := &oplog.Entry{At: c.Now, Type: event, SubjectID: subjectID, CustomerID: c.customerOf(subjectID)}
	c.writes.entries = append(c.writes.entries, entry)
	return entry
}

// recordAction adds an entry as the doing of whoever asked for the change.
func (c *Change) recordAction(event oplog.Type, subjectID int64, note string) *oplog.Entry {
	entry := c.record(event, subjectID)
	entry.Actor = c.request.actor
	entry.Note = note
	return entry
}

func (c *Change) fire(a *alert.Alert) {
	if c.writes.openAlerts[a.Cause] == nil {
		a.CustomerID = c.customerOf(a.SubjectID)
		c.writes.openAlerts[a.Cause] = a
		c.writes.firedAlerts = append(c.writes.firedAlerts, a)
	}
}

func (c *Change) resolve(cause alert.Cause) {
	if a := c.writes.openAlerts[cause]; a != nil {
		a.ResolvedAt = c.Now
		delete(c.writes.openAlerts, cause)
		return
	}
	c.writes.resolvedAlerts = append(c.writes.resolvedAlerts, cause)
}

func (c *Change) activityOn(accountID int64) *brake.Activity {
	if c.writes.activity[accountID] == nil {
		c.writes.activity[accountID] = new(brake.Activity)
	}
	return c.writes.activity[accountID]
}
