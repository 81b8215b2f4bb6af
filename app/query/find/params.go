package find

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// maxText is the length of the longest value in a filter or a search.
const maxText = 100

// params ties a filter's fields to their names in a URL.
type params map[string]*string

// parse fills the fields. A name that is unknown or given twice is refused,
// since passing over it would widen the filter. A blank value sets nothing.
func (p params) parse(values url.Values) (err error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field, known := p[name]
		switch {
		case !known:
			return fault.Invalid("filter", "error.filter_unknown", strings.ToValidUTF8(name, "?"), strings.Join(slices.Sorted(maps.Keys(p)), ", "))
		case len(values[name]) > 1:
			return fault.Invalid(name, "error.filter_repeated")
		}
		if *field, err = fault.Line(name, values.Get(name), maxText); err != nil {
			return err
		}
	}
	return nil
}

func (p params) values() url.Values {
	values := url.Values{}
	for name, field := range p {
		if *field != "" {
			values.Set(name, *field)
		}
	}
	return values
}

func blankOr[T ~string](field string, value T, choices ...T) error {
	if value == "" {
		return nil
	}
	return fault.OneOf(field, value, choices...)
}

// maxDays is the longest time that a filter takes.
const maxDays = 3660

// parseDays returns zero for a blank.
func parseDays(field, text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	days, _ := strconv.Atoi(width.Fold.String(text)) // What is no number comes out of range too.
	return days, fault.Between(field, int64(days), 1, maxDays)
}

// pointAt moves a fault to the parameter that caused it.
func pointAt(field string, err error) error {
	if refusal := fault.As(err); refusal != nil {
		return refusal.On(field)
	}
	return err
}

// Period is a range of business time. Each end is blank, a day ("2026-03-01") or
// a minute ("2026-03-01T15:04"), and is included whole.
type Period struct{ From, To string }

const minuteLayout = "2006-01-02T15:04"

// Since is the period from the start of a minute on.
func Since(start time.Time) Period { return Period{From: start.Format(minuteLayout)} }

// bounds returns the period's first instant and the first after it, zero where it is open.
func (p Period) bounds(zone *time.Location) (from, to time.Time, err error) {
	if from, _, err = parseDayOrMinute("from", p.From, zone); err != nil {
		return from, to, err
	}
	if _, to, err = parseDayOrMinute("to", p.To, zone); err != nil {
		return from, to, err
	}
	if !to.IsZero() && !from.Before(to) {
		return from, to, fault.Invalid("to", "error.period_backwards")
	}
	return from, to, nil
}

func (p Period) check() error {
	_, _, err := p.bounds(time.UTC)
	return err
}

func parseDayOrMinute(field, text string, zone *time.Location) (start, end time.Time, err error) {
	if text == "" {
		return start, end, nil
	}
	start, err = clock.Parse(time.DateOnly, text, zone)
	end = clock.Day(start, 1)
	if err != nil {
		start, err = clock.Parse(minuteLayout, text, zone)
		end = start.Add(time.Minute)
	}
	if err != nil || start.Year() < 1970 {
		return start, end, fault.Invalid(field, "error.not_date")
	}
	return start, end, nil
}
