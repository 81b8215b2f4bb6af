package leak

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/volume"
)

const (
	// leastScale is how many times a play is scaled down at the least.
	leastScale = 10
	// One stop or resume costs the command and the status that confirms it. A stopped card's reason is one call more.
	resumeCalls = 2
	stopCalls   = 3
)

// Setup is the fleet that a play stands for.
type Setup struct {
	Fleet     int64  `json:"fleet"`
	GroupSize int64  `json:"group_size"`
	Seed      uint64 `json:"seed"`
	// MostPlayed bounds the cards that are played, though one group always is.
	MostPlayed int64 `json:"-"`
}

// PlayedCards is how many of the cards are played, on as much of the budget. Groups keep their
// size and cards their rate of runaways, so a search takes as many times longer as the fleet is smaller.
func (s Setup) PlayedCards() int {
	groups := max(1, min(s.Fleet/leastScale, s.MostPlayed)/s.groupSize())
	return int(groups * s.groupSize())
}

func (s Setup) groupSize() int64 { return min(s.GroupSize, s.Fleet) }

func (s Setup) scale() float64 { return float64(s.Fleet) / float64(s.PlayedCards()) }

// callMinutes is how much of the scaled budget's time one call takes.
func (s Setup) callMinutes(a *carrieraccount.Account) float64 { return s.scale() / a.Throughput() / 60 }

// oneLinkAccount has the defaults of a new account.
func oneLinkAccount() *carrieraccount.Account {
	adapter, _ := adapters.Named("onelink")
	d := carrieraccount.Defaults(adapter)
	return &carrieraccount.Account{
		Adapter: adapter.Name, CycleStartDay: d.CycleStartDay, CycleZone: carrier.ChinaZone,
		LagSeconds: d.LagSeconds, CallsPerSecond: d.CallsPerSecond,
	}
}

func lagMinutes(a *carrieraccount.Account) float64 {
	return (time.Duration(a.LagSeconds) * time.Second).Minutes()
}

// Overuse is the megabytes used past the limit, by class of card. Idle cards have none.
type Overuse struct {
	Steady  float64 `json:"steady"`
	Bursty  float64 `json:"bursty"`
	Runaway float64 `json:"runaway"`
}

// Total is the whole fleet's.
func (o Overuse) Total() float64 { return o.Steady + o.Bursty + o.Runaway }

// overuseOf adds up both months of a fleet that has been played.
func overuseOf(fleet []sim) (o Overuse) {
	for i := range fleet {
		s := &fleet[i]
		over := volume.ToMB(max(0, s.firstMonth()-limitBytes) + max(0, s.counter(end)-limitBytes))
		switch s.class {
		case steady:
			o.Steady += over
		case bursty:
			o.Bursty += over
		default:
			o.Runaway += over
		}
	}
	return o
}
