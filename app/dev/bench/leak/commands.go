package leak

import (
	"simdesk/app/domain/schedule"
)

const (
	// From batchFrom waiting resumes, a batch change takes batchCalls: the numbers, the change, and each card's result.
	batchFrom  = 100
	batchCalls = 3
)

// addCommandsAndStatus charges stops one by one, and has each card's status checked as often as the budget allows.
func (p *play) addCommandsAndStatus() {
	p.stops = &queue{call: p.stop}
	p.resumes = &queue{call: p.resumeFrom}
	p.addLane(schedule.Command, schedule.StopForQuota, p.stops)
	p.addLane(schedule.Command, schedule.ResumeAutomatic, p.resumes)

	every := schedule.DefaultIntervals.Status.Minutes()
	checks := new(queue)
	checks.call = func(id int) {
		p.spend(forStatus, 1)
		if p.cards[id].stopped {
			p.spend(forStatus, 1) // The reason for the stop.
		}
		checks.add(id, p.now+every)
	}
	for id := range p.cards {
		checks.add(id, every*float64(id)/float64(len(p.cards)))
	}
	p.addLane(schedule.Status, schedule.Routine, checks)
}

func (p *play) stop(id int) {
	c := &p.cards[id]
	if !c.held || c.stopped {
		return
	}
	p.spend(forCommands, 1)
	c.stopped = true
	p.sims[id].stoppedAt = min(p.sims[id].stoppedAt, p.now)
	p.hasten(id, schedule.AfterQuotaStop(p.timeOf(p.now)))
	p.spend(forCommands, stopCalls-1)
}

// resumeFrom resumes a card, and with it as many more as one batch takes while many wait.
func (p *play) resumeFrom(first int) {
	ids := []int{first}
	calls := resumeCalls
	if float64(len(p.resumes.entries))*p.setup.scale() >= batchFrom {
		calls = batchCalls
		for len(ids) < p.account.Protocol().ChangesPerCall && len(p.resumes.entries) > 0 {
			ids = append(ids, p.resumes.pop())
		}
	}
	p.spend(forCommands, float64(calls))
	for _, id := range ids {
		p.cards[id].stopped = false
		p.cards[id].seenUntil = max(p.cards[id].seenUntil, p.now)
		p.sims[id].resumedAt = p.now
	}
}

// refill begins the second month's allowance.
func (p *play) refill() {
	p.refilled = true
	midnight := p.timeOf(month)
	for id := range p.cards {
		c := &p.cards[id]
		c.held = false
		if c.stopped {
			p.resumes.add(id, p.now)
		}
		if !c.meter.AwaitsDayEnd(midnight) {
			p.hasten(id, schedule.Turn{At: p.timeOf(month + p.lag), Class: schedule.Fresh, Why: schedule.NewPeriod})
		}
	}
}
