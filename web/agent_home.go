package web

import (
	"simdesk/app/domain/billing"
	"simdesk/app/domain/hold"
	"simdesk/app/query/find"
	"simdesk/views/lists"
)

func (s *server) showAgentHome(c *request) (err error) {
	desk := lists.AgentDesk{States: make(map[hold.State]find.Count)}
	if desk.Wallet, err = billing.Find(c.ctx, s.DB, c.scope, c.scope.CustomerID()); err != nil {
		return err
	}
	if desk.Desk, err = s.loadDesk(c); err != nil {
		return err
	}
	for _, state := range lists.AgentStates {
		if desk.States[state], err = find.CountOf(c.ctx, s.DB, c.scope, find.CardFilter{State: state}); err != nil {
			return err
		}
	}
	return c.render(c.pageOr(lists.AgentHome(desk), lists.AgentFigures(desk)))
}
