package desk

import (
	"context"
	"net/url"
	"time"

	"simdesk/app/domain/hold"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// The prompts for a pool, and for a card about its pool.
const (
	AddMembers Prompt = "add-members"
	CardLimit  Prompt = "card-limit"
	JoinPool   Prompt = "join-pool"
	LeavePool  Prompt = "leave-pool"
)

func poolURL(h *overview.Holder) string { return URL(h.Subject()) }

func membersURL(h *overview.Holder, only overview.MemberSet) string {
	if only == "" {
		return poolURL(h) + "/members"
	}
	return poolURL(h) + "/members?only=" + string(only)
}

func memberCardsURL(h *overview.Holder) string {
	return "/cards?" + url.Values{"pool": {h.Pool.PoolNo}}.Encode()
}

// poolVerdict says in a word how the pool's data stands.
func poolVerdict(ctx context.Context, h *overview.Holder) (ui.Tone, string) {
	tone := map[hold.Supply]ui.Tone{hold.Ample: ui.Good, hold.Low: ui.Warning, hold.Spent: ui.Bad, hold.NoSupply: ui.Neutral}[h.Pool.Supply]
	if !h.LapsedAt.IsZero() {
		tone = ui.Bad
	}
	return tone, ui.T(ctx, "pool_supply."+string(h.Pool.Supply))
}

// poolFinding explains why a pool's members have no data, on its page and on theirs. It is blank if they have.
func poolFinding(ctx context.Context, d *overview.Detail) string {
	next := d.Packages.Next()
	switch {
	case d.Pool.Supply == hold.Spent:
		return outcome.Join(ctx, ui.T(ctx, "pools.is_empty", d.Pool.PoolNo), usedUp(ctx, d))
	case d.Pool.Supply != hold.NoSupply:
		return ""
	case next != nil && next.Terms.RequiresRealName && !d.Verified:
		return ui.T(ctx, "pools.awaits_real_name", d.Pool.PoolNo)
	case !d.LapsedAt.IsZero():
		return ui.T(ctx, "pools.has_lapsed", d.Pool.PoolNo, ui.DateTime(ctx, d.LapsedAt))
	default:
		return ui.T(ctx, "pools.has_no_package", d.Pool.PoolNo)
	}
}

// memberExplanation is explanation for the findings of which a member's pool is the reason. It is blank for the others.
func memberExplanation(ctx context.Context, d *overview.Detail, card *overview.Card, f overview.Finding) string {
	switch {
	case card.Member == nil:
		return ""
	case f == overview.OverCardLimit:
		used := ui.MB(card.Member.UsedIn(d.Pool.AllowancePeriod))
		return ui.T(ctx, "pools.over_card_limit", used, d.Pool.PoolNo, ui.MB(d.Pool.CardLimitBytes), ui.DateTime(ctx, periodEnd(d.Holder)))
	case f == overview.OverLimit, f == overview.Lapsed, f == overview.NeverPackaged:
		return poolFinding(ctx, d)
	default:
		return ""
	}
}

func periodEnd(h *overview.Holder) (end time.Time) {
	if main := h.Packages.Main(); main != nil {
		return main.DueAt()
	}
	return end
}

// poolChart has one series, for all the members together.
func poolChart(d *overview.Detail, chart ui.Chart) ui.Chart {
	series := ui.Series{Name: d.Pool.PoolNo, Values: make([]float64, overview.ChartDays)}
	for i := range series.Values {
		day := clock.Day(d.ChartStart, i)
		if day.Before(clock.Day(d.Pool.CreatedAt, 0)) {
			series.Values[i] = ui.NoData
		}
		for _, used := range d.Days {
			if used.Day.Equal(day) {
				series.Values[i] = volume.ToMB(max(0, used.Bytes))
			}
		}
	}
	chart.Series = []ui.Series{series}
	return chart
}
