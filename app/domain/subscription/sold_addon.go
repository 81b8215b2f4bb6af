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
	return s.joinCurrent(q, now)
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
	u.EndsAt = main.EndsAt
	s.open(now)
	// The carrier's counter includes this balance, which would then be charged twice.
	main.BalanceUnknown = main.BalanceUnknown && u.UsedBytes == 0
	return nil
}
