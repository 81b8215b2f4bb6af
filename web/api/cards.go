package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
	"simdesk/app/platform/optional"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
)

func (s *server) ListCards(c echo.Context, _ ListCardsParams) error {
	return withPage(c, find.ParseCardFilter, func(filter find.CardFilter, request store.PageRequest) error {
		page, err := find.Cards(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, cardSummaryOf)
	})
}

func (s *server) CreateCard(c echo.Context) error {
	return withBody(c, func(body NewCard) error {
		card, err := fleet.AddCard(ctxOf(c), s.DB, actorOf(c), fleet.Draft{
			ICCID: body.ICCID, Account: body.CarrierAccount, MSISDN: given(body.MSISDN), IMEI: given(body.IMEI), Customer: given(body.Customer),
		})
		if err != nil {
			return err
		}
		return s.answerCard(c, http.StatusCreated, card.ICCID)
	})
}

func (s *server) GetCard(c echo.Context, iccid ICCID) error {
	return s.answerCard(c, http.StatusOK, iccid)
}

func (s *server) EditCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body CardEdit) error {
		if tokenOf(c).IsAgent() && body != (CardEdit{AutoRenew: body.AutoRenew}) {
			return RefuseAgent(c, s.DB, scopeOf(c))
		}
		return s.do(c, iccid, withAutoRenew(engine.ReviseCard(func(d *fleet.Details) {
			optional.SetIfGiven(&d.MSISDN, body.MSISDN)
			optional.SetIfGiven(&d.IMEI, body.IMEI)
			optional.SetIfGiven(&d.Customer, body.Customer)
		}), body.AutoRenew))
	})
}

func (s *server) StopCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Reason) error { return s.do(c, iccid, engine.Stop(body.Reason)) })
}

func (s *server) ResumeCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Resumption) error {
		return s.do(c, iccid, engine.Resume(body.Reason, given(body.ExemptUntil)))
	})
}

func (s *server) ExemptCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Exemption) error { return s.do(c, iccid, engine.Exempt(body.Reason, body.ExemptUntil)) })
}

func (s *server) EndExemption(c echo.Context, iccid ICCID) error {
	return s.do(c, iccid, engine.EndExemption)
}

func (s *server) AdoptCard(c echo.Context, iccid ICCID) error { return s.do(c, iccid, engine.Adopt) }

func (s *server) RetryCommand(c echo.Context, iccid ICCID) error {
	return s.do(c, iccid, engine.RetryCommand)
}

func (s *server) RetireCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Reason) error { return s.do(c, iccid, engine.Retire(body.Reason)) })
}

func (s *server) MoveCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Move) error { return s.do(c, iccid, engine.Move(body.CarrierAccount)) })
}

func (s *server) ReplaceCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Replacement) error {
		return s.cardAfter(c, body.ICCID, s.Engine(scopeOf(c)).Replace(ctxOf(c), actorOf(c), engine.Replacement{
			OldICCID: iccid, Reason: body.Reason,
			New: fleet.Draft{ICCID: body.ICCID, Account: given(body.CarrierAccount), MSISDN: given(body.MSISDN)},
		}))
	})
}

func (s *server) do(c echo.Context, iccid ICCID, action engine.Action) error {
	return s.cardAfter(c, iccid, s.Engine(scopeOf(c)).Do(ctxOf(c), actorOf(c), iccid, action))
}

// cardAfter answers a change with the card, unless the change failed.
func (s *server) cardAfter(c echo.Context, iccid ICCID, err error) error {
	if err != nil {
		return err
	}
	return s.answerCard(c, http.StatusOK, iccid)
}

func (s *server) answerCard(c echo.Context, status int, iccid ICCID) error {
	card, err := overview.OfCard(ctxOf(c), s.DB, scopeOf(c), iccid)
	if err != nil {
		return err
	}
	tags, err := fleet.TagsOf(ctxOf(c), s.DB, scopeOf(c), card.ID)
	if err != nil {
		return err
	}
	shown := Card{Packages: usagesOf(card.Holder), Renewal: renewalOf(card.Holder.Holder), CardSummary: cardSummaryOf(&find.Card{
		Card: *card.Card, Account: card.Account, DeviceNo: given(card.Holder.Device).DeviceNo, PoolNo: given(card.Holder.Pool).PoolNo,
		ReadAt: card.Meter.ReadAt, Tags: tags[card.ID],
		Plan: find.Plan{AutoRenew: card.Holder.AutoRenew},
	})}
	if card.Member != nil {
		shown.PoolUsedMB = mb(new(card.Member.UsedIn(card.Holder.Pool.AllowancePeriod)))
	}
	if shown.LastReadAt != nil {
		shown.CurrentMonthUsageMB = mb(&card.Meter.CounterBytes)
	}
	return c.JSON(status, shown)
}

func cardSummaryOf(card *find.Card) CardSummary {
	return CardSummary{
		ICCID:              card.ICCID,
		MSISDN:             orNull(card.MSISDN),
		IMEI:               orNull(card.IMEI),
		Customer:           orNull(card.Customer),
		CarrierAccount:     orNull(card.Account.Code),
		DeviceNo:           orNull(card.DeviceNo),
		PoolNo:             orNull(card.PoolNo),
		Tags:               append([]string{}, card.Tags...),
		State:              CardState(card.State),
		NetworkStatus:      int(card.Network),
		NetworkChangedAt:   timeOrNull(card.NetworkChangedAt),
		Holds:              each(card.Holds.List(), func(h hold.Hold) Hold { return Hold(h) }),
		ExemptUntil:        timeOrNull(card.ExemptUntil),
		RealNameVerifiedAt: timeOrNull(card.VerifiedAt),
		LastReadAt:         timeOrNull(card.ReadAt),
		AutoRenew:          card.Plan.AutoRenew,
		CreatedAt:          card.CreatedAt,
		RetiredAt:          timeOrNull(card.RetiredAt),

		AwaitingCancellation: card.AwaitsCancellation(),
		CancelledAt:          timeOrNull(card.CancelledAt),
	}
}
