package engine

import (
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// callEdits gathers a change's edits to the calls that are owed. The last edit of a call stands.
type callEdits struct {
	edits map[callKey]*callEdit
	order []*callEdit
	// atMidnight are the readings that a day-end figure may take the place of, by that midnight in Unix seconds.
	atMidnight map[int64][]*card
}

type callKey struct {
	cardID, batchID int64
	kind            schedule.Kind
}

type callEdit struct {
	*schedule.Call
	verb callVerb
}

type callVerb int

const (
	put callVerb = iota
	hasten
	remove
)

func newCallEdits() callEdits {
	return callEdits{edits: make(map[callKey]*callEdit), atMidnight: make(map[int64][]*card)}
}

func (s *callEdits) edit(verb callVerb, row *schedule.Call) {
	key := callKey{row.CardID, row.BatchID, row.Kind}
	earlier := s.edits[key]
	switch {
	case earlier == nil:
		s.edits[key] = &callEdit{Call: row, verb: verb}
		s.order = append(s.order, s.edits[key])
	case verb == hasten && earlier.verb != remove:
		turn := earlier.Turn().Sooner(row.Turn())
		earlier.DueAt = turn.At
		earlier.Class = turn.Class
		earlier.Why = turn.Why
	default:
		earlier.Call = row
		earlier.verb = verb
	}
}

func standingCall(card *fleet.Card, kind schedule.Kind, turn schedule.Turn) *schedule.Call {
	return &schedule.Call{CardID: card.ID, Kind: kind, AccountID: card.AccountID, Class: turn.Class, DueAt: turn.At, Why: turn.Why}
}

// Discard removes a call that has had its one try.
func (c *Change) Discard(tried *schedule.Call) { c.writes.calls.edit(remove, tried) }

// hasten asks for a check by a time, or by the card's usual interval if that is sooner.
func (c *Change) hasten(card *fleet.Card, kind schedule.Kind, turn schedule.Turn) {
	turn.At = clock.Earliest(turn.At, c.Now.Add(c.intervalsOf(card).Of(kind)))
	c.writes.calls.edit(hasten, standingCall(card, kind, turn))
}

// readAfter has cards read once the carrier has posted their traffic up to an
// instant, so that what follows is charged to the packages in force from then.
// At a midnight, a card's day-end figure may do that instead.
func (c *Change) readAfter(at time.Time, cards ...*card) {
	for _, card := range cards {
		on := c.accountOf(card.Card)
		if on.Billing().Midnight(at, 0).Equal(at) && on.Protocol().DayEndsPerCall > 0 {
			c.writes.calls.atMidnight[at.Unix()] = append(c.writes.calls.atMidnight[at.Unix()], card)
		} else {
			c.readLiveAfter(at, card)
		}
	}
}

func (c *Change) readLiveAfter(at time.Time, card *card) {
	c.hasten(card.Card, schedule.Usage, schedule.Turn{At: at.Add(c.accountOf(card.Card).Billing().Lag), Class: schedule.Fresh, Why: schedule.NewPeriod})
}

// readThoseWithoutDayEnds schedules the readings at midnight that no day-end figure is expected for. It follows the saving of the meters.
func (c *Change) readThoseWithoutDayEnds() error {
	for seconds, cards := range c.writes.calls.atMidnight {
		midnight := time.Unix(seconds, 0).In(c.Now.Location())
		ids, err := meter.NotAwaitingDayEnd(c.ctx, c.bulk, idsOf(cards), midnight)
		if err != nil {
			return err
		}
		for _, id := range ids {
			// A reading in this change has scheduled the next with the midnight in mind.
			edit := c.writes.calls.edits[callKey{cardID: id, kind: schedule.Usage}]
			if card := c.cards[id]; card.State != hold.Retired && (edit == nil || edit.verb == hasten) {
				c.readLiveAfter(midnight, card)
			}
		}
	}
	return nil
}

func idsOf(cards []*card) []int64 {
	ids := make([]int64, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	return ids
}

// scheduleFor brings a card's calls into line with what the change did to it.
func (c *Change) scheduleFor(card *card) {
	c.alertOnRestart(card)
	if card.State == hold.Retired {
		c.scheduleRetired(card)
		return
	}
	if card.row.Was.State == hold.Retired {
		c.checkAfresh(card.Card)
	}
	if c.intervalsOf(card.row.Was) != c.intervalsOf(card.Card) {
		for _, kind := range []schedule.Kind{schedule.Usage, schedule.Status} {
			c.hasten(card.Card, kind, schedule.Turn{Class: schedule.Routine})
		}
	}
	c.hastenAwaitedChecks(card)
	c.noteAskedForOne(card.Card)

	coolDown := c.accountOf(card.Card).CoolDown()
	was, wasAt := card.row.Was.Next(coolDown)
	command, at := card.Next(coolDown)
	turn := c.CommandTurn(card.Card)
	same := command == was && at.Equal(wasAt) && turn.Class == schedule.ClassOf(was, &card.row.Was.Service)
	unchanged := same || command == "" && was == ""
	switch {
	case unchanged && !card.rescheduleCommand:
	case command == "":
		c.writes.calls.edit(remove, standingCall(card.Card, schedule.Command, turn))
	default:
		c.writes.calls.edit(put, standingCall(card.Card, schedule.Command, turn))
	}
}

// CommandTurn is the turn that a card's next command takes, as the card now stands.
func (c *Change) CommandTurn(card *fleet.Card) schedule.Turn {
	command, at := card.Next(c.accountOf(card).CoolDown())
	return schedule.Turn{At: clock.Latest(at, c.commandWaitsSince(card)), Class: c.classOf(command, card)}
}

func (c *Change) saveCalls() error {
	if err := c.readThoseWithoutDayEnds(); err != nil {
		return err
	}
	var rows [remove + 1][]*schedule.Call
	awaited := make(map[int64]bool)
	for _, edit := range c.writes.calls.order {
		rows[edit.verb] = append(rows[edit.verb], edit.Call)
		if c.request.actor != oplog.System && edit.verb != remove && !edit.DueAt.After(c.Now) {
			awaited[edit.AccountID] = true
		}
	}
	for accountID := range awaited {
		if err := schedule.Wake(c.ctx, c.engine.db, c.Tx, accountID); err != nil {
			return err
		}
	}
	return store.InOrder(
		func() error { return schedule.Put(c.ctx, c.Tx, rows[put]) },
		func() error { return schedule.Hasten(c.ctx, c.Tx, rows[hasten]) },
		func() error { return schedule.Remove(c.ctx, c.Tx, rows[remove]) },
	)
}
