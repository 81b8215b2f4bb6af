package telecom

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"simdesk/app/carrier"
)

const (
	pathMonthBatch = "/api/v1/batchQry/batchQryFlowByMonth"
	pathInfoBatch  = "/api/v1/prod/batchQrySimInfo"
)

// The two batch calls spell their list of numbers differently.
type (
	monthRequest struct {
		Numbers  []string `json:"accessNumber"`
		Customer string   `json:"custNumber"`
	}
	infoRequest struct {
		Numbers  []string `json:"accessNumbers"`
		Customer string   `json:"custNumber"`
		GroupID  string   `json:"groupId"`
		Status   string   `json:"simStatus"`
	}
)

type monthFlow struct {
	Number     carrier.Scalar `json:"accessNumber"`
	Amount     carrier.Scalar `json:"flowAmount"`
	Unit       string         `json:"unit"`
	Month      carrier.Scalar `json:"month"`
	Status     carrier.Scalar `json:"status"`
	StatusText string         `json:"statusDesc"`
}

type infoList struct {
	Cards []cardInfo `json:"qrySimInfoList"`
}

type cardInfo struct {
	Number carrier.Scalar `json:"accessNumber"`
	Status carrier.Scalar `json:"simStatus"`
}

func (g *gateway) DayEnds(ctx context.Context, cards []carrier.Card, now time.Time) []carrier.Figure {
	var flows []monthFlow
	var client carrier.Client
	var err error
	if numbers := usableNumbers(cards); len(numbers) > 0 {
		flows, client, err = postFor[[]monthFlow](ctx, g, pathMonthBatch, carrier.JSON(monthRequest{Numbers: numbers, Customer: g.login.Tenant}))
	}
	period := carrier.DayEndPeriod(now)
	return carrier.EachFigure(cards, period, func(card carrier.Card) carrier.Figure {
		i := slices.IndexFunc(flows, func(flow monthFlow) bool { return string(flow.Number) == card.MSISDN })
		switch {
		case !card.HasNumber():
			return carrier.Figure{Err: g.noNumber()}
		case err != nil:
			return carrier.Figure{Err: err}
		case i < 0:
			return carrier.Figure{}
		}
		return flows[i].figure(client, period)
	})
}

func (f monthFlow) figure(client carrier.Client, period carrier.Period) carrier.Figure {
	unit, knownUnit := units[f.Unit]
	switch {
	case f.Status != codeSuccess:
		return carrier.Figure{Err: client.Refused(carrier.Retry, "Telecom answered %s: %s", f.Status, f.StatusText)}
	case string(f.Month) != period.Start.Format("200601"):
		// The call takes no month, so on the 1st it may answer for the new one.
		return carrier.Figure{}
	case !knownUnit:
		return carrier.Figure{Err: client.Unreadable("unknown unit %s", f.Unit)}
	}
	return client.Figure("flowAmount", string(f.Amount), unit)
}

// Statuses uses the call for card details, since the fields of the one for states are not known.
func (g *gateway) Statuses(ctx context.Context, cards []carrier.Card) []carrier.CardStatus {
	var listed infoList
	var client carrier.Client
	var err error
	if numbers := usableNumbers(cards); len(numbers) > 0 {
		listed, client, err = postFor[infoList](ctx, g, pathInfoBatch, carrier.JSON(infoRequest{Numbers: numbers, Customer: g.login.Tenant}))
	}
	answers := make([]carrier.CardStatus, len(cards))
	for i, card := range cards {
		switch {
		case !card.HasNumber():
			answers[i].Err = g.noNumber()
		case err != nil:
			answers[i].Err = err
		default:
			answers[i].Status, answers[i].Err = listed.status(client, card)
		}
	}
	return answers
}

func (l infoList) status(client carrier.Client, card carrier.Card) (carrier.Status, error) {
	i := slices.IndexFunc(l.Cards, func(info cardInfo) bool { return string(info.Number) == card.MSISDN })
	if i < 0 {
		return carrier.Status{}, carrier.KindUnknownCard.Of(client.Refused(carrier.Retry, "Telecom left the card out of its reply"))
	}
	status, known := statuses[l.Cards[i].Status]
	if !known {
		return carrier.Status{}, client.Unreadable("unknown simStatus %s", l.Cards[i].Status)
	}
	return status, nil
}

func usableNumbers(cards []carrier.Card) []string {
	return carrier.MSISDNs(slices.DeleteFunc(slices.Clone(cards), func(card carrier.Card) bool { return !card.HasNumber() }))
}

// postFor makes a batch call, and returns its data with the client that hides its signature.
func postFor[T any](ctx context.Context, g *gateway, path string, body []byte) (data T, client carrier.Client, err error) {
	answer, err := g.call(ctx, request{path: path, body: body})
	if err != nil {
		return data, g.client, err
	}
	if err := json.Unmarshal(answer.Data, &data); err != nil {
		return data, answer.client, answer.client.Unreadable("data: %v", err)
	}
	return data, answer.client, nil
}
