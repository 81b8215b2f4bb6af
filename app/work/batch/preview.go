package batch

import (
	"context"
	"slices"
	"time"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
)

// Preview is what a request would do. Its Count is of the cards that it would act on.
type Preview struct {
	find.Count
	// Params are the request's, as they would be stored.
	Params Params
	// Problems are the entries of a list that name no card, and Repeats those that name one again.
	Problems []*Item
	Repeats  []string
	// Duration is how long the carriers' call budgets make it take at least. It is zero if no carrier is called.
	Duration time.Duration
	// Paused names the accounts on which its checks would wait until polling goes on.
	Paused []string
}

// Preview checks a request as Start does, and changes nothing.
func (r *Runner) Preview(ctx context.Context, role staff.Role, request Request) (*Preview, error) {
	request, err := request.checked(ctx, r.DB, role)
	if err != nil {
		return nil, err
	}
	accounts, err := carrieraccount.All(ctx, r.DB)
	if err != nil {
		return nil, err
	}
	p := &Preview{Params: request.Params}
	var cardsOn map[int64]int64
	if request.Filter != nil {
		cardsOn, err = r.countFilter(ctx, p, *request.Filter, accounts)
	} else {
		cardsOn, err = r.countList(ctx, p, request.ICCIDs)
	}
	if err != nil {
		return nil, err
	}

	limits, err := callbudget.Limits(ctx, r.DB)
	kinds := request.Check.calls()
	kindPaused := slices.ContainsFunc(limits, func(l callbudget.Limit) bool { return l.Paused && slices.Contains(kinds, l.Kind) })
	waits := len(kinds) > 0 && p.N+int64(len(p.Problems)) > 1
	if request.Action.Commands() {
		kinds = []schedule.Kind{schedule.Command}
	}
	for _, a := range accounts {
		// Accounts work side by side, so the slowest sets the time.
		p.Duration = max(p.Duration, timeToCall(a, kinds, cardsOn[a.ID]))
		if waits && cardsOn[a.ID] > 0 && (a.Paused || kindPaused) {
			p.Paused = append(p.Paused, a.Name)
		}
	}
	return p, err
}

func (r *Runner) countList(ctx context.Context, p *Preview, entries []string) (cardsOn map[int64]int64, err error) {
	l, err := readList(ctx, r.DB, entries)
	if err != nil {
		return nil, err
	}
	p.N = l.known
	p.Repeats = l.repeats
	cardsOn = make(map[int64]int64)
	for _, item := range l.items {
		if item.Status == Failed {
			p.Problems = append(p.Problems, item)
		} else {
			cardsOn[item.AccountID]++
		}
	}
	return cardsOn, nil
}

func (r *Runner) countFilter(ctx context.Context, p *Preview, filter find.CardFilter, accounts carrieraccount.Accounts) (cardsOn map[int64]int64, err error) {
	if p.Count, err = find.CountCards(ctx, r.DB, filter, MaxList); err != nil {
		return nil, err
	}
	cardsOn = make(map[int64]int64)
	for _, a := range accounts {
		if part := filter; filter.Account == "" || filter.Account == a.Code {
			part.Account = a.Code
			count, err := find.CountCards(ctx, r.DB, part, MaxList)
			if err != nil {
				return nil, err
			}
			cardsOn[a.ID] = count.N
		}
	}
	return cardsOn, nil
}

func timeToCall(a *carrieraccount.Account, kinds []schedule.Kind, cards int64) time.Duration {
	var calls int64
	for _, kind := range kinds {
		perCall := int64(callbudget.CardsPerCall(a, kind))
		calls += (cards + perCall - 1) / perCall
	}
	return time.Duration((calls+a.CallsPerSecond-1)/a.CallsPerSecond) * time.Second
}
