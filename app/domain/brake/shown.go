package brake

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/shown"
)

// Shown is what an operator decides on. A count may drift by one in a hundred, since readings go on meanwhile.
func (c *Case) Shown() shown.Values {
	count := func(name string, n int64) shown.Value { return shown.Number(name, n).Allowing(n/100, n/100) }
	values := shown.Values{shown.Time("brake_since", c.Since), shown.Flag("brake_enforcing", c.Account.Enforcing)}
	if c.Cause.IsDoubt() {
		return append(values, count("brake_cards", c.Cards))
	}
	return append(values, count("brake_held", c.Held), count("brake_correctable", c.Correctable))
}

// counted returns the case of a cause that holds, with its counts and none of its cards.
func (b *Brake) counted(ctx context.Context, db bun.IDB, a *carrieraccount.Account, cause Cause) (c *Case, err error) {
	c = &Case{Account: a, Cause: cause, Since: b.Since(cause)}
	switch {
	case c.Since.IsZero():
		return nil, errNotHolding
	case cause.IsDoubt():
		c.Cards, err = fleet.Size(ctx, db, fleet.Part{AccountID: a.ID, WithoutRetired: true})
	case cause == Quota:
		err = db.NewRaw("select (select count(*) from (?) held), (select count(*) from (?) stopped), (select count(*) from (?) correctable)",
			c.waiting(db), c.stopped(db), c.correctable(db)).Scan(ctx, &c.Held, &c.Stopped, &c.Correctable)
	default:
		err = db.NewRaw("select count(*) from (?) held", c.waiting(db)).Scan(ctx, &c.Held)
	}
	if err != nil {
		return nil, fmt.Errorf("count the cards behind the brake of account %s: %w", a.Code, err)
	}
	return c, nil
}
