package simulator

import (
	"fmt"
	"hash/crc32"
	"time"

	"simdesk/app/carrier"
)

// networkResetEvery is how often a card's network may be reset.
const networkResetEvery = 3 * time.Minute

// hasSession reports whether nothing keeps the card from using data.
func (c *Card) hasSession() bool {
	served := !c.Stopped && !c.Cancelled && !c.Inactive && !c.DataOff
	return served && !c.PoweredOff && !c.Offline
}

// address is the card's private IP address.
func (c *Card) address() string {
	sum := crc32.ChecksumIEEE([]byte(c.ICCID))
	return fmt.Sprintf("10.%d.%d.%d", byte(sum>>16), byte(sum>>8), byte(sum))
}

func (c *Card) separated() bool { return c.StopReason == carrier.ReasonDeviceChanged }

// resetNetwork assumes that a device which had lost its session then gets a new one.
func (c *Card) resetNetwork(now time.Time) verdict {
	switch {
	case c.reachable() != accepted:
		return c.reachable()
	case c.Cancelled || c.Inactive:
		return wrongState
	case now.Before(c.NetworkResetAt.Add(networkResetEvery)):
		return coolingDown
	}
	c.NetworkResetAt = now
	c.Offline = false
	return accepted
}

// unbind assumes that the stop for a change of device ends with the binding.
func (c *Card) unbind(now time.Time) verdict {
	switch {
	case c.reachable() != accepted:
		return c.reachable()
	case c.Cancelled || !c.separated():
		return wrongState
	}
	c.turn(false, now)
	return accepted
}
