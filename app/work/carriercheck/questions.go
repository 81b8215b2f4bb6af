package carriercheck

import (
	"cmp"
	"context"
	"slices"

	"simdesk/app/carrier"
	"simdesk/app/domain/commission"
)

// abilityAsked is an ability with its read-only calls. They are made only where the adapter offers it.
type abilityAsked struct {
	name      carrier.Ability
	questions []question
}

type question struct {
	call commission.Call
	ask  func(*run, context.Context, carrier.Gateway) (commission.Finding, error)
	// provesNothing is set on a call that its ability needs, but that is not the heart of it.
	provesNothing bool
}

// The status comes early, since a refusal counts against an ability only once that is known to work.
var abilitiesAsked = []abilityAsked{
	{carrier.AbilitySignIn, []question{{call: commission.SignIn, ask: (*run).signIn}}},
	{carrier.AbilityStatus, []question{{call: commission.Status, ask: (*run).status}}},
	{carrier.AbilityUsage, []question{{call: commission.Usage, ask: (*run).usage}}},
	{carrier.AbilityDayEnd, []question{{call: commission.DayEnd, ask: (*run).dayEnd}}},
	{carrier.AbilityClosing, []question{{call: commission.Closing, ask: (*run).closing}}},
	{carrier.AbilityRealName, []question{{call: commission.RealName, ask: (*run).realName}}},
	{carrier.AbilityBatchStatus, []question{{call: commission.BatchStatus, ask: (*run).batchStatus}}},
	{carrier.AbilityBatchCommands, []question{{call: commission.Identity, ask: (*run).identity, provesNothing: true}}},
	{carrier.AbilityGroups, []question{
		{call: commission.Groups, ask: (*run).groups},
		{call: commission.GroupUsage, ask: ofGroup(groupUsage)},
		{call: commission.GroupAllowance, ask: ofGroup(groupAllowance)},
		{call: commission.GroupMembers, ask: ofGroup(groupMembers)},
	}},
	{carrier.AbilityBinding, []question{{call: commission.Binding, ask: (*run).binding}}},
	{carrier.AbilityDataService, []question{{call: commission.DataService, ask: (*run).dataService}}},
	{carrier.AbilityPower, []question{{call: commission.Power, ask: (*run).power}}},
	{carrier.AbilitySession, []question{{call: commission.Session, ask: (*run).session}}},
}

func (r *run) cardAlone() []carrier.Card { return []carrier.Card{r.card.Keys()} }

func (*run) signIn(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	return commission.Finding{}, gateway.Test(ctx)
}

func (r *run) status(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	status, err := gateway.Status(ctx, r.card.Keys())
	return commission.Finding{State: status.State, Reasons: status.Reasons}, err
}

func (r *run) batchStatus(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	found := gateway.(carrier.StatusBatchReader).Statuses(ctx, r.cardAlone())[0]
	return commission.Finding{State: found.Status.State, Reasons: found.Status.Reasons}, found.Err
}

func (r *run) usage(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	now := r.DB.Clock.Now()
	counter := gateway.Counters(ctx, r.cardAlone())[0]
	return commission.Finding{Bytes: counter.Bytes, From: r.account.Billing().CycleAt(now), Until: now}, counter.Err
}

func (r *run) dayEnd(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	return ofFigure(gateway.(carrier.DayEndReader).DayEnds(ctx, r.cardAlone(), r.DB.Clock.Now())[0])
}

func (r *run) closing(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	now := r.DB.Clock.Now()
	billing := r.account.Billing()
	date := billing.LastClosedCycle(now)
	zone := cmp.Or(billing.Zone, now.Location())
	cycle := carrier.Period{Start: billing.StartOf(date).In(zone), End: billing.EndOf(date).In(zone)}
	return ofFigure(gateway.(carrier.ClosingReader).Closings(ctx, r.cardAlone(), cycle)[0])
}

func ofFigure(figure carrier.Figure) (commission.Finding, error) {
	return commission.Finding{Empty: !figure.Found, Bytes: figure.Bytes, From: figure.Period.Start, Until: figure.Period.End}, figure.Err
}

func (r *run) realName(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	registered, err := gateway.RealName(ctx, r.card.Keys())
	return commission.Finding{Yes: registered}, err
}

func (r *run) identity(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	found := gateway.(carrier.Identifier).Identify(ctx, r.cardAlone())[0]
	return commission.Finding{Names: named(found.Card.MSISDN)}, found.Err
}

func (r *run) groups(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	page, err := gateway.(carrier.GroupReader).Groups(ctx, 1)
	if len(page.Groups) > 0 {
		r.group = page.Groups[0]
	}
	return commission.Finding{Empty: len(page.Groups) == 0, Count: len(page.Groups)}, err
}

type groupQuestion func(ctx context.Context, reader carrier.GroupReader, groupID string) (commission.Finding, error)

// ofGroup asks about the account's first group, and about nothing where there is none.
func ofGroup(ask groupQuestion) func(*run, context.Context, carrier.Gateway) (commission.Finding, error) {
	return func(r *run, ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
		if r.group.ID == "" {
			return commission.Finding{Empty: true}, nil
		}
		finding, err := ask(ctx, gateway.(carrier.GroupReader), r.group.ID)
		finding.Names = named(r.group.ID, r.group.Name)
		return finding, err
	}
}

func groupUsage(ctx context.Context, reader carrier.GroupReader, groupID string) (commission.Finding, error) {
	used, err := reader.GroupUsage(ctx, groupID)
	return commission.Finding{Bytes: used}, err
}

func groupAllowance(ctx context.Context, reader carrier.GroupReader, groupID string) (commission.Finding, error) {
	allowance, err := reader.GroupAllowance(ctx, groupID)
	return commission.Finding{Bytes: allowance.Bytes}, err
}

func groupMembers(ctx context.Context, reader carrier.GroupReader, groupID string) (commission.Finding, error) {
	page, err := reader.Members(ctx, groupID, 1)
	return commission.Finding{Count: page.Total}, err
}

func (r *run) binding(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	separated, err := gateway.(carrier.BindingReader).Separated(ctx, r.card.Keys())
	return commission.Finding{Yes: separated}, err
}

func (r *run) dataService(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	service, err := gateway.(carrier.DataServiceReader).DataService(ctx, r.card.Keys())
	return commission.Finding{Yes: service.On, Names: named(service.APNs...)}, err
}

func (r *run) power(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	powered, err := gateway.(carrier.PowerReader).Powered(ctx, r.card.Keys())
	return commission.Finding{Yes: powered}, err
}

func (r *run) session(ctx context.Context, gateway carrier.Gateway) (commission.Finding, error) {
	session, err := gateway.(carrier.SessionReader).Session(ctx, r.card.Keys())
	return commission.Finding{Yes: session.Online, Names: named(session.IP)}, err
}

func named(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
