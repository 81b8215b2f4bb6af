package demo

import (
	"context"
	"slices"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// agent is the user who signs in for the customer with the most cards.
const agent = "agent"

// admitAgent makes sure of that user, unless the database has no such customer.
func admitAgent(ctx context.Context, db *store.DB, password string) (exists bool, err error) {
	if _, err := staff.FindUser(ctx, db, agent); fault.As(err) == nil {
		return err == nil, err
	}
	_, err = staff.AddAgent(ctx, db, oplog.System, agent, staff.Support, password, customers[0].name)
	if refusal := fault.As(err); refusal != nil && refusal.Code == fault.CodeNotFound {
		return false, nil
	}
	return err == nil, err
}

// stopAsAgent has the agent stop the last of its customer's cards that has no story of its own.
func (h *history) stopAsAgent(ctx context.Context) error {
	for _, c := range slices.Backward(h.cards) {
		if c.story == nil && c.ID != 0 && c.Customer == customers[0].name {
			return h.Engine.Scoped(staff.Binding{CustomerID: c.CustomerID}.Scope()).Do(ctx, agent, c.ICCID, engine.Stop("终端用户暂停使用"))
		}
	}
	return nil
}
