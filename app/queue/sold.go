package queue

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/catalog"
	"simdesk/app/clock"
	"simdesk/app/fault"
)

// Sold is a package that another system sold. A time that it did not give is zero.
type Sold struct {
	Terms                             *catalog.Terms
	CreatedAt, ActivatedAt, ExpiresAt time.Time
	// UsedBytes is nil when the balance is not known.
	UsedBytes *int64

	// Usage is what TakeOver makes of it. Its ID and MasterID are places in the list, from 1.
	Usage *Usage
}

// OrderedAt is when it was bought, as far as that is known.
func (s *Sold) OrderedAt(now time.Time) time.Time {
	for _, t := range []time.Time{s.CreatedAt, s.ActivatedAt} {
		if !t.IsZero() {
			return t
		}
	}
	if s.ended(now) {
		return s.end().Add(-time.Second)
	}
	return now
}

// end is the instant at which it ends by its own dates, or zero if they do not say.
func (s *Sold) end() time.Time {
	var natural time.Time
	if !s.ActivatedAt.IsZero() && s.Terms.Type == catalog.Main {
		natural = s.Terms.End(s.ActivatedAt)
	}
	switch at := s.ExpiresAt; {
	case at.IsZero() || at.Equal(natural):
		return natural
	// Any other midnight may be a bare date, and the doubt goes to the customer.
	case at.Equal(clock.Day(at, 0)), at.Add(time.Second).Equal(clock.Day(at, 1)):
		return clock.Day(at, 1)
	default:
		return at
	}
}

func (s *Sold) ended(now time.Time) bool { return !s.end().IsZero() && !s.end().After(now) }

// TakeOver sorts one holder's packages by when they were bought, and makes a
// queue of them. Main packages that have ended are expired, the first that has
// not is current, and the rest wait. If one cannot be taken, it is returned with the reason.
func TakeOver(sold []*Sold, now time.Time) (q Queue, refused *Sold, err error) {
	slices.SortStableFunc(sold, func(a, b *Sold) int { return a.OrderedAt(now).Compare(b.OrderedAt(now)) })
	priority := 0
	for i, s := range sold {
		if s.Terms.Type != catalog.Main {
			continue
		}
		if s.Usage, err = q.Admit(s.Terms, priority); err != nil {
			return nil, s, err
		}
		s.Usage.ID, priority = int64(i+1), priority+1
		switch {
		case s.ended(now):
			s.expire(now)
		case q.Main() == nil:
			s.startMain(now)
		}
		q = append(q, s.Usage)
	}
	for i, s := range sold {
		if s.Terms.Type == catalog.Main {
			continue
		}
		if err := s.attach(q, now); err != nil {
			return nil, s, err
		}
		s.Usage.ID, q = int64(i+1), append(q, s.Usage)
	}
	q.Sort()
	q.yieldToCurrent()
	return q, nil, nil
}

func (s *Sold) expire(now time.Time) {
	u, last := s.Usage, s.end().Add(-time.Second)
	u.Status, u.EndsAt = Expired, s.end()
	u.ActivatedAt = clock.Earliest(cmp.Or(s.ActivatedAt, s.OrderedAt(now)), last)
	u.StartsAt = u.ActivatedAt
	s.open(last)
}

func (s *Sold) startMain(now time.Time) {
	u := s.Usage
	u.Status, u.ActivatedAt, u.BalanceUnknown = Active, cmp.Or(s.ActivatedAt, now), s.UsedBytes == nil
	u.StartsAt, u.EndsAt = clock.Earliest(u.ActivatedAt, now), cmp.Or(s.end(), s.Terms.End(now))
	s.open(now)
}

// open puts the balance in the allowance period that includes an instant.
func (s *Sold) open(at time.Time) {
	s.Usage.PeriodStart = s.Terms.PeriodAt(s.Usage.StartsAt, at)
	if s.UsedBytes != nil {
		s.Usage.UsedBytes = *s.UsedBytes
	}
}

// attach joins an add-on to the current main package, or one that has ended to the main package of its time.
func (s *Sold) attach(q Queue, now time.Time) (err error) {
	if s.ended(now) {
		master, _ := q.InForce(s.end().Add(-time.Second))
		if master = cmp.Or(master, q.LastEnded(), q.Main()); master == nil {
			return fault.Conflict("error.addon_needs_main")
		}
		s.Usage = &Usage{Terms: s.Terms, TermsID: s.Terms.ID, Level: Normal, MasterID: master.ID}
		s.expire(now)
		return nil
	}
	if s.Usage, err = q.Admit(s.Terms, 0); err != nil {
		return err
	}
	u, main := s.Usage, q.Main()
	u.Status, u.ActivatedAt, u.StartsAt, u.EndsAt = Active, cmp.Or(s.ActivatedAt, now), main.StartsAt, main.EndsAt
	s.open(now)
	// The carrier's counter includes this balance, which would then be charged twice.
	main.BalanceUnknown = main.BalanceUnknown && u.UsedBytes == 0
	return nil
}

// yieldToCurrent keeps late traffic off expired packages that ran beside the current one.
func (q Queue) yieldToCurrent() {
	main := q.Main()
	for _, u := range q {
		if main != nil && u.Status == Expired && u.EndsAt.After(main.StartsAt) {
			u.StartsAt = u.EndsAt
		}
	}
}

// SpentAfter reports whether a holder has a current package, and would have no room left after a charge.
func (q Queue) SpentAfter(charge int64) bool {
	for _, u := range q.Current() {
		if u.Terms.Unlimited() {
			return false
		}
		charge -= max(0, u.Terms.LimitBytes-u.UsedBytes)
	}
	return q.Main() != nil && charge >= 0
}
