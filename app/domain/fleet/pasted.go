package fleet

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// Listed is a card that an entry of a list stands for, or why the entry stands for none.
type Listed struct {
	Entry string
	Completion
}

// List is cards as they were pasted or sent: ICCIDs, ranges of them, and phone numbers.
type List struct {
	Entries []string
	// Endings lets an entry be only the last characters of an ICCID.
	Endings bool
}

// Resolve returns what the entries stand for, in their order. A range gives each of its cards that are on file.
// It stops once it has more than most.
func (l List) Resolve(ctx context.Context, db bun.IDB, scope customer.Scope, most int) (all []Listed, err error) {
	singles, err := l.resolveSingles(ctx, db, scope)
	if err != nil {
		return nil, err
	}
	ranges, err := expandRanges(ctx, db, scope, l.Entries, most+1)
	if err != nil {
		return nil, err
	}
	for i, entry := range l.Entries {
		completions, isRange := ranges[i]
		if !isRange {
			completions = singles[i : i+1]
		}
		for _, completion := range completions {
			all = append(all, Listed{Entry: entry, Completion: completion})
		}
	}
	return all, nil
}

func (l List) resolveSingles(ctx context.Context, db bun.IDB, scope customer.Scope) (completions []Completion, err error) {
	if l.Endings {
		if completions, err = CompleteICCIDs(ctx, db, scope, l.Entries); err != nil {
			return nil, err
		}
	} else {
		for _, entry := range l.Entries {
			iccid, err := ParseICCID(entry)
			completions = append(completions, Completion{ICCID: iccid, Refusal: fault.As(err)})
		}
	}
	numbered, err := iccidsNumbered(ctx, db, scope, l.Entries)
	for i, iccids := range numbered {
		if ending := completions[i].ICCID; ending != "" && !slices.Contains(iccids, ending) {
			iccids = append(iccids, ending)
		}
		completions[i] = Completion{ICCID: iccids[0]}
		if len(iccids) > 1 {
			completions[i] = Completion{Refusal: fault.Invalid("iccid", "error.number_ambiguous", Compact(l.Entries[i]), strings.Join(iccids, ", "))}
		}
	}
	return completions, err
}

// phoneNumberShape is long enough to be a mobile number, so that no short ending is taken for one.
var phoneNumberShape = regexp.MustCompile(`^\+?[0-9]{10,15}$`)

// IsPhoneNumber reports whether an entry has the form of a whole phone number.
func IsPhoneNumber(entry string) bool { return phoneNumberShape.MatchString(Compact(entry)) }

// iccidsNumbered returns the first few cards that have each entry as their phone number, by the entry's index.
// A retired card counts only if no other has the number.
func iccidsNumbered(ctx context.Context, db bun.IDB, scope customer.Scope, entries []string) (map[int][]string, error) {
	var places []int
	var numbers []string
	for i, entry := range entries {
		if IsPhoneNumber(entry) {
			places = append(places, i)
			numbers = append(numbers, strings.TrimPrefix(Compact(entry), "+"))
		}
	}
	if len(numbers) == 0 {
		return nil, nil
	}
	var rows []struct {
		Place int
		ICCID string `bun:"iccid"`
	}
	err := db.NewRaw(`select place, iccid from unnest(?0::int[], ?1::text[]) given (place, number) cross join lateral (
			select iccid, rank() over (order by retired_at is not null) from cards
			where ?4 and ?3 order by 2, 1 limit ?2) card
		where rank = 1 order by place, iccid`,
		pgdialect.Array(places), pgdialect.Array(numbers), namedMatches, scope.Covers("customer_id"), HasMSISDN(bun.SafeQuery("number"))).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("look up %d cards by their phone numbers: %w", len(numbers), err)
	}
	found := make(map[int][]string, len(rows))
	for _, row := range rows {
		found[row.Place] = append(found[row.Place], row.ICCID)
	}
	return found, nil
}
