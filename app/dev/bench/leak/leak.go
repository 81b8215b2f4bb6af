package leak

import (
	"math"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// Outcome is what came of a play under SimDesk.
type Outcome struct {
	Overuse Overuse `json:"overuse_mb"`
	// LongestUnseenHours is the longest that anything a running card might have used was in no figure.
	LongestUnseenHours float64 `json:"longest_unseen_hours"`
	// UnsettledCards were charged for the first month another amount than the carrier's.
	UnsettledCards int `json:"unsettled_cards"`
	// Searches are those that read cards, and Fruitless those of them that found no cause.
	Searches  int `json:"searches"`
	Fruitless int `json:"fruitless_searches"`
	// Budget is the share of all possible calls that each purpose took.
	Budget map[Purpose]float64 `json:"budget"`
}

// Purpose is what calls were spent on.
type Purpose string

const (
	forCommands Purpose = "commands"
	forStatus   Purpose = "status"
	forRisk     Purpose = "readings_by_risk"
	forSuspects Purpose = "suspects_and_witnesses"
	forSearches Purpose = "searches"
	forRoutine  Purpose = "other_readings"
	forDayEnd   Purpose = "day_end"
	forClosing  Purpose = "closing"
	forTotals   Purpose = "group_totals"
	forMembers  Purpose = "group_members"
)

// play is one account, with the minute that it has reached. Only calls and waiting move that on.
type play struct {
	Outcome
	setup   Setup
	account *carrieraccount.Account
	billing meter.Billing
	start   time.Time
	// call and lag are in minutes.
	now, call, lag float64
	// delay is how late the budget makes routine readings.
	delay time.Duration

	sims  []sim
	cards []card
	brake brake.Brake
	lanes []lane

	readings map[schedule.Class]*queue
	// versions are those of the cards' standing usage checks.
	versions []int32
	stops    *queue
	resumes  *queue
	refilled bool
}

type lane struct {
	kind  schedule.Kind
	class schedule.Class
	work
}

// Play runs the days under SimDesk, on an account that has been running for some time.
func Play(setup Setup, inGroups bool) Outcome {
	account := oneLinkAccount()
	p := &play{
		Outcome: Outcome{Budget: make(map[Purpose]float64)},
		setup:   setup, account: account, billing: account.Billing(), call: setup.callMinutes(account), lag: lagMinutes(account),
		sims: generate(setup.PlayedCards(), setup.Seed),
	}
	p.billing.Zone = time.UTC // Any zone gives the same days, and this one soonest.
	p.start = time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	p.addCards()
	p.addCommandsAndStatus()
	p.addFigures()
	var spent []callbudget.Spent
	if inGroups {
		plan := p.addGroups()
		spent = append(spent, callbudget.Spent{Kind: schedule.GroupTotals, LastDay: int64(plan.CallsPerSecond * 60 * day)})
	}
	p.delay = callbudget.EstimateBeside(account, nil, []fleet.Count{{State: hold.Running, Cards: setup.Fleet}}, 0, spent).Delay.Usage
	p.run()

	p.Overuse = overuseOf(p.sims)
	for id := range p.cards {
		p.see(id, end)
		if p.firstMonthOf(id).ChargedBytes != p.sims[id].firstMonth() {
			p.UnsettledCards++
		}
	}
	return p.Outcome
}

// run gives one batch after another to the lane that the product's shares rank first.
func (p *play) run() {
	var (
		shares callbudget.Shares
		due    []callbudget.Lane
	)
	for p.now < end {
		if p.now >= month && !p.refilled {
			p.refill()
		}
		due = due[:0]
		next := p.now + 1
		for _, l := range p.lanes {
			if at := l.dueAt(); at <= p.now {
				due = append(due, callbudget.Lane{Kind: l.kind, Class: l.class, Oldest: p.timeOf(at)})
			} else {
				next = min(next, at)
			}
		}
		if len(due) == 0 {
			p.now = next
			continue
		}
		shares.Rank(due)
		shares.Spend(due, due[0].Class, p.takeBatch(due[0]))
	}
}

// takeBatch makes the calls of one batch or turn, and returns how many.
func (p *play) takeBatch(first callbudget.Lane) (calls int) {
	size := int(p.account.CallsPerSecond)
	if first.Kind.OfAccount() {
		size = callbudget.TurnSize(p.account)
	}
	began := p.now
	for _, l := range p.lanes {
		for l.kind == first.Kind && l.class == first.Class && calls < size && l.dueAt() <= began {
			l.take()
			calls = int(math.Round((p.now - began) / p.call))
		}
	}
	return calls
}

func (p *play) addLane(kind schedule.Kind, class schedule.Class, w work) {
	p.lanes = append(p.lanes, lane{kind, class, w})
}

func (p *play) addAccountWork(kind schedule.Kind, w work) {
	class, _ := schedule.ClassOfAccountWork(kind, p.account.Protocol().Abilities)
	p.addLane(kind, class, w)
}

// spend lets the time of so many calls pass.
func (p *play) spend(purpose Purpose, calls float64) {
	p.now += calls * p.call
	p.Budget[purpose] += calls * p.call / end
}

func (p *play) timeOf(minute float64) time.Time {
	return p.start.Add(time.Duration(minute * float64(time.Minute)))
}

func (p *play) minuteOf(t time.Time) float64 { return t.Sub(p.start).Minutes() }
