package trouble

import (
	"simdesk/app/domain/brake"
	"simdesk/app/platform/shown"
)

// Decision is a brake's case, with how many cards its account has in service.
type Decision struct {
	*brake.Case
	Cards int64
}

// Shown is what an operator decides on. A count may drift by one in a hundred, since readings go on meanwhile.
func (d Decision) Shown() shown.Values {
	count := func(name string, n int64) shown.Value { return shown.Number(name, n).Allowing(n/100, n/100) }
	values := shown.Values{shown.Time("brake_since", d.Since), shown.Flag("brake_enforcing", d.Account.Enforcing)}
	if d.Cause == brake.InDoubt {
		return append(values, count("brake_cards", d.Cards))
	}
	return append(values, count("brake_held", d.Held), count("brake_correctable", d.Correctable))
}
