package leak

import (
	"math"

	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// dayEndsAt is when the carrier has counted a day. The next probe shows that, and begins the sweep.
const dayEndsAt = 3 * 60.0

// pass goes over all cards, so many to a call.
type pass struct {
	cards, perCall int
	from           float64
	next           int
	// begin is called before each call, visit for each of its cards, and restart after the last, for the next pass's minute.
	begin   func()
	visit   func(id int)
	restart func() float64
}

func (s *pass) dueAt() float64 { return s.from }

func (s *pass) take() {
	s.begin()
	for last := min(s.cards, s.next+s.perCall); s.next < last; s.next++ {
		s.visit(s.next)
	}
	if s.next == s.cards {
		s.next = 0
		s.from = s.restart()
	}
}

// addFigures adds the daily sweep, and the one pass of closing figures.
func (p *play) addFigures() {
	can := p.account.Protocol()
	probeEvery := figurepass.ProbeEvery.Minutes()
	midnight := day
	p.addAccountWork(schedule.DayEnd, &pass{
		cards: len(p.cards), perCall: can.DayEndsPerCall, from: midnight + dayEndsAt + probeEvery,
		begin: func() { p.spend(forDayEnd, 1) },
		visit: func(id int) { p.takeDayEnd(id, midnight) },
		restart: func() float64 {
			p.spend(forDayEnd, dayEndsAt/probeEvery/p.setup.scale()) // The whole fleet has one set of probes.
			midnight += day
			return midnight + dayEndsAt + probeEvery
		},
	})

	closesAt := month
	for p.billing.LastClosedCycle(p.timeOf(closesAt)).Before(p.start) {
		closesAt++
	}
	p.addAccountWork(schedule.Closing, &pass{
		cards: len(p.cards), perCall: can.ClosingsPerCall, from: closesAt,
		begin:   func() { p.spend(forClosing, 1) },
		visit:   p.takeClosing,
		restart: func() float64 { return math.Inf(1) },
	})
}

func (p *play) takeDayEnd(id int, midnight float64) {
	c := &p.cards[id]
	p.see(id, midnight)
	if !c.meter.SetAsideAt.IsZero() {
		return
	}
	figure := meter.DayEnd{Bytes: p.sims[id].counter(midnight), Midnight: p.timeOf(midnight), Complete: true}
	after := c.meter
	verdict := after.ApplyDayEnd(figure, p.billing)
	now := p.timeOf(p.now)
	if effect := p.effectOf(c, verdict); effect.AddsBytes > 0 && p.brake.SuspectsDayEnd(&c.meter, figure, p.billing, effect) {
		p.hasten(id, schedule.AfterSuspectDayEnd(effect.Stops, now))
		return
	}
	p.believe(id, &after, verdict)
	if verdict.Adds() == 0 {
		return
	}
	facts := p.factsOf(id, now)
	facts.Age = now.Sub(figure.Midnight)
	if turn, sooner := schedule.AfterDayEnd(facts, now); sooner {
		p.hasten(id, turn)
	}
}

func (p *play) takeClosing(id int) {
	total := p.firstMonthOf(id)
	p.cards[id].firstMonth = total
	if closing := p.sims[id].firstMonth(); total.Takes(closing) {
		total.MoveTo(closing)
	}
}
