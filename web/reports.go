package web

import (
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/views/export"
	"simdesk/views/reports"
	"simdesk/views/ui"
)

// A count changes nothing but the report's own tables, so whoever may read it may ask for one.
func (s *server) reportRoutes() {
	s.get("/reports", staff.Reviewer, s.showReport)
	s.get("/reports/progress", staff.Reviewer, s.reportProgress("/reports"))
	s.post("/reports", staff.Reviewer, s.recount("/reports"))
	s.get("/exports/report", staff.Operator, s.exportReport)
}

func (s *server) readReportQuery(f *ui.Form) (reports.Query, time.Time, error) {
	query := reports.ReadQuery(f)
	month, err := report.ParseMonth(query.Month, s.DB.Clock.Now())
	if err != nil {
		return query, month, err
	}
	query.Month = month.Format(report.MonthLayout)
	return query, month, fault.OneOf("by", query.By, reports.Views...)
}

func (s *server) showReport(c *request) error {
	f := c.form()
	return c.submit(f, reports.Refused(f), func() error {
		query, month, err := s.readReportQuery(f)
		if err != nil {
			return err
		}
		page := reports.Page{Query: query, Form: f.Set("month", query.Month)}
		if query.By == reports.ByDay {
			page.Days, err = report.DailySales(c.ctx, s.DB, month)
		} else {
			page.Status, err = report.Open(c.ctx, s.DB, month)
		}
		if err != nil {
			return err
		}
		if page.Ready != nil {
			if err := s.fillReport(c, &page); err != nil {
				return err
			}
		}
		return c.render(reports.Show(page))
	})
}

func (s *server) fillReport(c *request, page *reports.Page) (err error) {
	r := page.Ready
	switch page.By {
	case reports.ByAccount:
		if page.Cycles, err = r.Cycles(c.ctx, s.DB); err == nil {
			page.Horizon, err = meter.LoadHorizon(c.ctx, s.DB)
		}
	case reports.ByCard, reports.Unsettled:
		if page.Cycle, err = r.Cycle(c.ctx, s.DB, page.Account, page.Start); err == nil {
			page.Differences, err = s.cardsOfCycle(c, r, page.By, page.Cycle, c.page())
		}
	case reports.ByCustomer:
		if page.Packages, err = r.Packages(c.ctx, s.DB); err == nil {
			page.Customers, err = r.Customers(c.ctx, s.DB, c.page())
		}
	case reports.ByPackage:
		page.Packages, err = r.Packages(c.ctx, s.DB)
	}
	return err
}

func (s *server) cardsOfCycle(c *request, r *report.Report, by reports.View, cycle *report.Cycle, page store.PageRequest,
) (store.Page[*report.Difference], error) {
	if by == reports.Unsettled {
		return r.UnsettledCards(c.ctx, s.DB, cycle, page)
	}
	return r.Differences(c.ctx, s.DB, cycle, page)
}

// reportProgress sends the browser back to a report's page once it is counted.
func (s *server) reportProgress(path string) handler {
	return func(c *request) error {
		query, month, err := s.readReportQuery(c.form())
		if err != nil {
			return err
		}
		status, err := report.StatusOf(c.ctx, s.DB, month)
		if err != nil {
			return err
		}
		if status.Counting == nil {
			return c.redirect(query.URL(path), "")
		}
		return c.render(reports.Progress(path, query, status.Counting))
	}
}

func (s *server) recount(path string) handler {
	return func(c *request) error {
		query, month, err := s.readReportQuery(&ui.Form{Values: c.QueryParams()})
		if err != nil {
			return err
		}
		if err := report.Request(c.ctx, s.DB, month); err != nil {
			return err
		}
		return c.redirect(query.URL(path), "")
	}
}

// exportReport gives the figures that the page showed. It asks for a count only where there are none.
func (s *server) exportReport(c *request) error {
	query, month, err := s.readReportQuery(c.form())
	if err != nil {
		return err
	}
	name := "report-" + query.Month + "-" + string(query.By)
	if query.By == reports.ByDay {
		return download(c, name, export.DayReport(), export.Whole(report.DailySales(c.ctx, s.DB, month)))
	}
	status, err := report.StatusOf(c.ctx, s.DB, month)
	if err == nil && status.Ready == nil {
		status, err = report.Open(c.ctx, s.DB, month)
	}
	if err != nil {
		return err
	}
	r := status.Ready
	switch {
	case r == nil:
		return fault.Conflict("error.report_not_ready")
	case query.By == reports.ByCustomer:
		return download(c, name, export.CustomerReport(), func(page store.PageRequest) (store.Page[*report.Line], error) {
			return r.Customers(c.ctx, s.DB, page)
		})
	case query.By == reports.ByPackage:
		return download(c, name, export.PackageReport(), export.Whole(r.Packages(c.ctx, s.DB)))
	case query.By == reports.ByAccount:
		return download(c, name, export.CycleReport(), export.Whole(r.Cycles(c.ctx, s.DB)))
	}
	cycle, err := r.Cycle(c.ctx, s.DB, query.Account, query.Start)
	if err != nil {
		return err
	}
	return download(c, name+"-"+cycle.AccountCode, export.Differences(), func(page store.PageRequest) (store.Page[*report.Difference], error) {
		return s.cardsOfCycle(c, r, query.By, cycle, page)
	})
}
