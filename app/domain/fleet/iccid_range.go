package fleet

import (
	"context"
	"fmt"
	"regexp"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"golang.org/x/text/width"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// rangeMark is what people put between the ends of a range (号段).
const rangeMark = `(?:[\p{Pd}~～〜至到…]+|\.{2,})`

var (
	rangeShape = regexp.MustCompile(`^\s*([0-9][0-9A-Za-z]{18,19})\s*` + rangeMark + `\s*([0-9A-Za-z]{1,20})\s*$`)
	spacedMark = regexp.MustCompile(`\s*(` + rangeMark + `)\s*`)
)

// CloseUpRanges takes the spaces from around the marks of ranges, so that a line can be divided at those that are left.
func CloseUpRanges(line string) string { return spacedMark.ReplaceAllString(line, "$1") }

// iccidRange is the ICCIDs from first to last, both included.
type iccidRange struct{ first, last string }

// IsRange reports whether an entry is written as a range of ICCIDs.
func IsRange(entry string) bool {
	_, isRange, _ := parseRange(entry)
	return isRange
}

// parseRange reads two ICCIDs of one length, of which the second may be only the last characters.
func parseRange(entry string) (r iccidRange, isRange bool, refusal *fault.Error) {
	if len(entry) <= shortICCID+1 {
		return r, false, nil
	}
	ends := rangeShape.FindStringSubmatch(width.Fold.String(entry))
	if _, notOne := ParseICCID(entry); ends == nil || notOne == nil { // A dash may also stand before a check digit.
		return r, false, nil
	}
	r.first, _ = ParseICCID(ends[1]) // The pattern admits no other.
	last, notWhole := ParseICCID(ends[2])
	if r.last = last; notWhole != nil {
		r.last = r.first[:len(r.first)-len(ends[2])] + Compact(ends[2])
	}
	switch {
	case len(r.first) != len(r.last):
		return r, true, fault.Invalid("iccid", "error.range_uneven")
	case r.first > r.last:
		return r, true, fault.Invalid("iccid", "error.range_backwards")
	default:
		return r, true, nil
	}
}

// expandRanges returns the cards of each entry that is a range, by the entry's index, and up to most in all.
// It goes by the cards on file, since ICCIDs that end in a check digit do not count up by one.
// A range of 19 characters includes the cards that are on file with a twentieth.
func expandRanges(ctx context.Context, db bun.IDB, scope customer.Scope, entries []string, most int) (map[int][]Completion, error) {
	expanded := make(map[int][]Completion)
	var places []int
	var firsts, lasts []string
	for i, entry := range entries {
		r, isRange, refusal := parseRange(entry)
		if refusal != nil {
			expanded[i] = []Completion{{Refusal: refusal}}
		} else if isRange {
			places = append(places, i)
			firsts = append(firsts, r.first)
			lasts = append(lasts, r.last)
		}
	}
	if len(places) == 0 {
		return expanded, nil
	}
	var rows []struct {
		Place int
		ICCID string `bun:"iccid"`
	}
	err := db.NewRaw(`select place, iccid from unnest(?0::int[], ?1::text[], ?2::text[]) given (place, first, last) cross join lateral (
			select iccid from cards where iccid >= first and iccid < last || '~' and ?4 order by iccid limit ?3) card
		limit ?3`, pgdialect.Array(places), pgdialect.Array(firsts), pgdialect.Array(lasts), most, scope.Covers("customer_id")).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("look up the cards of %d ranges: %w", len(places), err)
	}
	for _, row := range rows {
		expanded[row.Place] = append(expanded[row.Place], Completion{ICCID: row.ICCID})
	}
	for _, place := range places {
		if expanded[place] == nil {
			expanded[place] = []Completion{{Refusal: fault.NotFound("error.range_empty").On("iccid")}}
		}
	}
	return expanded, nil
}
