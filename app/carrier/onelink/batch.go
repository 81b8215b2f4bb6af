package onelink

import (
	"context"
	"slices"
	"strings"

	"simdesk/app/carrier"
)

// batchOperations differ from the single call's operType.
var batchOperations = map[carrier.State]string{carrier.Stopped: "9", carrier.Running: "11"}

// The values of jobStatus.
const (
	jobQueued     = "0"
	jobRunning    = "1"
	jobDone       = "2"
	jobPartlyDone = "3"
	jobFailed     = "4"
)

type job struct {
	ID      carrier.Scalar `json:"jobId"`
	Status  carrier.Scalar `json:"jobStatus"`
	Results []jobEntry     `json:"resultList"`
}

type jobEntry struct {
	outcome
	MSISDN carrier.Scalar `json:"resultId"`
}

type identity struct {
	outcome
	ICCID  string         `json:"iccid"`
	MSISDN carrier.Scalar `json:"msisdn"`
}

func (g *gateway) StartChange(ctx context.Context, cards []carrier.Card, want carrier.State) (string, error) {
	if slices.ContainsFunc(cards, func(card carrier.Card) bool { return !card.HasNumber() }) {
		return "", g.client.Refused(carrier.GiveUp, "a batch change needs each card's MSISDN, in digits")
	}
	const atCustomersRequest = "01"
	started, client, err := callFor[job](ctx, g, "/change/sim-status/batch", request{
		MSISDNs: joinMSISDNs(cards), OperType: batchOperations[want], Reason: atCustomersRequest,
	})
	if err == nil && started.ID == "" {
		err = client.Unreadable("no jobId")
	}
	return string(started.ID), err
}

func (g *gateway) ChangeResult(ctx context.Context, jobID string, cards []carrier.Card) (carrier.JobResult, error) {
	found, client, err := callFor[job](ctx, g, "/query/sim-batch-result", request{JobID: jobID})
	if err != nil {
		return carrier.JobResult{}, err
	}
	switch found.Status {
	case jobQueued, jobRunning:
		return carrier.JobResult{}, nil
	case jobDone, jobPartlyDone, jobFailed:
		errs := make([]error, len(cards))
		for i, card := range cards {
			errs[i] = found.errFor(client, card)
		}
		return carrier.JobResult{Finished: true, Errs: errs}, nil
	default:
		return carrier.JobResult{}, client.Unreadable("unknown jobStatus %s", found.Status)
	}
}

func (j job) errFor(client carrier.Client, card carrier.Card) error {
	for _, entry := range j.Results {
		if string(entry.MSISDN) == card.MSISDN {
			return entry.err(client)
		}
	}
	return client.Unanswered(carrier.Retry, "OneLink's job ended with status %s, and no result for the card", j.Status)
}

func (g *gateway) Identify(ctx context.Context, cards []carrier.Card) []carrier.Identity {
	if len(cards) == 0 {
		return nil
	}
	fields := request{ICCIDs: joinICCIDs(cards)}
	if slices.Contains(carrier.ICCIDs(cards), "") {
		fields = request{MSISDNs: joinMSISDNs(cards)}
	}
	listed, client, err := callForList[identity](ctx, g, "/query/sim-card-info/batch", fields)
	if blamesOneCard(err) && len(cards) > 1 {
		half := len(cards) / 2
		return slices.Concat(g.Identify(ctx, cards[:half]), g.Identify(ctx, cards[half:]))
	}
	identities := make([]carrier.Identity, len(cards))
	for i, card := range cards {
		identities[i].Err = err
		if err == nil {
			identities[i].Card, identities[i].Err = identify(client, listed, card)
		}
	}
	return identities
}

func identify(client carrier.Client, listed []identity, card carrier.Card) (carrier.Card, error) {
	i := slices.IndexFunc(listed, func(entry identity) bool { return entry.describes(card) })
	if i < 0 {
		return carrier.Card{}, carrier.KindUnknownCard.Of(client.Refused(carrier.Retry, "OneLink left the card out of its reply"))
	}
	if err := listed[i].err(client); err != nil {
		return carrier.Card{}, err
	}
	found := carrier.Card{ICCID: listed[i].ICCID, MSISDN: string(listed[i].MSISDN)}
	if found.ICCID == "" || !found.HasNumber() {
		return carrier.Card{}, client.Unreadable("no iccid, or no msisdn")
	}
	return found, nil
}

func (i identity) describes(card carrier.Card) bool {
	if card.ICCID != "" {
		return strings.EqualFold(i.ICCID, card.ICCID)
	}
	return string(i.MSISDN) == card.MSISDN
}
