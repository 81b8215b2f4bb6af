package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/a-h/templ"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/app/query/statement"
	"simdesk/views/export"
	"simdesk/views/money"
	"simdesk/views/ui"
)

func (s *server) moneyRoutes() {
	s.get("/customers/:id/statement", staff.Reviewer, s.withWallet(s.showStatement))
	s.get("/exports/customers/:id/statement", staff.Operator, s.withWallet(s.exportStatement))
	s.get("/customers/:id/payments", staff.Admin, s.withWallet(s.recordPayment))
	s.post("/customers/:id/payments", staff.Admin, s.withWallet(s.recordPayment))
	s.get("/customers/:id/prices", staff.Reviewer, s.withWallet(s.showPrices))
	s.get("/customers/:id/prices/:code", staff.Admin, s.withWallet(s.editPrice))
	s.post("/customers/:id/prices/:code", staff.Admin, s.withWallet(s.editPrice))
	s.openToAgents(staff.Reviewer, "GET /customers/:id/statement", "GET /customers/:id/prices")
	s.openToAgents(staff.Support, "GET /exports/customers/:id/statement")
	s.marginRoutes()
}

// withWallet reads the wallet of the customer that the path names.
func (s *server) withWallet(h func(*request, *billing.Wallet) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		w, err := billing.Find(c.ctx, s.DB, c.scope, id)
		if err != nil {
			return err
		}
		return h(c, w)
	}
}

// moneySummary is the money on a customer's page.
func (s *server) moneySummary(c *request, customerID int64) (templ.Component, error) {
	w, err := billing.Find(c.ctx, s.DB, c.scope, customerID)
	if err != nil {
		return nil, err
	}
	statements, err := statement.UpTo(c.ctx, s.DB, w, s.DB.Clock.Now(), money.SummaryMonths)
	return money.Summary(w, statements), err
}

// readMonth reads a form's month, and takes a blank for the present one.
func (s *server) readMonth(f *ui.Form) (time.Time, error) {
	return report.ParseMonth(f.Get("month"), s.DB.Clock.Now())
}

func (s *server) statementAt(c *request, w *billing.Wallet) (statement.Statement, error) {
	month, err := s.readMonth(c.form())
	if err != nil {
		return statement.Statement{}, err
	}
	return statement.Of(c.ctx, s.DB, w, month)
}

func (s *server) showStatement(c *request, w *billing.Wallet) error {
	page := &money.StatementPage{Wallet: w, Form: c.form()}
	return c.submit(page.Form, money.Statement(page), func() error {
		month, err := s.statementAt(c, w)
		if err != nil {
			return err
		}
		if page.Lines, err = month.Lines(c.ctx, s.DB, c.scope, c.page()); err != nil {
			return err
		}
		if page.Merged, err = w.MergedLedgers(c.ctx, s.DB); err != nil {
			return err
		}
		page.Statement = &month
		page.Form.Set("month", month.Month.Format(report.MonthLayout))
		return c.render(money.Statement(page))
	})
}

func (s *server) exportStatement(c *request, w *billing.Wallet) error {
	month, err := s.statementAt(c, w)
	if err != nil {
		return err
	}
	rows := export.WithBalances(c.ctx, month, func(page store.PageRequest) (store.Page[*statement.Line], error) {
		return month.Lines(c.ctx, s.DB, c.scope, page)
	})
	return download(c, fmt.Sprintf("statement-%d-%s", w.CustomerID, month.Month.Format(report.MonthLayout)), export.Statement(c.ctx), rows)
}

func (s *server) recordPayment(c *request, w *billing.Wallet) error {
	latest, err := statement.LatestPayments(c.ctx, s.DB, c.scope, w)
	if err != nil {
		return err
	}
	if c.Request().Method == http.MethodGet {
		return c.render(money.Payment(w, ui.NewForm().Set("key", newKey()).Set("kind", string(billing.Payment)), latest))
	}
	f := c.form()
	payment := billing.PaymentRequest{
		CustomerID: w.CustomerID, Kind: billing.Kind(f.Get("kind")), AmountFen: f.Fen("amount_fen"), Reason: f.Get("reason"), Key: f.Get("key"),
	}
	return c.submit(f, money.Payment(w, f, latest), func() error {
		receipt, err := s.Engine(c.scope).Pay(c.ctx, c.actor(), payment)
		switch {
		case errors.Is(err, billing.ErrPaymentKeyReused): // The browser went back to a form that was sent.
			f.Set("key", newKey())
			return fault.Conflict("error.payment_form_used")
		case err != nil:
			return err
		case receipt.Repeated:
			return c.redirectWithTone(money.StatementPath(w), ui.Info, c.t("money.recorded_before"))
		default:
			return c.redirect(money.StatementPath(w), c.t("money.recorded", ui.Money(receipt.AmountFen), ui.Money(receipt.BalanceFen)))
		}
	})
}

// newKey is the idempotency key of a form that is drawn afresh.
func newKey() string { return "console-" + rand.Text() }

func (s *server) showPrices(c *request, w *billing.Wallet) error {
	offers, err := billing.Offers(c.ctx, s.DB, c.scope, w.RemainingID())
	if err != nil {
		return err
	}
	return c.render(money.Prices(w, offers))
}

func (s *server) editPrice(c *request, w *billing.Wallet) error {
	offer, err := billing.OfferOf(c.ctx, s.DB, w.RemainingID(), c.Param("code"))
	if err != nil {
		return err
	}
	if c.Request().Method == http.MethodGet {
		return c.render(money.EditPrice(w, offer.Terms, ui.EditForm(offer.Shown())))
	}
	f := c.form()
	price := billing.Price{CustomerID: w.CustomerID, PackageCode: offer.PackageCode, PriceFen: optionalFen(f, "price_fen"), Withheld: f.Bool("withheld")}
	return c.submit(f, money.EditPrice(w, offer.Terms, f), func() error {
		if err := billing.SetPrice(c.ctx, s.DB, c.actor(), price); err != nil {
			return err
		}
		return c.redirect(money.PricesPath(w), c.t("money.price_saved"))
	})
}

// optionalFen reads an amount in yuan as fen, and returns nil for a blank.
func optionalFen(f *ui.Form, name string) *int64 {
	if f.Get(name) == "" {
		return nil
	}
	return new(f.Fen(name))
}
