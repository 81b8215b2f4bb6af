package leak

import "math"

// ReadInTurn reads one card after another, and stops each that it finds over its limit. It pays for
// its stops, but for no status check or resume, and so has more readings than the product could make.
func ReadInTurn(setup Setup) Overuse {
	account := oneLinkAccount()
	fleet := generate(setup.PlayedCards(), setup.Seed)
	call := setup.callMinutes(account)
	lag := lagMinutes(account)
	for i, now := 0, 0.0; now < end; i, now = (i+1)%len(fleet), now+call {
		s := &fleet[i]
		isOfThisMonth := now <= month || now-lag > month
		if !math.IsInf(s.stoppedAt, 1) || !isOfThisMonth || s.counter(now-lag) < limitBytes {
			continue
		}
		s.stoppedAt = now + call
		if now < month {
			s.resumedAt = max(month, s.stoppedAt)
		}
		now += stopCalls * call
	}
	return overuseOf(fleet)
}
