package subscription

import (
	"cmp"
	"time"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// attach joins an add-on to the main package of its time. Q has the holder's main packages, those that have ended first.
func (s *Sold) attach(q Queue, now time.Time) error {
	if s.ended(now) {
		master, _ := q.InForce(s.end().Add(-time.Second))
		master = cmp.Or(master, q.LastEnded(), q.Main())
		if master == nil {
			return fault.Conflict("error.addon_needs_main")
		}
		s.expireOn(master, s.end(), now)
		return nil
	}
	if master := s.endedMaster(q); master != nil {
		s.EndedWithMain = true
		s.expireOn(master, master.EndsAt, now)
		return nil
	}
	if end := s.endedPeriod(q.Main()); !end.IsZero() {
		s.EndedWithMain = true
		s.expireOn(q.Main(), end, now)
		return nil
	}
	return s.joinCurrent(q, now)
}

// endedPeriod returns the refill of the current main package that has ended the add-on, or zero. One that gives a later end of its own runs on.
func (s *Sold) endedPeriod(main *PackageUsage) time.Time {
	bought := cmp.Or(s.ActivatedAt, s.CreatedAt)
	if main == nil || !s.Terms.EndsWithPeriod || bought.IsZero() || !s.ExpiresAt.IsZero() {
		return time.Time{}
	}
	if refill := main.Terms.RefillAfter(clock.Latest(bought, main.StartsAt)); !refill.After(main.PeriodStart) {
		return refill
	}
	return time.Time{}
}

// endedMaster returns the main package that the add-on was bought for, if that has ended.
// Where the add-on's dates could also mean the current one, the doubt goes to the customer.
func (s *Sold) endedMaster(q Queue) *PackageUsage {
	bought := cmp.Or(s.ActivatedAt, s.CreatedAt)
	main := q.Main()
	mayBeCurrent := main != nil && (!s.ExpiresAt.IsZero() || !bought.Before(clock.Day(main.StartsAt, 0)))
	if bought.IsZero() || mayBeCurrent {
		return nil
	}
	return q.first(func(u *PackageUsage) bool { return u.IsMain() && u.Status == Expired && u.EndsAt.After(bought) })
}

func (s *Sold) expireOn(master *PackageUsage, end, now time.Time) {
	s.Usage = &PackageUsage{Terms: s.Terms, TermsID: s.Terms.ID, Level: Normal, MasterID: master.ID}
	s.expire(end, now)
}

// joinCurrent starts the add-on now, even ahead of its date: its data and its end are the same either way.
func (s *Sold) joinCurrent(q Queue, now time.Time) (err error) {
	main := q.Main()
	if s.ActivatedAt.After(now) && (main == nil || !s.ActivatedAt.Before(main.EndsAt)) {
		return fault.Conflict("error.addon_dated_ahead")
	}
	if s.Usage, err = q.admitSold(s.Terms, 0); err != nil {
		return err
	}
	u := s.Usage
	u.Status = Active
	u.ActivatedAt = clock.Earliest(s.ActivatedAt, now)
	u.StartsAt = main.StartsAt
	if s.Terms.EndsWithPeriod {
		u.StartsAt = main.PeriodStart
	}
	u.EndsAt = main.AddOnEnd(s.Terms)
	s.open(now)
	// The carrier's counter includes this balance, which would then be charged twice.
	main.BalanceUnknown = main.BalanceUnknown && u.UsedBytes == 0
	return nil
}
