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
	// offered guarantees the ability that ask uses.
	offered func(carrier.Adapter) bool
	// The check is of no use if ask fails.
	ask func(context.Context, inquiry) (diagnosis.Check, error)
}

type inquiry struct {
	gateway carrier.Gateway
	card    *subject
	now     time.Time
}

var questions = []question{
	{diagnosis.Status, always, askStatus},
	{diagnosis.RealName, func(a carrier.Adapter) bool { return !a.NoRealName }, askRealName},
	{diagnosis.Binding, func(a carrier.Adapter) bool { return a.ReadsBinding }, askBinding},
	{diagnosis.DataService, func(a carrier.Adapter) bool { return a.ReadsDataService }, askDataService},
	{diagnosis.Power, func(a carrier.Adapter) bool { return a.ReadsPower }, askPower},
	{diagnosis.Session, func(a carrier.Adapter) bool { return a.ReadsSession }, askSession},
	{diagnosis.LastTraffic, always, askTraffic},
}

func always(carrier.Adapter) bool { return true }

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
