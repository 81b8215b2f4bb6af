package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// Most readings find the counter where it was. Such a card takes a short path: its holder is not locked, loaded or
// settled, and its meter and next reading are written in one statement, if neither has changed since it was read.
// Its reading still goes through ApplyReadings with the others, so no rule is stated twice. Should that do
// any more to the card, or another transaction write one of the two rows first, the batch runs again with every lock.

// errNeedsLock means that a card on the short path turned out to need the long one.
var errNeedsLock = errors.New("a card whose counter was unchanged needs its holder's lock")

// Counters are the answers to a claim of readings that ask for nothing but to be applied.
type Counters struct {
	Account *carrieraccount.Account
	// ByCard leaves out a card whose call failed, or that anybody asked for out of turn.
	ByCard map[int64]Counter
}

// Counter is a card's answer, and the version of its standing check when that was claimed.
type Counter struct {
	Bytes       int64
	CallVersion store.Version
}

// OnRead is OnClaimed for the answers to a claim, with the short path for the cards whose counters are unchanged.
func (e *Engine) OnRead(ctx context.Context, claim Claim, counters Counters, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	stored, err := e.tryShortPath(ctx, claim, counters, work)
	if stored || store.Unavailable(err) {
		return nil, err
	}
	if err != nil {
		e.log.Debug("a batch of readings runs again with every lock", "cause", err)
	}
	return e.OnClaimed(ctx, claim, work)
}

// tryShortPath stores the whole batch, or nothing.
func (e *Engine) tryShortPath(ctx context.Context, claim Claim, counters Counters, work func(*Change, []*fleet.Card) error) (stored bool, err error) {
	if len(counters.ByCard) == 0 {
		return false, nil
	}
	done := e.pagePriority.waitForTurn(ctx, len(claim.CardIDs))
	defer done()
	unchanged, err := e.findUnchanged(ctx, claim, counters)
	if len(unchanged) == 0 || err != nil {
		return false, err
	}
	others := slices.DeleteFunc(slices.Clone(claim.CardIDs), func(id int64) bool { return unchanged[id] != nil })
	r := request{doing: fmt.Sprintf("record the readings of %d cards", len(claim.CardIDs)), lock: holdersSince(others, claim.HolderOf), pending: pendingIfDue}
	r.lock.unchanged = unchanged
	r.work = func(c *Change) (err error) {
		if err := c.loadUnchanged(unchanged.ids()); err != nil {
			return err
		}
		cards := make([]*fleet.Card, len(claim.CardIDs))
		for i, id := range claim.CardIDs {
			if cards[i], err = c.Card(id); err != nil {
				return err
			}
		}
		return work(c, cards)
	}
	_, err = e.attempt(ctx, r)
	return err == nil, err
}

func (all unchangedCards) ids() []int64 { return slices.Sorted(maps.Keys(all)) }

// saveUnchanged writes the meters and the next readings of the cards on the short path. It must come before saveCalls.
func (c *Change) saveUnchanged() error {
	unchanged := c.request.lock.unchanged
	if len(unchanged) == 0 {
		return nil
	}
	next, err := c.writes.calls.takeReadingsOf(unchanged)
	if err != nil {
		return err
	}
	var (
		cards                       []store.Edit[fleet.Card]
		meters                      []store.Edit[meter.Meter]
		calls                       []*schedule.Call
		meterVersions, callVersions []store.Version
	)
	for _, id := range unchanged.ids() {
		u := unchanged[id]
		if !onlyConfirmed(u.meter) {
			return errNeedsLock
		}
		cards = append(cards, u.row)
		if call := next[id]; call != nil {
			meters = append(meters, u.meter)
			meterVersions = append(meterVersions, u.meterVersion)
			calls = append(calls, call)
			callVersions = append(callVersions, u.callVersion)
		}
	}
	if len(store.Changed(c.Tx, cards)) > 0 {
		return errNeedsLock
	}
	// Whatever makes a card's next reading come sooner writes its call, so the call's version stands for the facts that it was scheduled on.
	return store.RewriteAll(c.ctx, c.Tx, store.RewriteChanged(c.Tx, meters, meterVersions), store.RewriteWhole(c.Tx, calls, callVersions))
}

// onlyConfirmed reports whether a reading has left the mark, the cycle and the ledger as they were, and was not set aside.
func onlyConfirmed(m store.Edit[meter.Meter]) bool {
	sameCycle := m.Now.CycleStart.Equal(m.Was.CycleStart) && m.Now.ResetSeen == m.Was.ResetSeen
	return sameCycle && m.Now.MarkBytes == m.Was.MarkBytes && m.Now.CycleBytes == m.Was.CycleBytes && m.Now.SetAsideAt.IsZero()
}

// takeReadingsOf removes and returns the next readings of the cards on the short path. Any other edit to their calls needs the lock.
func (s *callEdits) takeReadingsOf(unchanged unchangedCards) (map[int64]*schedule.Call, error) {
	next := make(map[int64]*schedule.Call, len(unchanged))
	var others []*callEdit
	for _, edit := range s.order {
		switch {
		case unchanged[edit.CardID] == nil:
			others = append(others, edit)
		case edit.verb == put && edit.Kind == schedule.Usage && edit.BatchID == 0:
			next[edit.CardID] = edit.Call
		default:
			return nil, errNeedsLock
		}
	}
	s.order = others
	return next, nil
}
