package batch

import (
	"context"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/query/find"
)

// selection is what a preview is of: some or all of its subjects, and how many cards there are on each account.
type selection struct {
	subjects []subject
	cardsOn  map[int64]int64
}

func selectionOf(subjects []subject) selection {
	selected := selection{subjects: subjects, cardsOn: make(map[int64]int64)}
	for _, s := range subjects {
		selected.cardsOn[s.AccountID]++
	}
	return selected
}

func (r *Runner) selectList(ctx context.Context, p *Preview, b *Batch, request Request) (selection, error) {
	l, err := readListed(ctx, r.DB, b, request)
	if err != nil {
		return selection{}, err
	}
	p.N = int64(len(l.subjects))
	p.Problems = l.problems()
	p.Repeats = l.repeats
	p.StandIns = l.standIns
	return selectionOf(l.subjects), nil
}

// selectCollected reads what the batch would collect. It stops once it has read MaxList.
func (r *Runner) selectCollected(ctx context.Context, p *Preview, b *Batch) (selection, error) {
	var subjects []subject
	seen := make(seenSubjects)
	for cursor, chunks := "", 0; chunks == 0 || cursor != ""; chunks++ {
		if p.More = chunks > maxPreviewChunks; p.More {
			break
		}
		page, err := r.subjectsAfter(ctx, b, cursor)
		if err != nil {
			return selection{}, err
		}
		fresh, repeats := seen.split(page.Items)
		subjects = append(subjects, fresh...)
		if b.Source == FromFilter {
			p.StandIns += int64(len(repeats))
		}
		cursor = page.Next
	}
	p.N = int64(len(subjects))
	return selectionOf(subjects), nil
}

// maxPreviewChunks hold MaxList.
const maxPreviewChunks = MaxList / collectChunk

// selectCards counts a filter's cards, which is quicker than reading them.
func (r *Runner) selectCards(ctx context.Context, p *Preview, filter find.CardFilter) (selected selection, err error) {
	if p.Count, err = find.CountCards(ctx, r.DB, r.scope(), filter, MaxList); err != nil {
		return selected, err
	}
	found, err := find.CardIDs(ctx, r.DB, r.scope(), filter, "", find.MaxChunk)
	if err != nil {
		return selected, err
	}
	selected.cardsOn = make(map[int64]int64)
	for _, card := range found.Items {
		selected.subjects = append(selected.subjects, subject{CardID: card.ID, ICCID: card.ICCID})
	}
	if !r.scope().IsEveryone() {
		return selected, nil
	}
	accounts, err := carrieraccount.All(ctx, r.DB)
	if err != nil {
		return selected, err
	}
	for _, a := range accounts {
		if part := filter; filter.Account == "" || filter.Account == a.Code {
			part.Account = a.Code
			count, err := find.CountCards(ctx, r.DB, r.scope(), part, MaxList)
			if err != nil {
				return selected, err
			}
			selected.cardsOn[a.ID] = count.N
		}
	}
	return selected, nil
}
