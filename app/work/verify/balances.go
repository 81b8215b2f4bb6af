package verify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

const (
	// unsettledDays is how many days of the ledger still take charges as a matter of course.
	unsettledDays = 2
	// reachDays is how far back a credit or a closing figure can change a closed period: two billing cycles and a period.
	reachDays = 95
)

// verifiedBalance is what a period's entries before a day added up to, when they were last all read and found right.
type verifiedBalance struct {
	bun.BaseModel `bun:"table:verified_balances"`

	HolderID    int64     `bun:",pk"`
	UsageID     int64     `bun:",pk"`
	PeriodStart time.Time `bun:",pk"`
	BeforeDay   time.Time
	Bytes       int64
}

// balancesLessEntries selects a verifiedBalance for each of the holders' periods that is open or has lately changed: its balance, less
// its entries from the day that ?1 gives for holders.id, and less any amounts that ?2 selects. ?3 is true of a changed row.
const balancesLessEntries = `
	with chargers as (
		select holders.id as holder_id, charger.id as card_id, ?1 as before_day
		from holders cross join lateral (
			select holders.id union select id from cards where holder_id = holders.id
			union select id from cards where pool_id = holders.id
			union select card_id from memberships where holder_id = holders.id) charger
		where holders.id ?0),
	usages as (select id, holder_id, period_start, starts_at, status <= 2 or ?3 as is_open from package_usages where holder_id ?0 and period_start is not null),
	amounts (holder_id, usage_id, period_start, bytes) as (
		select holder_id, id, period_start, 0 from usages where is_open
		union all
		select holder_id, id, past.period_start, 0 from usages cross join lateral (
			select period_start from past_periods where usage_id = usages.id and period_start > ?4 and ?3 offset 0) past
		where usages.period_start > greatest(starts_at, ?4)
		union all
		select holder_id, usage_id, usage.period_start, bytes
		from chargers cross join lateral (
			select usage_id, period_start, sum(bytes) as bytes from usage_entries
			where card_id = chargers.card_id and day >= before_day group by 1, 2) entry
		cross join lateral (
			select case when priority is null then period_start else least(entry.period_start, period_start) end as period_start
			from package_usages where id = usage_id and holder_id = chargers.holder_id offset 0) usage
		union all
		?2)
	select holder_id, usage_id, period_start, (coalesce(
			(select used_bytes from package_usages where id = amounts.usage_id and period_start = amounts.period_start),
			(select used_bytes from past_periods where usage_id = amounts.usage_id and period_start = amounts.period_start),
			(select test_used_bytes from package_usages where id = amounts.usage_id and waiting_since > amounts.period_start),
			0) - sum(bytes))::bigint as bytes
	from amounts group by 1, 2, 3`

func selectBalances(holderIDs []int64, beforeDay, amounts schema.QueryWithArgs, last since, now time.Time) schema.QueryWithArgs {
	return bun.SafeQuery(balancesLessEntries, inIDs(holderIDs), beforeDay, amounts, last.rowChanged(), clock.Day(now, -reachDays))
}

// unexplainedHolders returns those whose balances are not their verified balances plus the entries since.
// That is no fault yet, since a credit changes older entries: it calls for reading them all.
func unexplainedHolders(ctx context.Context, tx bun.Tx, holderIDs []int64, last since, now time.Time) (ids []int64, err error) {
	if len(holderIDs) == 0 {
		return nil, nil
	}
	beforeDay := bun.SafeQuery("coalesce((select before_day from verified_balances where holder_id = holders.id limit 1), '-infinity')")
	verified := bun.SafeQuery("select holder_id, usage_id, period_start, bytes from verified_balances where holder_id ?", inIDs(holderIDs))
	err = tx.NewRaw("select distinct holder_id from (?) balances where bytes <> 0", selectBalances(holderIDs, beforeDay, verified, last, now)).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("compare balances with the latest entries: %w", err)
	}
	return ids, nil
}

// takeVerifiedBalances is for holders that have just been checked whole in the same snapshot, and found right.
func takeVerifiedBalances(ctx context.Context, tx bun.Tx, holderIDs []int64, pass since, now time.Time) (balances []*verifiedBalance, err error) {
	if len(holderIDs) == 0 {
		return nil, nil
	}
	beforeDay := bun.SafeQuery("?::timestamptz", clock.Day(now, -unsettledDays))
	none := bun.SafeQuery("select null, null, null, null where false")
	err = tx.NewRaw("select *, ? as before_day from (?) balances", beforeDay, selectBalances(holderIDs, beforeDay, none, pass, now)).Scan(ctx, &balances)
	if err != nil {
		return nil, fmt.Errorf("add up the verified balances: %w", err)
	}
	return balances, nil
}

func replaceVerifiedBalances(ctx context.Context, tx bun.Tx, holderIDs []int64, balances []*verifiedBalance) error {
	if _, err := tx.ExecContext(ctx, "delete from verified_balances where holder_id ?", inIDs(holderIDs)); err != nil {
		return fmt.Errorf("remove the verified balances of %d holders: %w", len(holderIDs), err)
	}
	return store.InsertAll(ctx, tx, balances, "")
}
