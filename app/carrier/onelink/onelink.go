// Package onelink is the adapter for China Mobile's OneLink platform, EC v5.
package onelink

import (
	"context"
	"slices"
	"time"

	"simdesk/app/carrier"
)

// Adapter is China Mobile OneLink.
var Adapter = carrier.Adapter{
	Name:          "onelink",
	BaseURL:       "https://api.iot.10086.cn/v5/ec",
	Needs:         []carrier.CredentialField{carrier.FieldAppID, carrier.FieldSecret},
	CycleStartDay: 1,
	CycleZone:     carrier.ChinaZone,
	// Both 3 and 30 minutes are reported.
	CoolDown:       30 * time.Minute,
	CallsPerSecond: 10,
	// The batch query ends at the previous midnight, so it is no live reading.
	CountersPerCall: 1,
	Abilities: carrier.Abilities{
		DayEndsPerCall: batchSize, ClosingsPerCall: batchSize, FiguresByMonth: true,
		ChangesPerCall: batchSize, IdentitiesPerCall: batchSize, MembersPerCall: pageSize,
		Activates: true, ReadsBinding: true, ReadsDataService: true, ReadsPower: true, ReadsSession: true, ResetsNetwork: true, Unbinds: true,
	},
	Open: func(config carrier.Config) carrier.Gateway {
		return &gateway{client: carrier.NewClient(config), login: config.Credentials}
	},
}

type gateway struct {
	client carrier.Client
	login  carrier.Credentials
	tokens tokenCache
}

// states holds the codes of both platforms, CT's one digit and PB's two. They
// are text: "2" is running and "02" is stopped.
var states = map[string]carrier.State{
	"2": carrier.Running, "00": carrier.Running,
	"4": carrier.Stopped, "01": carrier.Stopped, "02": carrier.Stopped,
	"1": carrier.Inactive, "6": carrier.Inactive, "7": carrier.Inactive,
	"06": carrier.Inactive, "07": carrier.Inactive,
	"9": carrier.Cancelled, "04": carrier.Cancelled,
}

// stopReasons names the positions of the stopReason field, counted from 1.
var stopReasons = map[int]carrier.StopReason{
	1:  carrier.ReasonProductEnded,
	2:  carrier.ReasonDeviceChanged,
	4:  carrier.ReasonManagement,
	5:  carrier.ReasonCredit,
	9:  carrier.ReasonRequested,
	10: carrier.ReasonOutOfRegion,
	11: carrier.ReasonForced,
}

const (
	pathStatus = "/query/sim-status"
	pathChange = "/change/sim-status"

	stopReasonLength = 12
)

func (g *gateway) Test(ctx context.Context) error {
	_, _, err := g.signIn(ctx)
	return err
}

func (g *gateway) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	return carrier.EachCounter(ctx, cards, g.usage)
}

func (g *gateway) usage(ctx context.Context, card carrier.Card) (int64, error) {
	found, err := g.call(ctx, "/query/sim-data-usage", request{ICCID: card.ICCID})
	if err != nil {
		return 0, err
	}
	if found.DataAmount == nil {
		return 0, g.client.Unreadable("no dataAmount")
	}
	return kilobytes(found.client, "dataAmount", *found.DataAmount)
}

// kilobytes reads a live amount, in which a blank is how OneLink writes that nothing was used.
func kilobytes(client carrier.Client, field string, amount carrier.Scalar) (int64, error) {
	figure := client.Figure(field, string(amount), carrier.KB)
	return figure.Bytes, figure.Err
}

func (g *gateway) Status(ctx context.Context, card carrier.Card) (carrier.Status, error) {
	found, err := g.call(ctx, pathStatus, request{ICCID: card.ICCID})
	if err != nil {
		return carrier.Status{}, err
	}
	return g.statusIn(ctx, card, found)
}

func (g *gateway) statusIn(ctx context.Context, card carrier.Card, found result) (carrier.Status, error) {
	switch found.CardStatus {
	case "8", "03": // About to be cancelled, which is not final yet.
		return carrier.Status{State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonOther}}, nil
	case "05", "99":
		err := g.client.Refused(carrier.GiveUp, "the number was transferred or does not exist (cardStatus %s)", found.CardStatus)
		return carrier.Status{}, carrier.KindUnknownCard.Of(err)
	}
	state, known := states[found.CardStatus]
	if !known {
		return carrier.Status{}, found.client.Unreadable("unknown cardStatus %s", found.CardStatus)
	}
	status := carrier.Status{State: state}
	if state == carrier.Stopped {
		status.Reasons = g.whyStopped(ctx, card)
	}
	return status, nil
}

// whyStopped returns nothing when it fails, since the state matters more than its reason.
func (g *gateway) whyStopped(ctx context.Context, card carrier.Card) []carrier.StopReason {
	found, err := g.call(ctx, "/query/sim-stop-reason", request{ICCID: card.ICCID})
	if err != nil || len(found.StopReason) != stopReasonLength {
		return nil
	}
	var reasons []carrier.StopReason
	for i, flag := range found.StopReason {
		reason, named := stopReasons[i+1]
		if !named {
			reason = carrier.ReasonOther
		}
		if flag == '2' && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func (g *gateway) RealName(ctx context.Context, card carrier.Card) (bool, error) {
	found, err := g.call(ctx, "/query/sim-real-name-status", request{ICCID: card.ICCID})
	if err != nil {
		return false, err
	}
	if found.RealNameStatus == nil {
		return false, g.client.Unreadable("no realNameStatus")
	}
	return *found.RealNameStatus == "1", nil
}

func (g *gateway) Stop(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return g.change(ctx, card, "0", carrier.Stopped)
}

func (g *gateway) Resume(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return g.change(ctx, card, "1", carrier.Running)
}

func (g *gateway) change(ctx context.Context, card carrier.Card, operType string, want carrier.State) (carrier.Change, error) {
	_, err := g.call(ctx, pathChange, request{ICCID: card.ICCID, OperType: operType})
	return carrier.Settle(ctx, g, card, want, err)
}
