// Package unicom is the adapter for China Unicom's IoT gateway.
package unicom

import (
	"context"
	"slices"

	"simdesk/app/carrier"
)

// Adapter is China Unicom. Its tenant is the account's openId.
var Adapter = carrier.Adapter{
	Name:           "unicom",
	BaseURL:        "https://gwapi.10646.cn/api",
	Needs:          []carrier.CredentialField{carrier.FieldAppID, carrier.FieldSecret, carrier.FieldTenant},
	CycleStartDay:  27,
	CycleZone:      carrier.ChinaZone,
	CallsPerSecond: 10,
	// The most that is known to work; the real maximum is not published.
	CountersPerCall: 50,
	Abilities:       carrier.Abilities{ClosingsPerCall: 1, CounterHasStatus: true, CounterHasRealName: true, Activates: true},
	Open: func(config carrier.Config) carrier.Gateway {
		return &gateway{client: carrier.NewClient(config), login: config.Credentials}
	},
}

type gateway struct {
	client carrier.Client
	login  carrier.Credentials
}

const (
	callDetails = "wsGetTerminalDetails"
	callUsage   = "wsGetTerminalUsage"
	callEdit    = "wsEditTerminal"

	statusActive  = "2"
	statusStopped = "3"

	// probeICCID is nobody's card.
	probeICCID = "89860600000000000000"
)

var statuses = map[carrier.Scalar]carrier.Status{
	statusActive:  {State: carrier.Running},
	statusStopped: {State: carrier.Stopped},
	"0":           {State: carrier.Inactive},
	"1":           {State: carrier.Inactive, ActivatesItself: true},
	"7":           {State: carrier.Inactive},
	"8":           {State: carrier.Inactive},
	"4":           {State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonRetired}},
	"5":           {State: carrier.Cancelled},
	"6":           {State: carrier.Cancelled},
	// About to be purged, which is not final yet.
	"9": {State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonOther}},
}

// registered reads realNameStatus, which also says whether Unicom requires it.
var registered = map[carrier.Scalar]bool{"0": false, "1": false, "2": true, "3": true}

// Test passes when the gateway accepts the signature. What the platform behind
// it says of an unknown card is not published, so that is left unread.
func (g *gateway) Test(ctx context.Context) error {
	_, err := g.post(ctx, callDetails, requestData{ICCIDs: []string{probeICCID}})
	return err
}

func (g *gateway) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	counters := make([]carrier.Counter, len(cards))
	if len(cards) == 0 {
		return counters
	}
	answer, err := g.details(ctx, cards...)
	if err == nil && answer.refused() && len(cards) > 1 {
		// One bad card may fail a whole list, and must not starve the others.
		half := len(cards) / 2
		return slices.Concat(g.Counters(ctx, cards[:half]), g.Counters(ctx, cards[half:]))
	}
	for i, card := range cards {
		counters[i].Err = err
		if err == nil {
			counters[i] = answer.counter(card)
		}
	}
	return counters
}

// counter leaves out a status or registration whose code is unknown, since the usage still stands.
func (r result) counter(card carrier.Card) carrier.Counter {
	found, err := r.terminal(card)
	if err != nil {
		return carrier.Counter{Err: err}
	}
	used, err := carrier.ParseBytes(string(found.DataUsage), carrier.MB)
	if err != nil {
		return carrier.Counter{Err: r.client.Unreadable("monthToDateDataUsage %s: %v", found.DataUsage, err)}
	}
	counter := carrier.Counter{Bytes: used}
	if status, known := statuses[found.Status]; known {
		counter.Status = &status
	}
	if realName, known := registered[found.RealName]; known {
		counter.RealName = &realName
	}
	return counter
}

func (g *gateway) Status(ctx context.Context, card carrier.Card) (carrier.Status, error) {
	return readCode(ctx, g, card, "simStatus", statuses, func(t terminal) carrier.Scalar { return t.Status })
}

// RealName uses the detail call, which takes the whole ICCID. The real-name
// call takes 19 characters, and two cards can share those.
func (g *gateway) RealName(ctx context.Context, card carrier.Card) (bool, error) {
	return readCode(ctx, g, card, "realNameStatus", registered, func(t terminal) carrier.Scalar { return t.RealName })
}

// readCode fetches one coded field of a card, and returns its meaning.
func readCode[T any](
	ctx context.Context, g *gateway, card carrier.Card,
	name string, meanings map[carrier.Scalar]T, field func(terminal) carrier.Scalar,
) (meaning T, err error) {
	answer, err := g.details(ctx, card)
	if err != nil {
		return meaning, err
	}
	found, err := answer.terminal(card)
	if err != nil {
		return meaning, err
	}
	meaning, known := meanings[field(found)]
	if !known {
		return meaning, answer.client.Unreadable("unknown %s %s", name, field(found))
	}
	return meaning, nil
}

func (g *gateway) details(ctx context.Context, cards ...carrier.Card) (result, error) {
	return g.post(ctx, callDetails, requestData{ICCIDs: carrier.ICCIDs(cards)})
}

func (g *gateway) Stop(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Stopped, g.edit(ctx, card, statusStopped))
}

func (g *gateway) Resume(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.Settle(ctx, g, card, carrier.Running, g.edit(ctx, card, statusActive))
}

func (g *gateway) Activate(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return carrier.ActivateIfInactive(ctx, g, card, func() error { return g.edit(ctx, card, statusActive) })
}

func (g *gateway) edit(ctx context.Context, card carrier.Card, status string) error {
	const changeStatus, synchronous = "3", "0"
	answer, err := g.post(ctx, callEdit, requestData{
		ICCID: card.ICCID, ChangeType: changeStatus, TargetValue: status, Asynchronous: synchronous,
	})
	if err != nil {
		return err
	}
	return answer.err()
}
