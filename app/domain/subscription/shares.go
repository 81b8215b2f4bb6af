package subscription

import (
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
)

// maxSharedBytes keeps a hundred times a pool's limit within an int64.
const maxSharedBytes = 1 << 56

// Sharing is how a pool's per-card package is multiplied. It is zero on any other.
type Sharing struct {
	// Shares counts the cards whose shares its latest allowance period holds, and EarlierShares those of the one before.
	Shares        *int64
	EarlierShares int64 `bun:",nullzero"`
	// CardTerms are the terms for one card. The package's own Terms then have the data of all the shares.
	CardTerms *catalog.Terms `bun:"-"`
}

// IsShared reports whether the package's data is a number of cards' shares.
func (s *Sharing) IsShared() bool { return s.Shares != nil }

// SetShares makes a per-card package hold the data of so many cards. Its terms keep the price of one.
func (u *PackageUsage) SetShares(shares int64) {
	if u.CardTerms == nil {
		u.CardTerms = u.Terms
	}
	all := *u.CardTerms
	all.AllowanceBytes = timesShares(all.AllowanceBytes, shares)
	all.LimitBytes = timesShares(all.LimitBytes, shares)
	all.TestDataBytes = timesShares(all.TestDataBytes, shares)
	u.Terms = &all
	u.Shares = &shares
}

// timesShares gives one byte for no share, since zero stands for no limit.
func timesShares(bytes, shares int64) int64 {
	if bytes == 0 {
		return 0
	}
	return max(1, bytes*min(shares, maxSharedBytes/bytes))
}

// RenewShares follows a refill. The shares of cards that have left end with the period.
func (u *PackageUsage) RenewShares(members int64) {
	u.EarlierShares = *u.Shares
	u.SetShares(members)
}

// LimitFrom is the limit of the allowance period that began at an instant.
func (u *PackageUsage) LimitFrom(start time.Time) int64 {
	if u.IsShared() && u.IsMain() && start.Before(u.PeriodStart) {
		return timesShares(u.CardTerms.LimitBytes, u.EarlierShares)
	}
	return u.Terms.LimitBytes
}

// ListPriceFen is the catalogue's price for the package, with all of its shares.
func (u *PackageUsage) ListPriceFen() int64 {
	if u.IsShared() {
		return u.Terms.PriceFen * *u.Shares
	}
	return u.Terms.PriceFen
}

// SharePrice is what a card that joins pays of a package's price for one card, to the nearest fen:
// all of it if the package has yet to start, and otherwise the part for its days that are left, today among them.
func (u *PackageUsage) SharePrice(cardPriceFen int64, now time.Time) int64 {
	if !u.Current() {
		return cardPriceFen
	}
	days := daysBetween(u.ActivatedAt, u.EndsAt)
	left := min(days, daysBetween(now, u.EndsAt))
	return (cardPriceFen*left + days/2) / days
}

// daysBetween counts the days from that of an instant up to a midnight, and at least one.
func daysBetween(from, midnight time.Time) int64 {
	const day = 24 * time.Hour
	return max(1, int64(midnight.Sub(clock.Day(from, 0)).Round(day)/day))
}

// LatestStart is the last start or refill of a current package, or when one began to wait for first use. It is zero if there is neither.
func (q Queue) LatestStart() (latest time.Time) {
	for _, u := range q {
		if u.Current() {
			latest = clock.Latest(latest, u.PeriodStart)
		} else if u.AwaitsFirstUse() {
			latest = u.WaitingSince
		}
	}
	return latest
}

// NewShareOrder returns the order by which cards that join a pool get their shares of its package.
func NewShareOrder(id int64, u *PackageUsage, cards int64, by oplog.Actor, at time.Time) *Order {
	numbered := *u
	numbered.ID = id
	order := NewOrder(&numbered, by, at)
	order.UsageID = u.ID
	order.JoinedCards = cards
	return order
}
