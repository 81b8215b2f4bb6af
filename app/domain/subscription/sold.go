package subscription

import (
	"cmp"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/platform/clock"
)

// Sold is a package that another system sold. A time that it did not give is zero.
type Sold struct {
	Terms                             *catalog.Terms
	CreatedAt, ActivatedAt, ExpiresAt time.Time
	// SilentUntil is in the last day on which it may wait for first use.
	SilentUntil time.Time
	// UsedBytes is nil when the balance is not known.
	UsedBytes *int64
	// PriceFen is what was paid, or nil for the price of its terms. ExternalNo is its order's number there.
	PriceFen   *int64
	ExternalNo string

	// Usage is what TakeOver makes of it. Its ID and MasterID are places in the list, from 1.
	Usage *PackageUsage
	// EndedWithMain is set for an add-on that is expired only because its main package is, or has refilled.
	EndedWithMain bool
}

// OrderedAt is when it was bought, as far as that is known.
func (s *Sold) OrderedAt(now time.Time) time.Time {
	if given := cmp.Or(s.CreatedAt, s.ActivatedAt); !given.IsZero() {
		return clock.Earliest(given, now)
	}
	if s.ended(now) {
		return s.end().Add(-time.Second)
	}
	return now
}

// end is the instant at which it ends by its own dates, or zero if they do not say.
func (s *Sold) end() time.Time {
	switch at := s.ExpiresAt; {
	case at.IsZero() && !s.ActivatedAt.IsZero() && s.Terms.Type == catalog.Main:
		return s.Terms.End(s.ActivatedAt)
	case !at.IsZero() && at.Add(time.Second).Equal(clock.Day(at, 1)):
		return clock.Day(at, 1)
	default:
		return at
	}
}

func (s *Sold) ended(now time.Time) bool { return !s.end().IsZero() && !s.end().After(now) }

// TakeOver sorts one holder's packages, and makes a queue of them. Main packages that have ended are expired,
// the first whose date has come is current or waits for first use, and the rest queue. If one cannot be taken, it is returned with the reason.
func TakeOver(sold []*Sold, now time.Time) (q Queue, refused *Sold, err error) {
	sortSold(sold, now)
	var notBefore time.Time
	for i, s := range sold {
		if s.Terms.Type != catalog.Main {
			continue
		}
		if s.Usage, err = q.admitSold(s.Terms, len(q)); err != nil {
			return nil, s, err
		}
		s.Usage.ID = int64(i + 1)
		// It waits for the day and not the hour, or its card would be stopped after a predecessor's midnight.
		// One that gives only a later end waits with it.
		if s.ActivatedAt.After(now) {
			notBefore = clock.Day(s.ActivatedAt, 0)
		}
		switch {
		case s.ended(now):
			s.expire(s.end(), now)
		case q.Paid() || notBefore.After(now):
			s.wait(notBefore, now)
		case s.awaitsFirstUse(now):
			s.awaitFirstUse(now)
		default:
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
		s.Usage.ID = int64(i + 1)
		q = append(q, s.Usage)
	}
	q.Sort()
	q.yieldToCurrent()
	return q, nil, nil
}

func (s *Sold) expire(end, now time.Time) {
	u := s.Usage
	last := end.Add(-time.Second)
	u.Status = Expired
	u.EndsAt = end
	u.ActivatedAt = clock.Earliest(cmp.Or(s.ActivatedAt, s.OrderedAt(now)), last)
	u.StartsAt = u.ActivatedAt
	s.open(last)
}

// wait leaves a package pending. One that claims to be running beside the current one loses its dates.
func (s *Sold) wait(notBefore, now time.Time) {
	s.Usage.NotBefore = notBefore
	if !s.ExpiresAt.IsZero() && (s.ActivatedAt.IsZero() || s.ActivatedAt.After(now)) {
		s.Usage.PlannedEnd = s.end()
	}
}

func (s *Sold) startMain(now time.Time) {
	u := s.Usage
	u.Status = Active
	u.ActivatedAt = clock.Earliest(s.ActivatedAt, now)
	u.BalanceUnknown = s.UsedBytes == nil
	u.StartsAt = u.ActivatedAt
	u.EndsAt = cmp.Or(s.end(), s.Terms.End(now))
	s.open(now)
}

// open puts the balance in the allowance period that includes an instant.
func (s *Sold) open(at time.Time) {
	s.Usage.PeriodStart = s.Terms.PeriodAt(s.Usage.StartsAt, at)
	if s.UsedBytes != nil {
		s.Usage.UsedBytes = *s.UsedBytes
	}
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

// SpentAfter reports whether a holder has a current package, and would have no data left after a charge.
func (q Queue) SpentAfter(charge int64) bool {
	left, unlimited := q.Left()
	return q.Main() != nil && !unlimited && charge >= left
}
