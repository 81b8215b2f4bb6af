package api

import (
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
)

// withAutoRenew adds the switch, if the body has it, to the edit of a card. It comes last, since a new customer switches it off.
func withAutoRenew(edit engine.Action, on *bool) engine.Action {
	return func(c *engine.Change, card *fleet.Card) error {
		if err := edit(c, card); err != nil || on == nil {
			return err
		}
		return engine.AutoRenew(*on)(c, card)
	}
}

// setAutoRenew applies the switch of a device's or a pool's edit, if the body has it.
func (s *server) setAutoRenew(c echo.Context, holderID int64, on *bool) error {
	if on == nil {
		return nil
	}
	return s.Engine(scopeOf(c)).SetAutoRenew(ctxOf(c), actorOf(c), holderID, *on)
}

func renewalOf(h *fleet.Holder) Renewal {
	return Renewal{NextTryAt: timeOrNull(h.RenewAt), Failure: orNull(string(h.RenewalFailure))}
}
