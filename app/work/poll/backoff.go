package poll

import (
	"context"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
)

const (
	// longestBackoff bounds the wait for a carrier that is down. It doubles from a second.
	longestBackoff = time.Minute
	// timeoutsToBackOff is how many calls must hang, with none answered, to blame the carrier.
	timeoutsToBackOff = 3
)

// judgeCarrier backs the whole account off when a batch shows that its carrier
// is throttling, down or hanging, and notes when it has recovered.
func (p *Poller) judgeCarrier(ctx context.Context, a *carrieraccount.Account, calls []result) error {
	var refusal, timeout error
	succeeded := 0
	timeouts := 0
	for _, call := range calls {
		switch {
		case call.err == nil:
			succeeded++
		case call.accountWide():
			refusal = call.err
		case call.took >= carrieraccount.CallTimeout:
			timeout = call.err
			timeouts++
		}
	}
	switch {
	case refusal != nil:
		return p.backOff(ctx, a, refusal, succeeded == 0)
	case succeeded == 0 && timeouts >= timeoutsToBackOff:
		return p.backOff(ctx, a, timeout, true)
	case succeeded == 0:
		return nil
	}
	_, err := p.DB.ExecContext(ctx, `update call_budgets set backoffs = 0, backoff_until = null, backoff_reason = null
		where account_id = ? and backoff_reason is not null and not coalesce(backoff_until > clock_timestamp(), false)`, a.ID)
	return err
}

// backOff waits a second for a carrier that still answers some calls, and ever longer for one that answers none.
func (p *Poller) backOff(ctx context.Context, a *carrieraccount.Account, reason error, total bool) error {
	p.Log.Error("backing off from the carrier", "account", a.Code, "error", reason)
	_, err := p.DB.ExecContext(ctx, `update call_budgets set
			backoff_until = clock_timestamp() + make_interval(secs => case when ?0 then least(2 ^ backoffs, ?1) else 1 end),
			backoffs = case when ?0 then least(backoffs + 1, 10) else 0 end,
			backoff_reason = ?2, backoff_kind = ?4
		where account_id = ?3 and not coalesce(backoff_until > clock_timestamp(), false)`,
		total, longestBackoff.Seconds(), reason.Error(), a.ID, carrier.Failure(reason).Kind)
	return err
}
