package web

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/views/export"
	"simdesk/views/money"
	"simdesk/views/reports"
	"simdesk/views/ui"
)

func (s *server) marginRoutes() {
	s.get(money.MarginPath, staff.Reviewer, s.showMargin)
	s.get(money.MarginPath+"/progress", staff.Reviewer, s.reportProgress(money.MarginPath))
	s.post(money.MarginPath, staff.Reviewer, s.recount(money.MarginPath))
	s.get("/exports/margin", staff.Operator, s.exportMargin)
	s.get("/accounts/:code/fees", staff.Reviewer, s.editFees)
	s.post("/accounts/:code/fees", staff.Admin, s.editFees)
}

func (s *server) readMarginQuery(f *ui.Form) (reports.Query, time.Time, error) {
	query, month, err := s.readReportQuery(f)
	return query, month, cmp.Or(fault.OneOf("by", query.By, reports.ByCustomer, reports.ByPackage), err)
}

func (s *server) showMargin(c *request) error {
	page := &money.MarginPage{Form: c.form()}
	return c.submit(page.Form, money.Margin(page), func() error {
		query, month, err := s.readMarginQuery(page.Form)
		if err != nil {
			return err
		}
		status, err := report.OpenMargin(c.ctx, s.DB, month)
		if err != nil {
			return err
		}
		if status.Ready != nil {
			if err := s.fillMargin(c, page, status.Ready, query.By); err != nil {
				return err
			}
		}
		page.Query = query
		page.Status = status
		page.Form.Set("month", query.Month)
		return c.render(money.Margin(page))
	})
}

func (s *server) fillMargin(c *request, page *money.MarginPage, r *report.Report, by reports.View) (err error) {
	if page.Packages, err = r.PackageMargins(c.ctx, s.DB); err != nil {
		return err
	}
	if by == reports.ByCustomer {
		if page.Customers, err = r.CustomerMargins(c.ctx, s.DB, c.page()); err != nil {
			return err
		}
	}
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	fees, err := carrieraccount.AllFees(c.ctx, s.DB)
	page.Unpriced = slices.DeleteFunc(accounts, func(a *carrieraccount.Account) bool { return len(fees[a.ID]) > 0 })
	return err
}

// exportMargin gives the figures that the page showed. It asks for a count only where there are none.
func (s *server) exportMargin(c *request) error {
	query, month, err := s.readMarginQuery(c.form())
	if err != nil {
		return err
	}
	status, err := report.MarginStatus(c.ctx, s.DB, month)
	if err == nil && status.Ready == nil {
		status, err = report.OpenMargin(c.ctx, s.DB, month)
	}
	if err != nil {
		return err
	}
	name := "margin-" + query.Month + "-" + string(query.By)
	switch r := status.Ready; {
	case r == nil:
		return fault.Conflict("error.report_not_ready")
	case query.By == reports.ByPackage:
		return download(c, name, export.PackageMargins(), export.Whole(r.PackageMargins(c.ctx, s.DB)))
	default:
		return download(c, name, export.CustomerMargins(), func(page store.PageRequest) (store.Page[*report.MarginLine], error) {
			return r.CustomerMargins(c.ctx, s.DB, page)
		})
	}
}

func (s *server) editFees(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	all, err := carrieraccount.AllFees(c.ctx, s.DB)
	if err != nil {
		return err
	}
	history := all[a.ID]
	if c.Request().Method == http.MethodGet {
		from := clock.Latest(s.DB.Clock.Now(), history.Latest().FromMonth)
		return c.render(money.Fees(a, history, ui.EditForm(history.Latest().Shown()).Set("month", from.Format(report.MonthLayout))))
	}
	f := c.form()
	fees := carrieraccount.Fees{MonthlyFeeFen: f.Fen("monthly_fee_fen"), PricePerGBFen: f.Fen("price_per_gb_fen")}
	return c.submit(f, money.Fees(a, history, f), func() (err error) {
		if fees.FromMonth, err = s.readMonth(f); err != nil {
			return err
		}
		if err := carrieraccount.SetFees(c.ctx, s.DB, c.actor(), a.Code, fees); err != nil {
			return err
		}
		return c.redirect(money.FeesPath(a.Code), c.t("margin.saved"))
	})
}
