package demo

import (
	"context"

	record "simdesk/app/domain/customer"
	"simdesk/app/engine"
	"simdesk/app/work/merge"
)

// The names in the stories of customers. The branch was typed in as a customer of its own, and is merged into its group.
const (
	secondOwner = "示例园区物业"
	branchName  = "示例水务二分公司"
	groupName   = "示例水务集团"
)

var (
	// passedOn goes to another customer in mid-package. Its order and its earlier usage stay the first one's.
	passedOn = &story{per400: 3, packages: queued, usedMB: 850, turns: map[int]turn{5: assign(secondOwner)}}
	// misfiled is given to a name that turns out to be a branch of a known customer.
	misfiled = &story{packages: queued, usedMB: 300, turns: map[int]turn{8: assign(branchName), 4: mergeBranch}}
	// takenBack was never sold a package, and returns to the stock.
	takenBack = &story{per400: 3, turns: map[int]turn{7: assign("")}}
)

func assign(name string) turn {
	return func(ctx context.Context, h *history, c *card) error {
		return h.Engine.Do(ctx, operator, c.ICCID, engine.Assign(name))
	}
}

// mergeBranch leaves the branch's name as an alias of the group's.
func mergeBranch(ctx context.Context, h *history, _ *card) error {
	branch, err := record.Find(ctx, h.DB, record.Everyone, branchName)
	if err != nil {
		return err
	}
	known, err := record.Resolve(ctx, h.DB, groupName)
	if err != nil {
		return err
	}
	if len(known) == 0 { // A very small demo has no card of the group's.
		return h.Engine.ReviseCustomer(ctx, operator, branch.ID, func(d *record.Draft) { d.Name = groupName })
	}
	_, err = merge.Start(ctx, h.DB, operator, branch.ID, groupName)
	return err
}
