package engine

import (
	"fmt"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Reading is a card's counter as the carrier gave it.
type Reading struct {
	Card *fleet.Card
	meter.Reading
	RequestedAt time.Time
	// AskedAt is a real time before the carrier was asked. Zero stands for now.
	AskedAt time.Time
	// Delay is how late the account's call budget makes its routine readings.
	Delay time.Duration
	// ByHand is set when a person asked for it.
	ByHand bool
}

// ApplyReadings charges readings, at most one for each card, and schedules each card's next.
func (c *Change) ApplyReadings(readings []Reading) error {
	if len(readings) == 0 {
		return nil
	}
	cards := make([]*card, len(readings))
	var sharing []*card // A device's cards set each other's pace.
	for i, r := range readings {
		cards[i] = c.cards[r.Card.ID]
		sharing = append(sharing, c.holdersByID[r.Card.HolderID].cards...)
	}
	if err := c.loadMeters(sharing); err != nil {
		return err
	}
	past, err := c.loadMemberships(cards)
	if err != nil {
		return err
	}

	pending, err := c.decideReadings(readings)
	if err != nil {
		return err
	}
	bills := make([]bill, len(pending))
	for i, p := range pending {
		verdict := c.applyOrSetAside(p)
		bills[i] = bill{card: p.card, Verdict: verdict, payer: c.holderAt(p.card, verdict.From, past[p.card.ID]), falseFigure: p.decision == brake.Undo}
	}
	if err := c.post(bills); err != nil {
		return err
	}
	c.settlePools() // A member is scheduled by what all the readings have left of its pool.
	for _, p := range pending {
		c.scheduleReading(p, past[p.card.ID])
	}
	return nil
}

// applyOrSetAside applies a reading or sets it aside, tells the brake, and returns what the ledger owes for it.
func (c *Change) applyOrSetAside(p *pendingReading) (verdict meter.Verdict) {
	h := c.holderOf(p.Card)
	m := p.card.meter.Now
	activity := c.activityOn(p.card.AccountID)
	observation := p.doubt.Observe(p.figure, p.decision)
	if p.decision.Applies() {
		verdict = c.believe(p, activity.DecidedAt)
	} else {
		verdict = c.setAside(p, activity.DecidedAt)
	}
	observation.MarkBytes = m.MarkBytes
	observation.MarkLeapt = m.LeaptAt.Equal(activity.DecidedAt)
	activity.Observations = append(activity.Observations, observation)
	activity.Saturated = p.Delay > 0

	h.check = max(h.check, scheduled)
	if p.ByHand {
		h.check = byHand
	}
	if p.decision.Applies() {
		c.noteCharge(p.card, verdict, p.decision == brake.Accepted)
	}
	return verdict
}

// believe moves a card's meter on, at a real time.
func (c *Change) believe(p *pendingReading, now time.Time) meter.Verdict {
	card := p.card
	m := p.card.meter.Now
	before := *m
	*m = p.after
	m.NoteApplied(&before, p.verdict, now)
	c.closeCycles(card, &before)
	c.noteProbe(card, p.verdict)
	if p.verdict.Anomaly {
		c.recordReading(oplog.Anomaly, card, before.MarkBytes)
	}
	if !before.ReadAt.IsZero() && m.CounterBytes > before.CounterBytes {
		c.checkIfNotRunning(card)
	}
	return p.verdict
}

func (c *Change) recordReading(event oplog.Type, card *card, amount int64) *oplog.Entry {
	entry := c.record(event, card.ID)
	entry.CounterBytes = new(card.meter.Now.CounterBytes)
	entry.ReadAt = card.meter.Now.ReadAt
	entry.AmountBytes = amount
	return entry
}

func (c *Change) scheduleReading(p *pendingReading, past []*fleet.Membership) {
	card := p.card
	r := p.Reading
	h := c.holderOf(p.Card)
	boundary := h.packages.LatestStart()
	if len(past) > 0 {
		boundary = clock.Latest(boundary, past[len(past)-1].LeftAt)
	}
	facts := schedule.Reading{
		RequestedAt: r.RequestedAt, Interval: c.intervalsOf(card.Card).Usage, Delay: r.Delay, Below: card.meter.Now.Below,
		Boundary: boundary.Add(c.accountOf(card.Card).Billing().Lag), Risk: c.riskOf(card),
		Swept: card.meter.Now.IsSwept(c.Now), Unused: c.isUnused(card),
		Suspect: p.decision.AwaitsWitnesses(), InDoubt: p.decision == brake.Withhold || p.decision == brake.Undo,
	}
	if card.Network == hold.NetworkStopped {
		facts.Stopped = true
		facts.StoppedAt = card.NetworkChangedAt
		facts.ForQuota = card.Cause().ForUsage()
	}
	turn := schedule.NextReading(facts, c.Now)
	if p.decision.Applies() {
		turn = c.soonerInPool(card, turn)
	}
	next := standingCall(card.Card, schedule.Usage, turn)
	next.StaleAt = facts.StaleAt(turn, c.Now)
	c.writes.calls.edit(put, next)

	if turn.Why != schedule.NearingLimit {
		return
	}
	for _, other := range h.cards {
		if other != card && other.Network != hold.NetworkStopped {
			c.hasten(other.Card, schedule.Usage, turn)
		}
	}
}

// risk is how near the holder is to running out, with all of its cards drawing on it.
func (h *holder) risk() (risk schedule.Risk) {
	risk.LeftBytes, risk.Unlimited = h.packages.Left()
	for _, card := range h.cards {
		if card.Network != hold.NetworkStopped && card.meter.Now != nil {
			risk.Add(card.meter.Now.Pace)
		}
	}
	return risk
}

// loadMemberships returns the holders that each card has left and can still reach, oldest first.
func (c *Change) loadMemberships(cards []*card) (map[int64][]*fleet.Membership, error) {
	ids := make([]int64, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	rows, err := store.LoadAll[fleet.Membership](c.ctx, c.bulk, "where card_id = any($1) and "+stillReachable+" order by id", ids)
	if err != nil {
		return nil, fmt.Errorf("load the past holders of %d cards: %w", len(ids), err)
	}
	if err := c.takePastPools(rows); err != nil {
		return nil, err
	}
	past := make(map[int64][]*fleet.Membership)
	for _, edit := range rows {
		row := edit.Now
		if row.HolderID != 0 && c.holdersByID[row.HolderID] == nil {
			return nil, errBusy
		}
		past[row.CardID] = append(past[row.CardID], row)
	}
	return past, nil
}

// holderAt returns the holder whose packages a card used at an instant, or nil.
func (c *Change) holderAt(card *card, at time.Time, past []*fleet.Membership) *holder {
	for _, membership := range past {
		if at.Before(membership.LeftAt) {
			return c.holdersByID[membership.HolderID]
		}
	}
	return c.holderOf(card.Card)
}
