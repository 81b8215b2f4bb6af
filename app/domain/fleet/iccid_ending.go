package fleet

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

const (
	// MinEnding is the fewest last characters of an ICCID that name a card.
	MinEnding = 6
	// namedMatches is how many cards the refusal of an ambiguous ending names.
	namedMatches = 3
)

// endingShape allows the letters that some carriers put in an ICCID, but not a word.
var endingShape = regexp.MustCompile(`^[0-9A-Z]*[0-9][0-9A-Z]*$`)

// Completion is the whole ICCID that a person meant, or why that cannot be told.
type Completion struct {
	ICCID   string
	Refusal *fault.Error
}

// CompleteICCID returns the ICCID that a person means by typing it whole, or only its end.
// A whole one need not be on file. An ending must be that of exactly one card.
func CompleteICCID(ctx context.Context, db bun.IDB, scope customer.Scope, typed string) (string, error) {
	completions, err := CompleteICCIDs(ctx, db, scope, []string{typed})
	if err != nil {
		return "", err
	}
	if refusal := completions[0].Refusal; refusal != nil {
		return "", refusal
	}
	return completions[0].ICCID, nil
}

// CompleteICCIDs is CompleteICCID for each of many entries, in one query.
func CompleteICCIDs(ctx context.Context, db bun.IDB, scope customer.Scope, typed []string) ([]Completion, error) {
	completions := make([]Completion, len(typed))
	var endings []string
	var places []int
	for i, entry := range typed {
		iccid, err := ParseICCID(entry)
		completions[i] = Completion{ICCID: iccid, Refusal: fault.As(err)}
		ending := Compact(entry)
		if len(ending) >= shortICCID || !endingShape.MatchString(ending) || roundedNumber.MatchString(ending) {
			continue
		}
		if len(ending) < MinEnding {
			completions[i].Refusal = fault.Invalid("iccid", "error.ending_too_short", strconv.Itoa(MinEnding))
			continue
		}
		endings = append(endings, ending)
		places = append(places, i)
	}
	matches, err := iccidsEnding(ctx, db, scope, endings)
	if err != nil {
		return nil, err
	}
	for i, ending := range endings {
		completions[places[i]] = soleMatch(ending, matches[i])
	}
	return completions, nil
}

func soleMatch(ending string, matches []string) Completion {
	switch {
	case len(matches) == 0:
		return Completion{Refusal: fault.NotFound("error.ending_unknown", ending).On("iccid")}
	case len(matches) == 1:
		return Completion{ICCID: matches[0]}
	case len(matches) > namedMatches:
		matches[namedMatches] = "…"
	}
	return Completion{Refusal: fault.Invalid("iccid", "error.ending_ambiguous", ending, strings.Join(matches, ", "))}
}

// iccidsEnding returns for each ending up to one more than namedMatches of the ICCIDs that have it.
// A last F may be the padding that is printed after 19 digits, and not stored.
func iccidsEnding(ctx context.Context, db bun.IDB, scope customer.Scope, endings []string) ([][]string, error) {
	if len(endings) == 0 {
		return nil, nil
	}
	var rows []struct {
		Place int
		ICCID string `bun:"iccid"`
	}
	err := db.NewRaw(`select place - 1 as place, iccid from unnest(?0::text[]) with ordinality given (ending, place)
		cross join lateral (select ending as form union select left(ending, -1) where ending like '%F') forms
		cross join lateral (
			select iccid from cards where reverse(iccid) >= reverse(form) and reverse(iccid) < reverse(form) || '~' and ?2
			order by reverse(iccid) limit ?1) card
		order by place, iccid`, pgdialect.Array(endings), namedMatches+1, scope.Covers("customer_id + 0")).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("look up cards by the ends of their ICCIDs: %w", err)
	}
	matches := make([][]string, len(endings))
	for _, row := range rows {
		if len(matches[row.Place]) <= namedMatches {
			matches[row.Place] = append(matches[row.Place], row.ICCID)
		}
	}
	return matches, nil
}
