package batch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/shown"
	"simdesk/app/query/find"
)

// Preview is what a request would do. Its Count is of the cards that it would act on.
type Preview struct {
	find.Count
	Action Action
	// Params are the request's, as they would be stored. Package is what an order is for.
	Params  Params
	Package *catalog.Terms
	*Trial
	// Problems are the entries of a list that name no card, and Repeats those that name one again.
	Problems []*Item
	Repeats  []string
	// Duration is how long the carriers' call budgets and latencies make it take at least. It is zero if no carrier is called.
	Duration time.Duration
	// Paused names the accounts on which its checks would wait until polling goes on.
	Paused []string
}

// Sampled reports whether the trial left some cards out.
func (p *Preview) Sampled() bool { return p.More || p.Tried < p.N }

// TotalFen is the price of all that would be ordered. If the trial is of a sample, so is the share that is refused.
func (p *Preview) TotalFen() int64 {
	if p.Package == nil || p.Tried == 0 {
		return 0
	}
	return p.N * (p.Tried - p.Refused()) / p.Tried * p.Package.PriceFen
}

// Shown is what matters about the batch to a person who confirms it. A count may drift by one in a hundred, since a large fleet never stands still.
func (p *Preview) Shown() shown.Values {
	count := func(name string, n, of int64) shown.Value { return shown.Number(name, n).Allowing(of/100, of/100) }
	values := shown.Values{
		count("batch_cards", p.N, p.N), count("cards_refused", p.Refused(), p.Tried), count("cards_stopped", p.With(engine.Stops), p.Tried),
	}
	if p.Package != nil {
		values = append(values, p.Package.Shown()...)
	}
	return values
}

// selection is the cards that a preview is of: some or all of them, and how many there are on each account.
type selection struct {
	cards   []find.CardID
	cardsOn map[int64]int64
}

// Preview checks a request as Start does, tries it on its cards, and changes nothing.
func (r *Runner) Preview(ctx context.Context, role staff.Role, request Request) (*Preview, error) {
	request, err := request.checked(ctx, r.DB, role)
	if err != nil {
		return nil, err
	}
	p := &Preview{Action: request.Action, Params: request.Params}
	var selected selection
	if request.Filter != nil {
		selected, err = r.selectFilter(ctx, p, *request.Filter)
	} else {
		selected, err = r.selectList(ctx, p, request)
	}
	if err != nil {
		return nil, err
	}
	return p, r.complete(ctx, p, selected)
}

// PreviewRetry is Preview for Retry.
func (r *Runner) PreviewRetry(ctx context.Context, id int64) (*Preview, error) {
	retry, err := r.retryOf(ctx, id)
	if err != nil {
		return nil, err
	}
	var accounts []struct{ AccountID, Cards int64 }
	selected := selection{cardsOn: make(map[int64]int64)}
	err = r.DB.NewRaw("select account_id, count(*) as cards from (?) failed group by 1", failedCards(r.DB, id).Column("account_id")).Scan(ctx, &accounts)
	if err == nil {
		err = r.DB.NewRaw("select id, iccid from cards where id = any(array(?))", failedCards(r.DB, id).Limit(MaxTrial)).Scan(ctx, &selected.cards)
	}
	if err != nil {
		return nil, fmt.Errorf("load the failed cards of batch %d: %w", id, err)
	}
	p := &Preview{Action: retry.Action, Params: retry.Params}
	for _, a := range accounts {
		p.N += a.Cards
		selected.cardsOn[a.AccountID] = a.Cards
	}
	return p, r.complete(ctx, p, selected)
}

// complete tries the action on the selected cards, and works out how long their calls take.
func (r *Runner) complete(ctx context.Context, p *Preview, selected selection) (err error) {
	if p.Action == Order {
		if p.Package, err = catalog.FindOnSale(ctx, r.DB, p.Params.PackageCode); err != nil {
			return err
		}
		p.Params.TermsID = p.Package.ID
	}
	if p.Trial, err = r.try(ctx, &Batch{Action: p.Action, Params: p.Params}, selected.cards); err != nil {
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

func (r *Runner) selectList(ctx context.Context, p *Preview, request Request) (selection, error) {
	l, err := readList(ctx, r.DB, request)
	if err != nil {
		return selection{}, err
	}
	p.N = l.known
	p.Repeats = l.repeats
	selected := selection{cardsOn: make(map[int64]int64)}
	for _, item := range l.items {
		if item.Status == Failed {
			p.Problems = append(p.Problems, item)
			continue
		}
		selected.cards = append(selected.cards, find.CardID{ID: item.CardID, ICCID: l.iccids[item.CardID]})
		selected.cardsOn[item.AccountID]++
	}
	return selected, nil
}

func (r *Runner) selectFilter(ctx context.Context, p *Preview, filter find.CardFilter) (selected selection, err error) {
	if p.Count, err = find.CountCards(ctx, r.DB, customer.Everyone, filter, MaxList); err != nil {
		return selected, err
	}
	found, err := find.CardIDs(ctx, r.DB, customer.Everyone, filter, "", find.MaxChunk)
	if err != nil {
		return selected, err
	}
	accounts, err := carrieraccount.All(ctx, r.DB)
	if err != nil {
		return selected, err
	}
	selected = selection{cards: found.Items, cardsOn: make(map[int64]int64)}
	for _, a := range accounts {
		if part := filter; filter.Account == "" || filter.Account == a.Code {
			part.Account = a.Code
			count, err := find.CountCards(ctx, r.DB, customer.Everyone, part, MaxList)
			if err != nil {
				return selected, err
			}
			selected.cardsOn[a.ID] = count.N
		}
	}
	return selected, nil
}
