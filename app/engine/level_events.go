package engine

import (
	"slices"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// recordLevel logs a package's new level, if it is that of the holder too. A main package
// that fills while an add-on has room is no news for the customer.
func (c *Change) recordLevel(u *subscription.PackageUsage, supply hold.Supply) {
	var event oplog.Type
	switch {
	case supply == hold.Spent:
		event = oplog.DataUsedUp
	case supply == hold.Low && u.Level == subscription.Warning:
		event = oplog.WarningReached
	default:
		return
	}
	// One reading may fill several of a holder's packages, which are settled one after another.
	latest := c.writes.entries[max(0, len(c.writes.entries)-1):]
	if !slices.ContainsFunc(latest, func(e *oplog.Entry) bool { return e.Type == event && e.SubjectID == u.HolderID }) {
		addFigures(c.record(event, u.HolderID), u)
	}
}
