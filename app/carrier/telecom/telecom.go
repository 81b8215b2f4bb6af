// Package telecom is the adapter for China Telecom's 5G CMP gateway, which
// addresses a card by its MSISDN.
package telecom

import (
	"context"
	"net/url"
	"strings"

	"simdesk/app/carrier"
)

// batchSize is the limit of the call for card details. That of the usage batch is not published.
const batchSize = 100

// Adapter is China Telecom. Its tenant is the customer number, which the batch calls carry.
var Adapter = carrier.Adapter{
	Name:           "telecom",
	BaseURL:        "https://cmp-api.ctwing.cn:20164",
	Needs:          []carrier.CredentialField{carrier.FieldAppID, carrier.FieldSecret},
	Optional:       []carrier.CredentialField{carrier.FieldTenant},
	NeedsMSISDN:    true,
	CycleStartDay:  1,
	CycleZone:      carrier.ChinaZone,
	CallsPerSecond: 10,
	// There is a batch query, but how old its figures are is unknown, so it is no live reading.
	CountersPerCall: 1,
	Abilities: carrier.Abilities{
		DayEndsPerCall: batchSize, ClosingsPerCall: 1, FiguresByMonth: true, StatusesPerCall: batchSize, Activates: true, ReadsDataService: true,
	},
	Open: func(config carrier.Config) carrier.Gateway {
		return &gateway{client: carrier.NewClient(config), login: config.Credentials}
	},
}

type gateway struct {
	client carrier.Client
	login  carrier.Credentials
}

const (
	pathCards       = "/openapi/v1/prodinst/getSIMList"
	pathUsage       = "/api/v1/openbill/queryTraffic"
	pathUsageByDate = "/api/v1/openbill/queryTrafficByDate"
	pathStatus      = "/openapi/v1/prodinst/queryCardMainStatus"
	pathCommand     = "/5gcmp/openapi/v1/common/disabledNumberService"
	pathActivate    = "/5gcmp/openapi/v1/common/requestServActive"

	// dataCut is the netBlockStatusName of a card whose data is switched off, and dataOn that of any other.
	dataCut = "已断网"
	dataOn  = "未断网"
)

var units = map[string]carrier.Unit{"KB": carrier.KB, "MB": carrier.MB, "GB": carrier.GB}

var statuses = map[carrier.Scalar]carrier.Status{
	"1": {State: carrier.Inactive},
	"2": {State: carrier.Inactive},
	"3": {State: carrier.Inactive},
	"4": {State: carrier.Running},
	"5": {State: carrier.Stopped},
	"6": {State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonManagement}},
	"7": {State: carrier.Cancelled},
}

// Test asks for the first page of the customer's cards, the one known call that names no card.
func (g *gateway) Test(ctx context.Context) error {
	_, err := g.call(ctx, request{path: pathCards, query: url.Values{"pageIndex": {"1"}}})
	return err
}

func (g *gateway) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	return carrier.EachCounter(ctx, cards, g.usage)
}

func (g *gateway) usage(ctx context.Context, card carrier.Card) (int64, error) {
	answer, err := g.get(ctx, pathUsage, card, url.Values{"needDtl": {"0"}})
	if err != nil {
		return 0, err
	}
	return answer.totalBytes()
}

func (g *gateway) Closings(ctx context.Context, cards []carrier.Card, cycle carrier.Period) []carrier.Figure {
	return carrier.EachFigure(cards, cycle, func(card carrier.Card) carrier.Figure {
		const layout = "20060102"
		answer, err := g.get(ctx, pathUsageByDate, card, url.Values{
			"startDate": {cycle.Start.Format(layout)}, "endDate": {cycle.LastDay().Format(layout)}, "needDtl": {"0"},
		})
		if err != nil || answer.total == "" {
			return carrier.Figure{Err: err}
		}
		used, err := answer.totalBytes()
		return carrier.Figure{Bytes: used, Found: err == nil, Err: err}
	})
}

// totalBytes reads TOTAL_BYTES_CNT, which despite its name is a decimal with its unit attached.
func (r reply) totalBytes() (int64, error) {
	for suffix, unit := range units {
		if amount, found := strings.CutSuffix(r.total, suffix); found {
			used, err := carrier.ParseBytes(amount, unit)
			if err != nil {
				return 0, r.client.Unreadable("TOTAL_BYTES_CNT %s: %v", r.total, err)
			}
			return used, nil
		}
	}
	return 0, r.client.Unreadable("TOTAL_BYTES_CNT %s: no known unit", r.total)
}

func (g *gateway) Status(ctx context.Context, card carrier.Card) (carrier.Status, error) {
	answer, err := g.mainStatus(ctx, card)
	if err != nil {
		return carrier.Status{}, err
	}
	if len(answer.Products) == 0 {
		return carrier.Status{}, answer.client.Unreadable("no productInfo")
	}
	code := answer.Products[0].Status
	status, known := statuses[code]
	if !known {
		return carrier.Status{}, answer.client.Unreadable("unknown productMainStatusCd %s", code)
	}
	if status.State == carrier.Running && answer.NetBlock == dataCut {
		// The customer is offline, and a resume does not lift a data cut.
		return carrier.Status{State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonOther}}, nil
	}
	return status, nil
}

func (g *gateway) RealName(ctx context.Context, card carrier.Card) (bool, error) {
	answer, err := g.mainStatus(ctx, card)
	if err != nil {
		return false, err
	}
	if answer.RealName != "0" && answer.RealName != "1" {
		return false, answer.client.Unreadable("unknown authStatus %s", answer.RealName)
	}
	return answer.RealName == "1", nil
}

func (g *gateway) DataService(ctx context.Context, card carrier.Card) (carrier.DataService, error) {
	answer, err := g.mainStatus(ctx, card)
	if err != nil {
		return carrier.DataService{}, err
	}
	if answer.NetBlock != dataOn && answer.NetBlock != dataCut {
		return carrier.DataService{}, answer.client.Unreadable("unknown netBlockStatusName %s", answer.NetBlock)
	}
	return carrier.DataService{On: answer.NetBlock == dataOn}, nil
}

// mainStatus asks for cancelled cards too, which Telecom otherwise leaves out.
func (g *gateway) mainStatus(ctx context.Context, card carrier.Card) (reply, error) {
	return g.get(ctx, pathStatus, card, url.Values{"queryDropCard": {"true"}})
}

func (g *gateway) Stop(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Stopped, g.order(ctx, card, "19"))
}

func (g *gateway) Resume(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Running, g.order(ctx, card, "20"))
}

func (g *gateway) Activate(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.ActivateIfInactive(ctx, g, card, func() error {
		_, err := g.get(ctx, pathActivate, card, url.Values{})
		return err
	})
}

func (g *gateway) order(ctx context.Context, card carrier.Card, orderType string) error {
	// acctCd must be there, and empty.
	_, err := g.get(ctx, pathCommand, card, url.Values{"orderTypeId": {orderType}, "acctCd": {""}})
	return err
}

func (g *gateway) get(ctx context.Context, path string, card carrier.Card, query url.Values) (reply, error) {
	// Digits are signed alike before and after URL-encoding; which of the two Telecom signs is unknown.
	if !card.HasNumber() {
		return reply{}, g.noNumber()
	}
	query.Set("access_number", card.MSISDN)
	return g.call(ctx, request{path: path, query: query})
}

func (g *gateway) noNumber() error {
	return g.client.Refused(carrier.GiveUp, "Telecom needs the card's MSISDN, in digits")
}
