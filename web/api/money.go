package api

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/billing"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/app/query/statement"
)

// withWallet hands a handler the wallet of the customer that the path names.
func (s *server) withWallet(c echo.Context, id ID, handle func(*billing.Wallet) error) error {
	return withID(id, func(id int64) error {
		w, err := billing.Find(ctxOf(c), s.DB, scopeOf(c), id)
		if err != nil {
			return err
		}
		return handle(w)
	})
}

func (s *server) ListPrices(c echo.Context, id ID) error {
	return s.withWallet(c, id, func(w *billing.Wallet) error {
		offers, err := billing.Offers(ctxOf(c), s.DB, scopeOf(c), w.RemainingID())
		return answerPage(c, store.Page[billing.Offer]{Items: offers}, err, func(offer billing.Offer) Price { return priceOf(c, offer) })
	})
}

func (s *server) SetPrice(c echo.Context, id ID, code PackageCode) error {
	return withBody(c, func(body NewPrice) error {
		if body.PriceFen == nil && body.Withheld == nil {
			return fault.Invalid("price_fen", "error.required")
		}
		return s.putPrice(c, id, billing.Price{PackageCode: code, PriceFen: body.PriceFen, Withheld: given(body.Withheld)})
	})
}

func (s *server) RemovePrice(c echo.Context, id ID, code PackageCode) error {
	return s.putPrice(c, id, billing.Price{PackageCode: code})
}

func (s *server) putPrice(c echo.Context, id ID, price billing.Price) error {
	return s.withWallet(c, id, func(w *billing.Wallet) error {
		price.CustomerID = w.RemainingID()
		if err := billing.SetPrice(ctxOf(c), s.DB, actorOf(c), price); err != nil {
			return err
		}
		offer, err := billing.OfferOf(ctxOf(c), s.DB, price.CustomerID, price.PackageCode)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, priceOf(c, offer))
	})
}

func priceOf(c echo.Context, offer billing.Offer) Price {
	price := Price{PackageCode: offer.PackageCode, PackageName: offer.Terms.Name, PriceFen: offer.Fen(), Withheld: offer.Withheld}
	if scopeOf(c).IsEveryone() {
		price.ListPriceFen = &offer.Terms.PriceFen
	}
	return price
}

func (s *server) CreatePayment(c echo.Context, id ID, params CreatePaymentParams) error {
	return s.withWallet(c, id, func(w *billing.Wallet) error {
		return withBody(c, func(body NewPayment) error {
			receipt, err := s.Engine(scopeOf(c)).Pay(ctxOf(c), actorOf(c), billing.PaymentRequest{
				CustomerID: w.CustomerID, Kind: billing.Kind(given(body.Kind)), AmountFen: body.AmountFen, Reason: body.Reason, Key: given(params.IdempotencyKey),
			})
			if err != nil {
				return err
			}
			return c.JSON(http.StatusCreated, entryOf(&statement.Line{Entry: *receipt.Entry}))
		})
	})
}

func (s *server) ListEntries(c echo.Context, id ID, _ ListEntriesParams) error {
	return s.withWallet(c, id, func(w *billing.Wallet) error {
		return withPage(c, only(), func(_ url.Values, request store.PageRequest) error {
			page, err := statement.Latest(ctxOf(c), s.DB, scopeOf(c), w, request)
			return answerPage(c, page, err, entryOf)
		})
	})
}

func (s *server) GetStatement(c echo.Context, id ID, named string, _ GetStatementParams) error {
	return s.withWallet(c, id, func(w *billing.Wallet) error {
		return withPage(c, only(), func(_ url.Values, request store.PageRequest) error {
			month, err := report.ParseMonth(named, s.DB.Clock.Now())
			if err != nil {
				return err
			}
			found, err := statement.Of(ctxOf(c), s.DB, w, month)
			if err != nil {
				return err
			}
			page, err := found.Lines(ctxOf(c), s.DB, scopeOf(c), request)
			if err != nil {
				return err
			}
			return c.JSON(http.StatusOK, Statement{
				Month: month.Format(report.MonthLayout), OpeningFen: found.OpeningFen, ReceivedFen: found.ReceivedFen(), SpentFen: found.SpentFen,
				ClosingFen: found.ClosingFen, Items: each(page.Items, entryOf), Next: orNull(page.Next),
			})
		})
	})
}

func entryOf(l *statement.Line) Entry {
	return Entry{
		ID:          l.ID,
		Kind:        EntryKind(l.Kind),
		AmountFen:   l.AmountFen,
		BalanceFen:  l.BalanceFen,
		Reason:      orNull(l.Reason),
		OrderNo:     orNull(l.OrderNo),
		ExternalNo:  orNull(l.ExternalNo),
		PackageCode: orNull(l.PackageCode),
		ICCID:       orNull(l.ICCID),
		DeviceNo:    orNull(l.DeviceNo),
		PoolNo:      orNull(l.PoolNo),
		CreatedBy:   string(l.Actor),
		CreatedAt:   l.At,
	}
}
