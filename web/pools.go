package web

import (
	"cmp"
	"strconv"

	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
	"simdesk/views/export"
	"simdesk/views/history"
	"simdesk/views/lists"
	"simdesk/views/ui"
)

const poolPath = "/pools/:pool_no"

// poolRoutes are those that a pool does not share with cards and devices.
func (s *server) poolRoutes() {
	s.get("/pools", staff.Reviewer, s.listPools)
	s.get("/exports/pools", staff.Operator, filteredExport("pools", find.ParsePoolFilter, find.Pools, export.Pools))
	s.get("/pools/_new", staff.Support, func(c *request) error { return c.render(desk.NewPool(ui.NewForm())) })
	s.post("/pools", staff.Support, s.addPool)
	s.get(poolPath+"/members", staff.Reviewer, s.withSubject(s.listMembers))
	s.prompt(poolPath, desk.AddMembers, s.addMembers)
	s.prompt(poolPath, desk.CardLimit, setCardLimit)
	s.prompt(cardPath, desk.JoinPool, joinPool)
	s.prompt(cardPath, desk.LeavePool, leavePool)
	s.openToAgents(staff.Reviewer, "GET /pools", "GET "+poolPath, "GET "+poolPath+"/live", "GET "+poolPath+"/members")
	s.openToAgents(staff.Support, "GET /exports/pools",
		"GET "+poolPath+"/order", "POST "+poolPath+"/order", "POST "+poolPath+"/tags", "POST "+poolPath+"/untag", "POST "+poolPath+"/auto-renew")
}

func (s *server) listPools(c *request) error {
	listing := new(lists.Listing[*find.Pool])
	return showList(c, listing, lists.Pools(listing), find.ParsePoolFilter, find.Pools)
}

func (s *server) addPool(c *request) error {
	f := c.form()
	return c.submit(f, desk.NewPool(f), func() error {
		details := engine.PoolDetails{Customer: new(f.Get("customer")), CardLimitMB: f.OptionalFloat("card_limit_mb")}
		iccids, err := s.typedCards(c, f)
		if err := cmp.Or(f.Err(), err); err != nil {
			return err
		}
		pool, err := s.Engine(c.scope).AddPool(c.ctx, c.actor(), engine.PoolDraft{PoolNo: f.Get("pool_no"), PoolDetails: details, ICCIDs: iccids})
		if err != nil {
			return err
		}
		return c.redirect(history.SubjectURL(find.Subject{PoolNo: pool.PoolNo}), c.t("pools.added"))
	})
}

func (s *server) listMembers(c *request, subject overview.Subject) error {
	only := overview.MemberSet(c.QueryParam("only"))
	page, err := subject.Members(c.ctx, s.DB, only, c.page())
	if err != nil {
		return err
	}
	return c.render(desk.Members(subject.Holder, only, page))
}

func (s *server) addMembers(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	iccids, err := s.typedCards(c, f)
	if err != nil {
		return err
	}
	if len(iccids) == 0 {
		return fault.Invalid("iccids", "error.required")
	}
	return e.JoinPool(c.ctx, c.actor(), subject.Pool.PoolNo, iccids...)
}

func cardLimitForm(subject overview.Subject) *ui.Form {
	if subject.Pool.CardLimitBytes == 0 {
		return ui.NewForm()
	}
	return ui.NewForm().Set("card_limit_mb", strconv.FormatFloat(volume.ToMB(subject.Pool.CardLimitBytes), 'f', -1, 64))
}

func setCardLimit(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	limit := cmp.Or(f.OptionalFloat("card_limit_mb"), new(0.0))
	if err := f.Err(); err != nil {
		return err
	}
	return e.EditPool(c.ctx, c.actor(), subject.Pool.PoolNo, engine.PoolDetails{CardLimitMB: limit})
}

func joinPool(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	return e.JoinPool(c.ctx, c.actor(), f.Get("pool_no"), subject.Card.ICCID)
}

func leavePool(c *request, e *engine.Engine, subject overview.Subject, _ *ui.Form) error {
	if subject.Pool == nil {
		return fault.Conflict("error.not_in_pool", subject.Card.ICCID)
	}
	return e.LeavePool(c.ctx, c.actor(), subject.Pool.PoolNo, subject.Card.ICCID)
}
