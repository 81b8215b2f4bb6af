package leak

import (
	"math"
	"slices"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// group is one of the carrier's groups. The fleet is shuffled, so any run of cards makes a random one.
type group struct {
	cardgroup.Group
	ids []int
	// active are the cards that ever use data.
	active []*sim
}

// groupWatch stands in for package groupwatch. As work, it moves the searches on.
type groupWatch struct {
	*play
	plan   cardgroup.Plan
	groups []*group
	// searched are the groups under search, and asked the readings that those wait for.
	searched []*group
	asked    *queue
	totals   *queue
	listings *queue
}

func (p *play) addGroups() cardgroup.Plan {
	size := p.setup.groupSize()
	w := &groupWatch{play: p, groups: make([]*group, len(p.cards)/int(size))}
	w.plan = cardgroup.PlanFor([]cardgroup.Sizes{{Cards: size, Groups: p.setup.Fleet / size}}, p.account.Throughput(), p.account.Protocol().MembersPerCall)
	w.asked = &queue{call: func(id int) { p.read(id, forSearches) }}
	w.totals = &queue{call: w.readTotal}
	w.listings = &queue{call: w.listPage}
	for n := range w.groups {
		g := new(group)
		g.Cards = size
		for id := n * int(size); id < (n+1)*int(size); id++ {
			g.ids = append(g.ids, id)
			if p.sims[id].class != idle {
				g.active = append(g.active, &p.sims[id])
			}
		}
		w.groups[n] = g
		spread := float64(n) / float64(len(w.groups))
		w.totals.add(n, p.lag+spread*w.plan.TotalEvery(size).Minutes())
		w.listings.add(n, spread*w.plan.MembersEvery.Minutes())
	}
	p.addLane(schedule.Usage, schedule.Search, w.asked)
	p.addAccountWork(schedule.GroupTotals, w)
	p.addAccountWork(schedule.GroupMembers, w.listings)
	return w.plan
}

func (w *groupWatch) dueAt() float64 {
	if len(w.searched) > 0 && math.IsInf(w.asked.dueAt(), 1) {
		return 0
	}
	return w.totals.dueAt()
}

func (w *groupWatch) take() {
	if w.dueAt() == 0 {
		w.advanceSearches()
	} else {
		w.totals.take()
	}
}

func (w *groupWatch) readTotal(n int) {
	g := w.groups[n]
	w.spend(forTotals, 1)
	total := meter.Reading{At: w.timeOf(w.now)}
	for _, s := range g.active {
		total.Bytes += s.counter(w.now - w.lag)
	}
	if g.NeedsAllowance(w.billing, total.At) {
		w.spend(forTotals, 1)
		g.AllowanceAt = total.At
	}
	g.Observe(total, w.billing, g.Cards, w.plan)
	w.totals.add(n, w.now+w.plan.TotalEvery(g.Cards).Minutes())
	w.searched = slices.DeleteFunc(w.searched, func(other *group) bool { return other == g })
	if g.Search != "" {
		w.searched = append(w.searched, g)
	}
}

// listPage pays for a page of a group's cards. Their numbers are known, and none ever changes its group.
func (w *groupWatch) listPage(n int) {
	g := w.groups[n]
	w.spend(forMembers, 1)
	g.MemberPagesRead++
	if g.MemberPagesRead*w.account.Protocol().MembersPerCall < len(g.ids) {
		w.listings.add(n, 0)
		return
	}
	g.MemberPagesRead = 0
	w.listings.add(n, w.now+w.plan.MembersEvery.Minutes())
}

func (w *groupWatch) advanceSearches() {
	slices.SortStableFunc(w.searched, func(a, b *group) int { return a.Compare(&b.Watch) })
	waves := 0
	for _, g := range w.searched {
		beginning := g.Search == cardgroup.Summing
		step := g.Advance(w.membersOf(g))
		for i, id := range step.Read {
			w.asked.add(int(id), w.now-float64(len(step.Read)-i)*1e-6)
		}
		switch {
		case step.UnexplainedBytes > 0:
			w.Fruitless++
		case len(step.Read) > 0 && beginning:
			w.Searches++
		}
		if len(step.Read) > 0 {
			waves++
		}
		if waves == cardgroup.SearchesAtOnce {
			break
		}
	}
	w.searched = slices.DeleteFunc(w.searched, func(g *group) bool { return g.Search == "" })
}

// membersOf is Group.LoadMembers.
func (w *groupWatch) membersOf(g *group) []cardgroup.Member {
	members := make([]cardgroup.Member, len(g.ids))
	since := w.minuteOf(g.ExplainedAt) - w.lag
	for i, id := range g.ids {
		c := &w.cards[id]
		members[i] = cardgroup.MemberOf(&c.meter, c.stopped && w.sims[id].stoppedAt < since)
	}
	return members
}
