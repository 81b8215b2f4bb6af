// Package cisco is the adapter for Cisco IoT Control Center (Jasper), REST v1.
package cisco

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"simdesk/app/carrier"
)

// Adapter is Cisco Control Center. It has no default address, because each
// operator runs its own.
var Adapter = carrier.Adapter{
	Name:            "cisco",
	Needs:           []carrier.CredentialField{carrier.FieldAppID, carrier.FieldSecret},
	NoRealName:      true,
	CycleStartDay:   1,
	CallsPerSecond:  5,
	OneAtATime:      true,
	CountersPerCall: 1,
	Abilities:       carrier.Abilities{ClosingsPerCall: 1, CounterHasStatus: true, Activates: true, ReadsSession: true},
	Open: func(config carrier.Config) carrier.Gateway {
		basic := base64.StdEncoding.EncodeToString([]byte(config.Credentials.AppID + ":" + config.Credentials.Secret))
		return &gateway{client: carrier.NewClient(config).Hiding(basic), basic: basic}
	},
}

type gateway struct {
	client carrier.Client
	basic  string
}

const (
	statusActivated   = "ACTIVATED"
	statusDeactivated = "DEACTIVATED"

	codeUnknownCard = "20000001"
	codeThrottled   = "40000029"

	// probeICCID is nobody's card.
	probeICCID = "8900000000000000000"
)

var statuses = map[string]carrier.Status{
	statusActivated:    {State: carrier.Running},
	statusDeactivated:  {State: carrier.Stopped},
	"ACTIVATION_READY": {State: carrier.Inactive, ActivatesItself: true},
	"TEST_READY":       {State: carrier.Inactive},
	"INVENTORY":        {State: carrier.Inactive},
	"RETIRED":          {State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonRetired}},
	"PURGED":           {State: carrier.Cancelled},
	"REPLACED":         {State: carrier.Cancelled},
}

// remedies sorts the error codes that say more than their HTTP status.
var remedies = map[carrier.Scalar]carrier.Remedy{
	"10000001":      carrier.Wait,   // Bad credentials.
	"10000024":      carrier.Wait,   // Bad API version.
	"10000030":      carrier.GiveUp, // The user's role may not do this.
	codeUnknownCard: carrier.GiveUp,
	codeThrottled:   carrier.Wait,
}

var kinds = map[carrier.Scalar]carrier.Kind{codeUnknownCard: carrier.KindUnknownCard, codeThrottled: carrier.KindThrottled}

type device struct {
	ICCID        string                 `json:"iccid"`
	Status       string                 `json:"status"`
	DataUsage    carrier.Scalar         `json:"ctdDataUsage"`
	CycleStart   string                 `json:"cycleStartDate"`
	ZonesByPlan  map[string][]zoneUsage `json:"deviceCycleUsageInZones"`
	ErrorCode    carrier.Scalar         `json:"errorCode"`
	ErrorMessage string                 `json:"errorMessage"`
	sessionInfo
}

// Test asks about a card that does not exist: only a signed-in user is told so.
func (g *gateway) Test(ctx context.Context) error {
	found, err := g.read(ctx, carrier.Card{ICCID: probeICCID})
	if found.ErrorCode == codeUnknownCard {
		return nil
	}
	return err
}

func (g *gateway) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	counters := make([]carrier.Counter, len(cards))
	for i, card := range cards {
		counters[i] = g.counter(ctx, card)
	}
	return counters
}

func (g *gateway) counter(ctx context.Context, card carrier.Card) carrier.Counter {
	found, err := g.read(ctx, card)
	if err != nil {
		return carrier.Counter{Err: err}
	}
	used, err := carrier.ParseBytes(string(found.DataUsage), carrier.Byte)
	if err != nil {
		return carrier.Counter{Err: g.client.Unreadable("ctdDataUsage %s: %v", found.DataUsage, err)}
	}
	counter := carrier.Counter{Bytes: used}
	if status, known := statuses[found.Status]; known {
		counter.Status = &status
	}
	return counter
}

func (g *gateway) Status(ctx context.Context, card carrier.Card) (carrier.Status, error) {
	found, err := g.read(ctx, card)
	if err != nil {
		return carrier.Status{}, err
	}
	status, known := statuses[found.Status]
	if !known {
		return carrier.Status{}, g.client.Unreadable("unknown status %s", found.Status)
	}
	return status, nil
}

// RealName is always true, since Control Center has no registration to wait for.
func (g *gateway) RealName(context.Context, carrier.Card) (bool, error) { return true, nil }

func (g *gateway) Stop(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Stopped, g.edit(ctx, card, statusDeactivated))
}

func (g *gateway) Resume(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Running, g.edit(ctx, card, statusActivated))
}

func (g *gateway) Activate(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.ActivateIfInactive(ctx, g, card, func() error { return g.edit(ctx, card, statusActivated) })
}

func (g *gateway) read(ctx context.Context, card carrier.Card) (device, error) {
	return g.call(ctx, http.MethodGet, card, "/ctdUsages", nil)
}

func (g *gateway) edit(ctx context.Context, card carrier.Card, status string) error {
	_, err := g.call(ctx, http.MethodPut, card, "", carrier.JSON(struct {
		Status string `json:"status"`
	}{status}))
	return err
}

// call returns what it could read of the reply, beside any error.
func (g *gateway) call(ctx context.Context, method string, card carrier.Card, below string, body []byte) (device, error) {
	reply, err := g.client.Send(ctx, carrier.Request{
		Method: method,
		Path:   "/rws/api/v1/devices/" + url.PathEscape(card.ICCID) + below,
		Build: func() (http.Header, []byte) {
			return http.Header{"Authorization": {"Basic " + g.basic}, "Accept": {"application/json"}}, body
		},
	})
	if err != nil {
		return device{}, err
	}
	var found device
	unreadable := json.Unmarshal(reply.Body, &found)
	switch err := reply.Err(); {
	case err != nil:
		return found, g.explain(carrier.Failure(err), found)
	case unreadable != nil:
		return found, g.client.Unreadable("%v", unreadable)
	case !strings.EqualFold(found.ICCID, card.ICCID):
		return found, g.client.Unreadable("it does not name this card")
	}
	return found, nil
}

// explain refines an HTTP failure with the error in its body.
func (g *gateway) explain(failure *carrier.Error, found device) error {
	if found.ErrorCode == "" {
		return failure
	}
	remedy, known := remedies[found.ErrorCode]
	if !known {
		remedy = failure.Remedy
	}
	fail := g.client.Unanswered
	if failure.NoEffect || found.ErrorCode == codeThrottled {
		fail = g.client.Refused
	}
	kind := cmp.Or(kinds[found.ErrorCode], failure.Kind)
	return kind.Of(fail(remedy, "Cisco answered %s: %s", found.ErrorCode, found.ErrorMessage))
}
