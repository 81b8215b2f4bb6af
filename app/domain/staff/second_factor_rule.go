package staff

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Group is the users with one role, or Agents.
type Group string

// Agents are the users who are bound to a customer, whatever their role.
const Agents Group = "agents"

// Groups lists those of whom a second factor can be required.
var Groups = []Group{Agents, Group(Reviewer), Group(Support), Group(Operator), Group(Admin)}

// Conditions on a user.
const (
	hasFactor      = bun.Safe("exists (select from second_factors where id = member.id)")
	mustHaveFactor = bun.Safe(`exists (select from second_factor_rule
		where member.role = any(required_for) or member.customer_id is not null and 'agents' = any(required_for))`)
)

// FactorRule lists the groups whose users must have a second factor.
type FactorRule []Group

// Shown is the rule as its form has it.
func (r FactorRule) Shown() shown.Values {
	return shown.Values{shown.List("required_for", "second_factor_group.", r)}
}

// LoadFactorRule reads the rule.
func LoadFactorRule(ctx context.Context, db bun.IDB) (rule FactorRule, err error) {
	if err := db.NewRaw("select unnest(required_for) from second_factor_rule").Scan(ctx, &rule); err != nil {
		return nil, fmt.Errorf("read who must have a second factor: %w", err)
	}
	return rule, nil
}

// SaveFactorRule applies from each user's next request: one who lacks a second factor can then only enrol an app.
func SaveFactorRule(ctx context.Context, db *store.DB, by oplog.Actor, rule FactorRule) error {
	names := []string{}
	for _, group := range rule {
		if err := fault.OneOf("required_for", group, Groups...); err != nil {
			return err
		}
		names = append(names, string(group))
	}
	return underStaffLock(ctx, db, func(tx bun.Tx) error {
		was, err := LoadFactorRule(ctx, tx)
		if err != nil {
			return err
		}
		changes := shown.Diff(was.Shown(), rule.Shown())
		if err := shown.Check(ctx, was.Shown()); err != nil || len(changes) == 0 {
			return err
		}
		if _, err := tx.ExecContext(ctx, "update second_factor_rule set required_for = ?", pgdialect.Array(names)); err != nil {
			return fmt.Errorf("save who must have a second factor: %w", err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.SecondFactorRuleEdited, Actor: by, Changes: changes})
	})
}
