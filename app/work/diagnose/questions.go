package diagnose

import (
	"context"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/diagnosis"
)

// question is a check that the carrier answers.
type question struct {
	name diagnosis.Name
	// ability is the one that ask uses.
	ability carrier.Ability
	// The check is of no use if ask fails.
	ask func(context.Context, inquiry) (diagnosis.Check, error)
}

type inquiry struct {
	gateway carrier.Gateway
	card    *subject
	now     time.Time
}

var questions = []question{
	{diagnosis.Status, carrier.AbilityStatus, askStatus},
	{diagnosis.RealName, carrier.AbilityRealName, askRealName},
	{diagnosis.Binding, carrier.AbilityBinding, askBinding},
	{diagnosis.DataService, carrier.AbilityDataService, askDataService},
	{diagnosis.Power, carrier.AbilityPower, askPower},
	{diagnosis.Session, carrier.AbilitySession, askSession},
	{diagnosis.LastTraffic, carrier.AbilityUsage, askTraffic},
}

func (q question) offered(protocol carrier.Adapter) bool { return protocol.Offers(q.ability) }

func askStatus(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	status, err := in.gateway.Status(ctx, in.card.Keys())
	return diagnosis.OfStatus(status), err
}

func askRealName(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	registered, err := in.gateway.RealName(ctx, in.card.Keys())
	return diagnosis.Either(registered, diagnosis.Registered, diagnosis.Unregistered), err
}

func askBinding(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	separated, err := in.gateway.(carrier.BindingReader).Separated(ctx, in.card.Keys())
	return diagnosis.Either(separated, diagnosis.Separated, diagnosis.Together), err
}

func askDataService(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	service, err := in.gateway.(carrier.DataServiceReader).DataService(ctx, in.card.Keys())
	check := diagnosis.Either(service.On, diagnosis.DataOn, diagnosis.DataOff)
	check.APNs = service.APNs
	return check, err
}

func askPower(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	powered, err := in.gateway.(carrier.PowerReader).Powered(ctx, in.card.Keys())
	return diagnosis.Either(powered, diagnosis.PoweredOn, diagnosis.PoweredOff), err
}

func askSession(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	session, err := in.gateway.(carrier.SessionReader).Session(ctx, in.card.Keys())
	check := diagnosis.Either(session.Online, diagnosis.Online, diagnosis.Offline)
	check.IP = session.IP
	return check, err
}

// askTraffic can do without the carrier where the ledger shows recent traffic.
func askTraffic(ctx context.Context, in inquiry) (diagnosis.Check, error) {
	live := in.gateway.Counters(ctx, []carrier.Card{in.card.Keys()})[0]
	check := in.card.traffic.Judge(live, in.now)
	if check.Finding == diagnosis.NoAnswer {
		return check, live.Err
	}
	return check, nil
}
