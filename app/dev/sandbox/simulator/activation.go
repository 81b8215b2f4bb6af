package simulator

import "time"

// Stage is where an inactive card stands.
type Stage string

// The stages.
const (
	Awaiting Stage = ""
	InTest   Stage = "test"
	InStock  Stage = "stock"
)

// Stages lists them.
var Stages = []Stage{Awaiting, InTest, InStock}

// activate carries out an activation, from one stage, that arrived over the wire.
func (c *Card) activate(from Stage, now time.Time, coolDown time.Duration) verdict {
	c.ActivateCalls++
	switch {
	case c.reachable() != accepted:
		return c.reachable()
	case c.Cancelled || !c.Inactive || c.Stage != from:
		return wrongState
	case coolDown > 0 && now.Before(c.CoolDownUntil):
		return coolingDown
	}
	c.Inactive = false
	c.turn(false, now)
	c.CoolDownUntil = now.Add(coolDown)
	return accepted
}

// setStatus is a change at a carrier where one request both resumes and activates.
func (c *call) setStatus(iccid string, stop bool) (verdict, error) {
	return c.change(iccid, func(card *Card, now time.Time) verdict {
		if card.Inactive && !stop {
			return card.activate(card.Stage, now, 0)
		}
		return card.command(stop, now, 0)
	})
}
