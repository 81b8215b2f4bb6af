package groupwatch

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/clock"
	"simdesk/app/work/poll"
)

// Members lists the account's groups when that is due, and otherwise a page of the cards of each group that is.
func (w *Watcher) Members(ctx context.Context, turn *poll.Turn) (next time.Time, err error) {
	reader, offered := turn.Gateway.(carrier.GroupReader)
	if !offered {
		return time.Time{}, nil
	}
	listing, err := cardgroup.LoadListing(ctx, w.DB, turn.Account.ID)
	if err != nil {
		return time.Time{}, err
	}
	plan, err := cardgroup.LoadPlan(ctx, w.DB, turn.Account)
	if err != nil {
		return time.Time{}, err
	}
	if listing.DueAt.After(w.DB.Clock.Now()) {
		err = w.listMembers(ctx, turn, reader, plan)
	} else {
		err = w.listGroups(ctx, turn, reader, listing, plan)
	}
	if err != nil {
		return time.Time{}, err
	}
	membersAt, err := cardgroup.NextMembersAt(ctx, w.DB, turn.Account.ID)
	return clock.Earliest(listing.DueAt, membersAt), err
}

func (w *Watcher) listGroups(ctx context.Context, turn *poll.Turn, reader carrier.GroupReader, listing *cardgroup.Listing, plan cardgroup.Plan) error {
	var (
		page    carrier.GroupPage
		failure error
	)
	asked := turn.Ask(ctx, 1, func(ctx context.Context, _ int) error {
		page, failure = reader.Groups(ctx, listing.PagesRead+1)
		return failure
	})
	now := w.DB.Clock.Now()
	switch {
	case asked == 0:
		return context.Cause(ctx)
	case failure != nil:
		listing.LastError = failure.Error()
		listing.LastErrorKind = carrier.Failure(failure).Kind
		listing.DueAt = retryAt(failure, now)
		listing.PagesRead = 0 // The page may be gone.
		return listing.Save(ctx, w.DB)
	default:
		return w.DB.Tx(ctx, func(tx bun.Tx) error { return listing.TakePage(ctx, tx, page, plan, now) })
	}
}

// memberAnswer is one page of one group's cards.
type memberAnswer struct {
	page carrier.MemberPage
	err  error
}

func (w *Watcher) listMembers(ctx context.Context, turn *poll.Turn, reader carrier.GroupReader, plan cardgroup.Plan) error {
	// Half of the turn is kept for the calls that turn numbers into ICCIDs.
	groups, err := cardgroup.MembersDue(ctx, w.DB, turn.Account.ID, w.DB.Clock.Now(), max(1, turn.Calls/2))
	if err != nil {
		return err
	}
	answers := make([]memberAnswer, len(groups))
	asked := turn.Ask(ctx, len(groups), func(ctx context.Context, i int) error {
		answers[i].page, answers[i].err = reader.Members(ctx, groups[i].Code, groups[i].MemberPagesRead+1)
		return answers[i].err
	})
	answers = answers[:asked]
	for i, answer := range answers {
		if err := groups[i].FillICCIDs(ctx, w.DB, answer.page.Cards); err != nil {
			return err
		}
	}
	identify(ctx, turn, answers)
	for i, answer := range answers {
		if err := w.storeMembers(ctx, groups[i], answer, plan); err != nil {
			return err
		}
	}
	return nil
}

// identify asks the carrier for the ICCIDs that are still blank. A page fails if the whole account does meanwhile.
func identify(ctx context.Context, turn *poll.Turn, answers []memberAnswer) {
	identifier, offered := turn.Gateway.(carrier.Identifier)
	if !offered {
		return
	}
	type blank struct {
		card   *carrier.Card
		answer int
	}
	var blanks []blank
	for i, answer := range answers {
		for j := range answer.page.Cards {
			if card := &answer.page.Cards[j]; card.ICCID == "" {
				blanks = append(blanks, blank{card, i})
			}
		}
	}
	// One call at a time, since a turn that stopped early would leave known cards listed as unknown.
	for chunk := range slices.Chunk(blanks, max(1, turn.Account.Protocol().IdentitiesPerCall)) {
		cards := make([]carrier.Card, len(chunk))
		for i, b := range chunk {
			cards[i] = *b.card
		}
		turn.Ask(ctx, 1, func(ctx context.Context, _ int) (failure error) {
			for i, identity := range identifier.Identify(ctx, cards) {
				if identity.Err == nil {
					chunk[i].card.ICCID = identity.Card.ICCID
				} else if carrier.Failure(identity.Err).Remedy == carrier.Wait {
					failure = identity.Err
					answers[chunk[i].answer].err = failure
				}
			}
			return failure
		})
	}
}

func (w *Watcher) storeMembers(ctx context.Context, group *cardgroup.Group, answer memberAnswer, plan cardgroup.Plan) error {
	now := w.DB.Clock.Now()
	if answer.err != nil {
		group.MembersError = answer.err.Error()
		group.MembersDueAt = retryAt(answer.err, now)
		if carrier.Failure(answer.err).Remedy != carrier.Wait {
			group.MemberPagesRead = 0 // The page may be gone.
		}
		return group.SaveMembership(ctx, w.DB)
	}
	for i := range answer.page.Cards {
		card := &answer.page.Cards[i]
		iccid, err := fleet.ParseICCID(card.ICCID)
		if err != nil {
			iccid = "" // It is listed by its number, and cannot be added.
		}
		card.ICCID = iccid
	}
	return w.DB.Tx(ctx, func(tx bun.Tx) error { return group.TakeMembers(ctx, tx, answer.page, plan, now) })
}
