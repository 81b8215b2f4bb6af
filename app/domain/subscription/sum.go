package subscription

// Sum is a holder's current main package and its add-ons, taken together.
type Sum struct {
	UsedBytes int64
	// LimitBytes is zero if one of them is unlimited.
	LimitBytes int64
	// Level is that of the emptiest of them. It is blank when none is current.
	Level Level
}

// SumCurrent adds up the current packages of one holder.
func (q Queue) SumCurrent() (sum Sum) {
	unlimited := false
	for _, u := range q {
		if !u.Current() {
			continue
		}
		sum.UsedBytes += u.UsedBytes
		sum.LimitBytes += u.Terms.LimitBytes
		unlimited = unlimited || u.Terms.Unlimited()
		if sum.Level == "" || sum.Level == Exceeded || u.Level == Normal {
			sum.Level = u.Level
		}
	}
	if unlimited {
		sum.LimitBytes = 0
	}
	return sum
}
