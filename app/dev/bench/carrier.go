package bench

import (
	"context"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/volume"
)

// freeCarrier costs no processor time. Each running card's counter is where fleet.sql left it, plus what is added.
type freeCarrier struct {
	added int64
	lived bool
	// latency is how long a reading takes.
	latency time.Duration
}

// generated returns a card's counter and state.
func (f freeCarrier) generated(card carrier.Card) (bytes int64, state carrier.State) {
	switch ending := card.ICCID[len(card.ICCID)-2:]; {
	case f.lived && ending[1] == '2':
		return 30*volume.MB + f.added, carrier.Running
	case f.lived && ending == "03":
		return 1024 * volume.MB, carrier.Stopped
	case f.lived && ending == "04":
		return 1000*volume.MB + f.added, carrier.Running
	default:
		return f.added, carrier.Running
	}
}

func (f freeCarrier) Gateway(*carrieraccount.Account) (carrier.Gateway, error) { return f, nil }

func (f freeCarrier) Counters(_ context.Context, cards []carrier.Card) []carrier.Counter {
	time.Sleep(f.latency)
	usage := make([]carrier.Counter, len(cards))
	for i := range usage {
		usage[i].Bytes, _ = f.generated(cards[i])
	}
	return usage
}

func (freeCarrier) Test(context.Context) error { return nil }

func (f freeCarrier) Status(_ context.Context, card carrier.Card) (carrier.Status, error) {
	_, state := f.generated(card)
	return carrier.Status{State: state}, nil
}

func (freeCarrier) RealName(context.Context, carrier.Card) (bool, error) { return true, nil }

func (freeCarrier) Stop(context.Context, carrier.Card) (carrier.Change, error) {
	return carrier.Change{Status: carrier.Status{State: carrier.Stopped}}, nil
}

func (freeCarrier) Resume(context.Context, carrier.Card) (carrier.Change, error) {
	return carrier.Change{Status: carrier.Status{State: carrier.Running}}, nil
}
