package leak

import (
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// witnessCalls is what a suspect costs besides its second reading, were no routine reading to clear it.
const witnessCalls = 5

// card is what SimDesk knows of a card, whose package refills with the month.
type card struct {
	meter meter.Meter
	// usedBytes is what each month's allowance has been charged.
	usedBytes [2]int64
	// firstMonth is set once the meter has left it.
	firstMonth *meter.CycleTotal
	// turn is that of its standing usage check.
	turn          schedule.Turn
	held, stopped bool
	// seenUntil is the minute up to which its traffic has been in a figure.
	seenUntil float64
}

// addCards gives each card the pace of a sample day, and spreads the first readings over one pass.
func (p *play) addCards() {
	p.cards = make([]card, len(p.sims))
	p.versions = make([]int32, len(p.sims))
	p.readings = make(map[schedule.Class]*queue)
	p.addReadings(schedule.OneCard, forSuspects)
	p.addReadings(schedule.Urgent, forRisk)
	p.addReadings(schedule.AtRisk, forRisk)
	p.addReadings(schedule.Fresh, forRoutine)
	p.addReadings(schedule.Routine, forRoutine)
	for id := range p.cards {
		var perHour int64
		if s := &p.sims[id]; s.class != runaway {
			perHour = (s.used(month/2+day) - s.used(month/2)) / 24
		}
		p.cards[id].meter = meter.Meter{
			CardID: int64(id), ReadAt: p.start, MarkedAt: p.start, DayEndAt: p.start, CycleStart: p.start, ResetSeen: true,
			Pace: meter.Pace{PeakPerHour: perHour, RecentPerHour: perHour, PaceKnown: true},
		}
		// A prime stride keeps this order apart from that of the sweep and the groups.
		spread := float64(id*7919%len(p.cards)) / float64(len(p.cards))
		p.put(id, schedule.Turn{At: p.timeOf(spread * schedule.DefaultIntervals.Usage.Minutes()), Class: schedule.Routine})
	}
}

func (p *play) addReadings(class schedule.Class, purpose Purpose) {
	p.readings[class] = &queue{versions: p.versions, call: func(id int) { p.read(id, purpose) }}
	p.addLane(schedule.Usage, class, p.readings[class])
}

func (p *play) put(id int, turn schedule.Turn) {
	p.cards[id].turn = turn
	p.versions[id]++
	p.readings[turn.Class].add(id, p.minuteOf(turn.At))
}

func (p *play) hasten(id int, turn schedule.Turn) { p.put(id, p.cards[id].turn.Sooner(turn)) }

// read takes a live reading, as engine.ApplyReadings does.
func (p *play) read(id int, purpose Purpose) {
	c := &p.cards[id]
	if !c.meter.SetAsideAt.IsZero() {
		p.spend(forSuspects, witnessCalls)
		p.brake.SoundAt = p.timeOf(p.now)
	}
	p.spend(purpose, 1)
	now := p.timeOf(p.now)
	reading := meter.Reading{Bytes: p.sims[id].counter(p.now - p.lag), At: now}
	p.see(id, p.now-p.lag)

	after := c.meter
	verdict := after.Apply(reading, p.billing, false)
	suspect := verdict.Adds() > 0 && !p.brake.Decide(brake.NewFigure(&c.meter, reading, p.billing, now, p.effectOf(c, verdict))).Applies()
	if suspect {
		c.meter.SetAside(reading, now)
	} else {
		if c.meter.MarkBytes >= meter.WitnessBytes {
			p.brake.SoundAt = now
		}
		p.believe(id, &after, verdict)
	}
	facts := p.factsOf(id, now)
	facts.Suspect = suspect
	p.put(id, schedule.NextReading(facts, now))
}

// believe moves a card's meter on, charges it, and has it stopped once it has no data left.
func (p *play) believe(id int, after *meter.Meter, verdict meter.Verdict) {
	c := &p.cards[id]
	if after.CycleStart.After(c.meter.CycleStart) {
		c.firstMonth = p.firstMonthOf(id)
	}
	after.NoteApplied(&c.meter, verdict, p.timeOf(p.now))
	c.meter = *after
	c.usedBytes[p.monthAt(p.minuteOf(after.CycleStart))] -= verdict.Credit
	c.usedBytes[p.monthAt(p.minuteOf(verdict.From))] += verdict.Adds()
	if !c.held && p.leftBytes(c) <= 0 {
		c.held = true
		p.stops.add(id, p.now)
	}
}

func (p *play) firstMonthOf(id int) *meter.CycleTotal {
	if c := &p.cards[id]; c.firstMonth != nil {
		return c.firstMonth
	}
	return p.cards[id].meter.Total(0)
}

func (p *play) monthAt(minute float64) int {
	if p.refilled && minute >= month {
		return 1
	}
	return 0
}

func (p *play) leftBytes(c *card) int64 { return limitBytes - c.usedBytes[p.monthAt(p.now)] }

func (p *play) effectOf(c *card, verdict meter.Verdict) brake.Effect {
	effect := brake.Effect{AddsBytes: verdict.Adds()}
	if left := p.leftBytes(c); left > 0 && p.monthAt(p.minuteOf(verdict.From)) == p.monthAt(p.now) {
		const leftAtWarning = limitBytes / 20
		effect.Warns = left > leftAtWarning && left-effect.AddsBytes <= leftAtWarning
		effect.Stops = left <= effect.AddsBytes
	}
	return effect
}

// factsOf describes a card to the ranking, and then forgets what a meter does not store.
func (p *play) factsOf(id int, now time.Time) schedule.Reading {
	c := &p.cards[id]
	facts := schedule.Reading{
		RequestedAt: now, Interval: schedule.DefaultIntervals.Usage, Delay: p.delay, Swept: c.meter.IsSwept(now), Below: c.meter.Below,
		Boundary: p.timeOf(float64(p.monthAt(p.now))*month + p.lag), Risk: schedule.Risk{LeftBytes: max(0, p.leftBytes(c))},
	}
	if c.stopped {
		facts.Stopped = true
		facts.ForQuota = c.held
		facts.StoppedAt = p.timeOf(p.sims[id].stoppedAt)
	} else {
		facts.Risk.Add(c.meter.Pace)
	}
	c.meter.NewSurplusBytes = 0
	c.meter.CurrentPerHour = 0
	return facts
}

// see notes that a figure has shown a card's traffic up to a minute.
func (p *play) see(id int, until float64) {
	c := &p.cards[id]
	if until <= c.seenUntil {
		return
	}
	if !c.stopped {
		p.LongestUnseenHours = max(p.LongestUnseenHours, (p.now-c.seenUntil)/60)
	}
	c.seenUntil = until
}
