package onelink

import (
	"context"
	"regexp"

	"simdesk/app/carrier"
)

// apnShape keeps any other text of the carrier's out of a diagnosis, which customers see.
var apnShape = regexp.MustCompile(`^[0-9A-Za-z._-]{1,100}$`)

type binding struct {
	Result carrier.Scalar `json:"result"`
	Cause  string         `json:"errorDes"`
}

type services struct {
	List []struct {
		Type   carrier.Scalar `json:"serviceType"`
		APN    string         `json:"apnName"`
		Status carrier.Scalar `json:"serviceStatus"`
	} `json:"serviceTypeList"`
}

type power struct {
	Status carrier.Scalar `json:"status"`
}

type sessions struct {
	List []struct {
		Status string `json:"status"`
		IP     string `json:"ip"`
		IPv6   string `json:"ipv6"`
	} `json:"simSessionList"`
}

// Separated asks OneLink for the card's number first. The call takes nothing else, and ours may be another card's by now.
func (g *gateway) Separated(ctx context.Context, card carrier.Card) (bool, error) {
	const byBillingRecords, separated, together, failed = "0", "0", "1", "2"
	identity := g.Identify(ctx, []carrier.Card{card})[0]
	if identity.Err != nil {
		return false, identity.Err
	}
	found, client, err := callFor[binding](ctx, g, "/query/card-bind-status", request{MSISDN: identity.Card.MSISDN, TestType: byBillingRecords})
	switch {
	case err != nil:
		return false, err
	case found.Result == failed:
		return false, client.Refused(carrier.Retry, "OneLink could not tell the binding: %s", found.Cause)
	case found.Result != separated && found.Result != together:
		return false, client.Unreadable("unknown result %s", found.Result)
	}
	return found.Result == separated, nil
}

func (g *gateway) DataService(ctx context.Context, card carrier.Card) (carrier.DataService, error) {
	const data, off, on = "11", "0", "1"
	found, client, err := callFor[services](ctx, g, "/query/sim-communication-function-status", request{ICCID: card.ICCID})
	if err != nil {
		return carrier.DataService{}, err
	}
	var service carrier.DataService
	listed := false
	for _, entry := range found.List {
		if entry.Type != data {
			continue
		}
		if entry.Status != off && entry.Status != on {
			return carrier.DataService{}, client.Unreadable("unknown serviceStatus %s", entry.Status)
		}
		listed = true
		service.On = service.On || entry.Status == on
		if entry.Status == on && apnShape.MatchString(entry.APN) {
			service.APNs = append(service.APNs, entry.APN)
		}
	}
	if !listed {
		return carrier.DataService{}, client.Unreadable("no serviceType %s", data)
	}
	return service, nil
}

func (g *gateway) Powered(ctx context.Context, card carrier.Card) (bool, error) {
	const off, on = "0", "1"
	found, client, err := callFor[power](ctx, g, "/query/on-off-status", request{ICCID: card.ICCID})
	if err == nil && found.Status != off && found.Status != on {
		err = client.Unreadable("unknown power status %s", found.Status)
	}
	return found.Status == on, err
}

// Session is online if that of any APN is.
func (g *gateway) Session(ctx context.Context, card carrier.Card) (carrier.Session, error) {
	const offline, online = "00", "01"
	found, client, err := callFor[sessions](ctx, g, "/query/sim-session", request{ICCID: card.ICCID})
	if err == nil && found.List == nil {
		err = client.Unreadable("no simSessionList")
	}
	for _, session := range found.List {
		if session.Status == online {
			return carrier.OnlineAt(session.IP, session.IPv6), nil
		}
		if session.Status != offline {
			err = client.Unreadable("unknown session status %s", session.Status)
		}
	}
	return carrier.Session{}, err
}

func (g *gateway) ResetNetwork(ctx context.Context, card carrier.Card) error {
	return g.operate(ctx, "/operate/sim-gprs-status-reset", request{ICCID: card.ICCID})
}

func (g *gateway) Unbind(ctx context.Context, card carrier.Card) error {
	const unbind = "2"
	return g.operate(ctx, "/operate/card-bind-by-bill", request{ICCID: card.ICCID, OperType: unbind})
}

// operate makes a business call whose success has no result.
func (g *gateway) operate(ctx context.Context, path string, fields request) error {
	answer, client, err := g.send(ctx, path, fields)
	if err != nil {
		return err
	}
	return answer.err(client)
}
