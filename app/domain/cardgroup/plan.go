package cardgroup

import (
	"cmp"
	"slices"
	"time"
)

// The most of an account's budget that each kind of work on its groups is planned to take.
const (
	searchShare      = 2.0 / 3
	watchedShare     = 1.0 / 8
	unwatchedShare   = 1.0 / 64
	membershipShare  = 1.0 / 32
	listOfGroupShare = 1.0 / 1000
)

const (
	// runawaysPerCardDay is the rate that searches are planned for: one card in a hundred each month.
	runawaysPerCardDay = 0.01 / 30
	// largestSearchable bounds the meters that one step of a search sums.
	largestSearchable = 20_000
	// groupsPerPage is about how many groups a carrier lists in one call.
	groupsPerPage = 50
	// soonestRelisting is the least time between two listings of a group's cards.
	soonestRelisting = 6 * time.Hour
	day              = 24 * time.Hour
)

// Sizes counts an account's groups of one size.
type Sizes struct{ Cards, Groups int64 }

// Plan is what an account's budget can afford for its groups.
type Plan struct {
	// LargestSearched is the most cards that a group may have for a search of it to pay.
	LargestSearched int64
	// MembersEvery is the time between two listings of a group's cards, and GroupsEvery of the groups.
	MembersEvery, GroupsEvery time.Duration
	// CallsPerSecond is what the totals, the daily allowances and the listings take. Searches are extra.
	CallsPerSecond float64

	watchedEvery, unwatchedEvery time.Duration
}

// PlanFor fits the work on groups into a budget. A group's runaways come in proportion to its size, and
// so does the cost of finding each, so the smallest groups are searched, as far as the budget goes.
func PlanFor(sizes []Sizes, callsPerSecond float64, membersPerCall int) Plan {
	var (
		plan                      Plan
		watched, unwatched, pages int64
		searchCallsPerDay         float64
	)
	for _, size := range slices.SortedFunc(slices.Values(sizes), func(a, b Sizes) int { return cmp.Compare(a.Cards, b.Cards) }) {
		pages += size.Groups * (size.Cards/int64(membersPerCall) + 1)
		searchCallsPerDay += float64(size.Groups*size.Cards) * runawaysPerCardDay * float64(size.Cards)
		if size.Cards <= largestSearchable && searchCallsPerDay <= searchShare*callsPerSecond*day.Seconds() {
			plan.LargestSearched = size.Cards
			watched += size.Groups
		} else {
			unwatched += size.Groups
		}
	}
	every := func(calls int64, share float64, least time.Duration) time.Duration {
		return max(least, time.Duration(float64(calls)/(share*callsPerSecond))*time.Second)
	}
	plan.watchedEvery = every(watched, watchedShare, 10*time.Minute)
	plan.unwatchedEvery = every(unwatched, unwatchedShare, time.Hour)
	plan.MembersEvery = every(pages, membershipShare, soonestRelisting)
	plan.GroupsEvery = every((watched+unwatched)/groupsPerPage, listOfGroupShare, time.Hour)
	plan.CallsPerSecond = float64(watched)/plan.watchedEvery.Seconds() + float64(unwatched)/plan.unwatchedEvery.Seconds() +
		float64(watched+unwatched)/day.Seconds() + float64(pages)/plan.MembersEvery.Seconds()
	return plan
}

// Searches reports whether it pays to search a group of so many cards.
func (p Plan) Searches(cards int64) bool { return cards > 0 && cards <= p.LargestSearched }

// TotalEvery is the time between two readings of the total of a group of so many cards.
func (p Plan) TotalEvery(cards int64) time.Duration {
	if p.Searches(cards) {
		return p.watchedEvery
	}
	return p.unwatchedEvery
}
