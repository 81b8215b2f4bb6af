package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
)

func (s *server) ListPools(c echo.Context, _ ListPoolsParams) error {
	return withPage(c, find.ParsePoolFilter, func(filter find.PoolFilter, request store.PageRequest) error {
		page, err := find.Pools(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, func(p *find.Pool) PoolSummary { return poolSummaryOf(&p.Pool, p.Tags, p.Plan.AutoRenew) })
	})
}

func (s *server) CreatePool(c echo.Context) error {
	return withBody(c, func(body NewPool) error {
		pool, err := s.Engine(scopeOf(c)).AddPool(ctxOf(c), actorOf(c), engine.PoolDraft{
			PoolNo: body.PoolNo, ICCIDs: given(body.ICCIDs), PoolDetails: engine.PoolDetails{Customer: body.Customer, CardLimitMB: body.CardLimitMB},
		})
		if err != nil {
			return err
		}
		return s.answerPool(c, http.StatusCreated, pool.PoolNo)
	})
}

func (s *server) GetPool(c echo.Context, number PoolNo) error {
	return s.answerPool(c, http.StatusOK, number)
}

func (s *server) EditPool(c echo.Context, number PoolNo) error {
	return withBody(c, func(body PoolEdit) error {
		if tokenOf(c).IsAgent() && body != (PoolEdit{AutoRenew: body.AutoRenew}) {
			return RefuseAgent(c, s.DB, scopeOf(c))
		}
		pool, err := fleet.FindPool(ctxOf(c), s.DB, scopeOf(c), number)
		if details := (engine.PoolDetails{Customer: body.Customer, CardLimitMB: body.CardLimitMB}); err == nil && details != (engine.PoolDetails{}) {
			err = s.Engine(scopeOf(c)).EditPool(ctxOf(c), actorOf(c), number, details)
		}
		if err != nil {
			return err
		}
		return s.poolAfter(c, number, s.setAutoRenew(c, pool.ID, body.AutoRenew))
	})
}

func (s *server) JoinPool(c echo.Context, number PoolNo) error {
	return withBody(c, func(body Members) error {
		return s.poolAfter(c, number, s.Engine(scopeOf(c)).JoinPool(ctxOf(c), actorOf(c), number, body.ICCIDs...))
	})
}

func (s *server) LeavePool(c echo.Context, number PoolNo, iccid ICCID) error {
	return s.poolAfter(c, number, s.Engine(scopeOf(c)).LeavePool(ctxOf(c), actorOf(c), number, iccid))
}

func (s *server) TagPool(c echo.Context, number PoolNo) error {
	return s.poolAfter(c, number, s.tag(c, engine.Target{PoolNo: number}))
}

func (s *server) UntagPool(c echo.Context, number PoolNo, params UntagPoolParams) error {
	return s.poolAfter(c, number, s.untag(c, engine.Target{PoolNo: number}, given(params.Tag)))
}

func (s *server) NotePool(c echo.Context, number PoolNo) error {
	return s.note(c, engine.Target{PoolNo: number})
}

func (s *server) ListPoolUsage(c echo.Context, number PoolNo, _ ListPoolUsageParams) error {
	h, err := overview.OfPool(ctxOf(c), s.DB, scopeOf(c), number)
	if err != nil {
		return err
	}
	return s.listDays(c, h.Subject(), func(overview.Day) bool { return false })
}

func (s *server) ListPoolHistory(c echo.Context, number PoolNo, _ ListPoolHistoryParams) error {
	return s.listHistory(c, find.Subject{PoolNo: number})
}

// poolAfter answers a change with the pool, unless the change failed.
func (s *server) poolAfter(c echo.Context, number PoolNo, err error) error {
	if err != nil {
		return err
	}
	return s.answerPool(c, http.StatusOK, number)
}

func (s *server) answerPool(c echo.Context, status int, number PoolNo) error {
	ctx := ctxOf(c)
	h, err := overview.OfPool(ctx, s.DB, scopeOf(c), number)
	if err != nil {
		return err
	}
	var (
		tags    map[int64][]string
		iccids  []string
		outlook overview.Outlook
	)
	err = store.InOrder(
		func() (err error) { tags, err = fleet.TagsOf(ctx, s.DB, scopeOf(c), h.ID); return err },
		func() (err error) { iccids, err = h.MemberICCIDs(ctx, s.DB); return err },
		func() (err error) { outlook, err = h.Subject().WeekOutlook(ctx, s.DB); return err },
	)
	if err != nil {
		return err
	}
	pool := Pool{
		PoolSummary: poolSummaryOf(h.Pool, tags[h.ID], h.AutoRenew), ICCIDs: iccids, Packages: usagesOf(h), Renewal: renewalOf(h.Holder),
		RunsOutAt: timeOrNull(outlook.RunsOutAt),
	}
	if !outlook.Unlimited {
		pool.LeftMB = mb(&outlook.LeftBytes)
	}
	return c.JSON(status, pool)
}

func poolSummaryOf(p *fleet.Pool, tags []string, autoRenew bool) PoolSummary {
	return PoolSummary{
		PoolNo: p.PoolNo, Customer: orNull(p.Customer), Tags: append([]string{}, tags...), CreatedAt: p.CreatedAt, AutoRenew: autoRenew,
		CardLimitMB: mb(orNull(p.CardLimitBytes)), Members: p.Members, StoppedMembers: p.Stopped, CappedMembers: p.Capped,
	}
}
