package poll

import (
	"cmp"
	"slices"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
)

// waitedFor are the classes that lead every other batch, so that no mass of
// commands or urgent readings keeps a person or a paid order waiting.
var waitedFor = []schedule.Class{schedule.OneCard, schedule.Awaited, schedule.StopByHand, schedule.ResumeAutomatic}

// rank orders an account's lanes for its nth batch: by class, and within one
// usage first, so that the other checks stretch before it does.
func rank(lanes []callbudget.Lane, nth int64) {
	if nth%schedule.TurnOfTheLast == schedule.TurnOfTheLast-1 {
		slices.SortFunc(lanes, func(a, b callbudget.Lane) int { return cmp.Or(b.Class.Compare(a.Class), a.Oldest.Compare(b.Oldest)) })
		return
	}
	order := schedule.Classes
	if nth%2 == 1 {
		order = slices.Concat(waitedFor, order)
	}
	slices.SortFunc(lanes, func(a, b callbudget.Lane) int {
		byClass := slices.Index(order, a.Class) - slices.Index(order, b.Class)
		if byClass == 0 && a.Class == schedule.Awaited {
			byClass = a.Oldest.Compare(b.Oldest) // Each kind is somebody's wait.
		}
		return cmp.Or(byClass, slices.Index(schedule.Kinds, a.Kind)-slices.Index(schedule.Kinds, b.Kind))
	})
}
