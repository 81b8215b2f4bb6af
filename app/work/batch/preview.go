package batch

import (
	"context"
	"slices"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/shown"
	"simdesk/app/query/find"
)

// Preview is what a request would do. Its Count is of the cards that it would act on or, if OnHolders, of the holders.
type Preview struct {
	find.Count
	Action    Action
	OnHolders bool
	OfDevices bool
	// Params are the request's, as they would be stored. Package is what an order is for.
	Params  Params
	Package *catalog.Terms
	*Trial
	// Problems are the entries of a list that name no card, and Repeats those that name one again.
	Problems []*Item
	Repeats  []string
	// StandIns counts the cards that are left out, since another card stands for their device or pool.
	StandIns int64
	// Duration is how long the carriers' call budgets and latencies make it take at least. It is zero if no carrier is called.
	Duration time.Duration
	// Paused names the accounts on which its checks would wait until polling goes on.
	Paused []string
}

// Sampled reports whether the trial left some cards out.
func (p *Preview) Sampled() bool { return p.More || p.Tried < p.N }

// Shown is what matters about the batch to a person who confirms it. A count may drift by one in a hundred, since a large fleet never stands still.
func (p *Preview) Shown() shown.Values {
	count := func(name string, n, of int64) shown.Value { return shown.Number(name, n).Allowing(of/100, of/100) }
	values := shown.Values{
		count("batch_cards", p.N, p.N), count("cards_refused", p.Refused(), p.Tried), count("cards_stopped", p.With(engine.Stops), p.Tried),
	}
	if p.Package != nil {
		values = append(values, p.Package.Shown()...)
	}
	if p.Action.Sells() {
		values = append(values, p.shownSales()...)
	}
	return values
}

// Preview checks a request as Start does, tries it on its cards, and changes nothing.
func (r *Runner) Preview(ctx context.Context, role staff.Role, request Request) (*Preview, error) {
	request, err := request.checked(ctx, r.DB, r.scope(), role)
	if err != nil {
		return nil, err
	}
	b := request.batch(r.scope())
	p := previewOf(b)
	var selected selection
	switch {
	case b.Source == FromList:
		selected, err = r.selectList(ctx, p, b, request)
	case b.OnHolders() || b.OfDevices:
		selected, err = r.selectCollected(ctx, p, b)
	default:
		selected, err = r.selectCards(ctx, p, *request.Filter)
	}
	if err != nil {
		return nil, err
	}
	return p, r.complete(ctx, p, b, selected)
}

func previewOf(b *Batch) *Preview {
	return &Preview{Action: b.Action, Params: b.Params, OnHolders: b.OnHolders(), OfDevices: b.OfDevices}
}

// previewCollecting is Preview for a batch that takes its subjects from another.
func (r *Runner) previewCollecting(ctx context.Context, b *Batch) (*Preview, error) {
	p := previewOf(b)
	selected, err := r.selectCollected(ctx, p, b)
	if err != nil {
		return nil, err
	}
	return p, r.complete(ctx, p, b, selected)
}

// complete tries the action on what is selected, and works out how long the calls take. That is about our accounts, and so not for agents.
func (r *Runner) complete(ctx context.Context, p *Preview, b *Batch, selected selection) (err error) {
	if p.Action == Order {
		if p.Package, err = termsFor(ctx, r.DB, b.scope(), p.Params.PackageCode); err != nil {
			return err
		}
		p.Params.TermsID = p.Package.ID
		b.Params = p.Params
	}
	if p.Trial, err = r.try(ctx, b, selected.subjects); err != nil || !r.scope().IsEveryone() {
		return err
	}
	accounts, err := carrieraccount.All(ctx, r.DB)
	if err != nil {
		return err
	}
	speeds, err := loadCallSpeeds(ctx, r.DB, r.DB.Clock.Now())
	if err != nil {
		return err
	}
	checks := p.Params.Check.calls()
	kindPaused := slices.ContainsFunc(checks, func(kind schedule.Kind) bool { return speeds.limit(kind).Paused })
	canBePaused := len(checks) > 0 && p.N+int64(len(p.Problems)) > 1
	for _, a := range accounts {
		if canBePaused && selected.cardsOn[a.ID] > 0 && (a.Paused || kindPaused) {
			p.Paused = append(p.Paused, a.Name)
		}
	}
	if p.Action.Commands() {
		checks = []schedule.Kind{schedule.Command}
	}
	p.Duration = speeds.timeToCall(accounts, checks, selected.cardsOn)
	return nil
}
