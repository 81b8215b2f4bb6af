package customer

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// Check is something that an agent asks the carrier about a card. Each spends the call budget, which all customers share.
type Check string

// The checks. Each has its own count.
const (
	Poll      Check = "poll"
	Diagnosis Check = "diagnosis"
)

// In one minute of real time, a customer's agents may together ask for so many checks of a kind: on one card, and in all.
const (
	ChecksPerCard     = 3
	ChecksPerCustomer = 30
)

// CountCheck counts a check that is asked for in tx, and refuses one past the limits. Staff have none.
func CountCheck(ctx context.Context, tx bun.Tx, scope Scope, kind Check, cardID int64) error {
	if scope.IsEveryone() {
		return nil
	}
	// The customer's own row comes first, and so is the lock for the others.
	if err := countCheck(ctx, tx, scope, kind, 0, ChecksPerCustomer); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "delete from agent_checks where customer_id = ? and kind = ? and since <= now() - interval '1 minute'", scope.customerID, kind)
	if err != nil {
		return fmt.Errorf("forget the checks of past minutes: %w", err)
	}
	return countCheck(ctx, tx, scope, kind, cardID, ChecksPerCard)
}

func countCheck(ctx context.Context, tx bun.Tx, scope Scope, kind Check, cardID int64, most int) error {
	var checks, secondsLeft int
	err := tx.NewRaw(`insert into agent_checks as counted values (?, ?, ?, now(), 1)
		on conflict (customer_id, kind, card_id) do update set
			checks = case when counted.since > now() - interval '1 minute' then counted.checks + 1 else 1 end,
			since = case when counted.since > now() - interval '1 minute' then counted.since else now() end
		returning checks, ceil(extract(epoch from since + interval '1 minute' - now()))::int`,
		scope.customerID, kind, cardID).Scan(ctx, &checks, &secondsLeft)
	if err != nil {
		return fmt.Errorf("count an agent's %s: %w", kind, err)
	}
	if checks <= most {
		return nil
	}
	return fault.New(fault.CodeTooMany, "error.too_many_checks", strconv.Itoa(ChecksPerCard), strconv.Itoa(ChecksPerCustomer), strconv.Itoa(secondsLeft)).
		Lasting(time.Duration(secondsLeft) * time.Second)
}
