package bench

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
)

const (
	// paidResumes is how many customers pay in each of the two ways.
	paidResumes = 15
	// paymentGap is out of step with the workers' looks, so that payments meet them at every phase.
	paymentGap       = 430 * time.Millisecond
	resumeLatencyMS  = 100
	resumePackage    = "RESUME"
	resumeAccount    = "onelink"
	coolDownLeftOver = 700 * time.Millisecond
)

// ResumeDelay is how long paid resumes took to reach the carrier, on OneLink's default budget and behind a backlog.
type ResumeDelay struct {
	Size
	// AfterPayment is timed from the order, for cards whose cool-down had passed. AfterCoolDown is timed from its end.
	AfterPayment  Delays `json:"after_payment"`
	AfterCoolDown Delays `json:"after_cool_down"`
	// CallsPerSecond is what the carrier received meanwhile.
	CallsPerSecond float64 `json:"calls_per_second"`
}

// Delays sums up some waits.
type Delays struct {
	P50Millis float64 `json:"p50_ms"`
	MaxMillis float64 `json:"max_ms"`
}

// Resume times single paid resumes through the real adapter and budget, while half of the
// fleet waits for a stop and all of it for its first checks. The carrier takes 100 ms a call.
func (r *Rig) Resume(ctx context.Context) (result ResumeDelay, err error) {
	r.startClock()
	carrier := simulator.New(simulator.Config{Clock: &r.clock, Credentials: sandbox.Credentials, Cards: simulator.NewMemory()})
	server := httptest.NewServer(carrier)
	defer server.Close()
	customers, err := r.stopCustomers(ctx, server.URL)
	if err != nil {
		return result, fmt.Errorf("stop the customers' cards: %w", err)
	}
	if err := r.pileUpCalls(ctx); err != nil {
		return result, fmt.Errorf("make the backlog: %w", err)
	}
	if err := carrier.SetFaults(ctx, onelink.Adapter.Name, simulator.Faults{LatencyMS: resumeLatencyMS}); err != nil {
		return result, err
	}
	carrier.ResetPeaks()
	began := time.Now()
	err = r.working(ctx, func(ctx context.Context) (err error) {
		r.say("Resuming %d cards, one at a time", len(customers))
		time.Sleep(3 * time.Second) // The backlog takes up the budget and the slots.
		if result.AfterPayment, err = r.timeResumes(ctx, carrier, customers[:paidResumes], 0); err != nil {
			return err
		}
		result.AfterCoolDown, err = r.timeResumes(ctx, carrier, customers[paidResumes:], coolDownLeftOver)
		result.CallsPerSecond = float64(carrier.Peaks(onelink.Adapter.Name)[simulator.KindAll].Calls) / time.Since(began).Seconds()
		return err
	})
	if err != nil {
		return result, err
	}
	result.Size = r.size(0)
	stopsLeft, err := r.DB.NewSelect().Table("cards").Where("state = 'stopping'").Exists(ctx)
	if err == nil && !stopsLeft {
		err = errors.New("the stops ran out, so there was no backlog of them: use a larger --fleet")
	}
	return result, err
}

// stopCustomers adds the account, and cards that are stopped for having no package. Their cool-down has passed.
func (r *Rig) stopCustomers(ctx context.Context, carrierURL string) ([]*fleet.Card, error) {
	draft := carrieraccount.Defaults(onelink.Adapter)
	draft.Code = resumeAccount
	draft.Name = resumeAccount
	draft.BaseURL = carrierURL + "/" + onelink.Adapter.Name
	draft.Credentials = sandbox.Credentials
	draft.CallsPerSecond = 1000
	account, err := r.Accounts.Add(ctx, actor, draft)
	if err != nil {
		return nil, err
	}
	sold := catalog.Draft{
		Code: resumePackage, Name: resumePackage, Type: catalog.Main, Calendar: catalog.NaturalMonth, Months: new(int64(1)), AllowanceMB: new(1024.0),
	}
	if _, err := catalog.Add(ctx, r.DB, actor, sold); err != nil {
		return nil, err
	}
	if err := carrieraccount.Enforce(ctx, r.DB, actor, account.Code); err != nil {
		return nil, err
	}
	customers, err := r.addResumeCards(ctx, 0, 2*paidResumes)
	if err != nil {
		return nil, err
	}
	if err := r.lapse(ctx, customers); err != nil {
		return nil, err
	}
	stopping := r.DB.NewSelect().Table("cards").Where("state <> 'stopped' or progress is not null")
	if err := r.working(ctx, func(ctx context.Context) error { return r.untilNone(ctx, stopping) }); err != nil {
		return nil, err
	}
	r.clock.set(r.clock.Now().Add(account.CoolDown()))
	return customers, nil
}

// pileUpCalls adds the fleet, whose statuses are unknown, so that its stops cannot go in batches.
func (r *Rig) pileUpCalls(ctx context.Context) error {
	for first := int64(0); first < r.Fleet; first += engine.BatchSize {
		cards, err := r.addResumeCards(ctx, 2*paidResumes+first, min(engine.BatchSize, r.Fleet-first))
		if err != nil {
			return err
		}
		if err := r.changeAll(ctx, cards[:len(cards)/2], engine.Stop("benchmark")); err != nil {
			return err
		}
	}
	_, err := r.DB.ExecContext(ctx, "update accounts set calls_per_second = ?; analyze", onelink.Adapter.CallsPerSecond)
	return err
}

func (r *Rig) addResumeCards(ctx context.Context, first, count int64) ([]*fleet.Card, error) {
	account, err := carrieraccount.Find(ctx, r.DB, resumeAccount)
	if err != nil {
		return nil, err
	}
	cards := make([]*fleet.Card, count)
	for i := range cards {
		cards[i] = &fleet.Card{ICCID: fmt.Sprintf("898604%014d", first+int64(i)), AccountID: account.ID}
	}
	return cards, r.DB.Tx(ctx, func(tx bun.Tx) error { return fleet.InsertCards(ctx, tx, actor, r.clock.Now(), cards) })
}

func (r *Rig) lapse(ctx context.Context, cards []*fleet.Card) error {
	return r.changeAll(ctx, cards, func(c *engine.Change, card *fleet.Card) error {
		card.LapsedAt = c.Now
		return nil
	})
}

func (r *Rig) changeAll(ctx context.Context, cards []*fleet.Card, action engine.Action) error {
	ids := make([]int64, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	left, err := r.Engine.OnCards(ctx, actor, ids, func(c *engine.Change, locked []*fleet.Card) (err error) {
		for _, card := range locked {
			err = errors.Join(err, action(c, card))
		}
		return err
	})
	if err == nil && len(left) > 0 {
		return fmt.Errorf("%d cards could not be changed", len(left))
	}
	return err
}

// timeResumes has each customer pay in turn, with so much of the cool-down left, and waits for the carrier to resume the card.
func (r *Rig) timeResumes(ctx context.Context, carrier *simulator.Simulator, customers []*fleet.Card, coolDownLeft time.Duration) (Delays, error) {
	var delays []time.Duration
	for _, card := range customers {
		time.Sleep(paymentGap)
		mayGo := r.clock.Now().Add(coolDownLeft)
		if _, err := r.DB.ExecContext(ctx, "update cards set sent_at = ? where id = ?", mayGo.Add(-onelink.Adapter.CoolDown), card.ID); err != nil {
			return Delays{}, err
		}
		if err := r.Engine.Do(ctx, actor, card.ICCID, engine.OrderPackage(resumePackage)); err != nil {
			return Delays{}, err
		}
		resumedAt, err := awaitResume(ctx, carrier, card.ICCID)
		if err != nil {
			return Delays{}, err
		}
		delays = append(delays, resumedAt.Sub(mayGo))
	}
	return Delays{P50Millis: percentile(delays, 0.5), MaxMillis: float64(slices.Max(delays).Milliseconds())}, nil
}

func awaitResume(ctx context.Context, carrier *simulator.Simulator, iccid string) (time.Time, error) {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if card, err := carrier.Card(ctx, iccid); err != nil || !card.Stopped {
			return card.ChangedAt, err
		}
	}
	return time.Time{}, context.Cause(ctx)
}
