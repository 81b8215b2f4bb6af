package ui

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

// Form is what was typed into one form, and the first thing wrong with it.
// Handlers read it, and views draw it again. A reader that cannot parse its
// field returns zero and notes the fault, which Err then returns.
type Form struct {
	Values  url.Values
	Problem *fault.Error

	// changes are why the form was refused as out of date.
	changes []shown.Change
	// steps has the unit in which each duration was read.
	steps map[string]time.Duration

	// Drawing fills these in, for the summary: the start of the fields' ids, and their labels.
	prefix string
	labels map[string]string
}

// NewForm returns a blank form.
func NewForm() *Form { return &Form{Values: url.Values{}} }

// Set fills a field in. A ticked Checkbox has the value "true".
func (f *Form) Set(name, value string) *Form {
	f.Values.Set(name, value)
	return f
}

// Err returns the first fault that was noted.
func (f *Form) Err() error {
	if f.Problem == nil {
		return nil
	}
	return f.Problem
}

// Refuse notes a fault in a field, unless one is noted already.
func (f *Form) Refuse(name, key string, args ...string) {
	if f.Problem == nil {
		f.Problem = fault.Invalid(name, key, args...)
	}
}

// Get reads text, without the space around it.
func (f *Form) Get(name string) string { return strings.TrimSpace(f.Values.Get(name)) }

// Bool reads a Checkbox.
func (f *Form) Bool(name string) bool { return f.Get(name) == "true" }

// Int reads a whole number that must be given.
func (f *Form) Int(name string) int64 { return required(f, name, f.OptionalInt(name)) }

// Float reads a number that must be given.
func (f *Form) Float(name string) float64 { return required(f, name, f.OptionalFloat(name)) }

// OptionalInt reads a whole number, and returns nil for a blank.
func (f *Form) OptionalInt(name string) *int64 {
	return parse(f, name, "error.not_whole_number", func(digits string) (int64, error) {
		return strconv.ParseInt(digits, 10, 64)
	})
}

// OptionalFloat reads a number, and returns nil for a blank.
func (f *Form) OptionalFloat(name string) *float64 {
	return parse(f, name, "error.not_number", func(digits string) (float64, error) {
		return strconv.ParseFloat(digits, 64)
	})
}

// Fen reads an amount in yuan as fen. A blank is zero.
func (f *Form) Fen(name string) int64 {
	fen := parse(f, name, "error.not_money", func(digits string) (int64, error) {
		yuan, cents, _ := strings.Cut(digits, ".")
		if len(cents) > 2 {
			return 0, strconv.ErrSyntax
		}
		return strconv.ParseInt(yuan+(cents + "00")[:2], 10, 64)
	})
	if fen == nil {
		return 0
	}
	return *fen
}

// Time reads a field of the type "date" or "datetime-local". A blank is the zero time.
func (f *Form) Time(name string, zone *time.Location) time.Time {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if t, err := clock.Parse(layout, f.Get(name), zone); err == nil && t.Year() > 1 {
			return t
		}
	}
	if f.Get(name) != "" {
		f.Refuse(name, "error.not_date")
	}
	return time.Time{}
}

// A comma counts only between groups of three, so that 1,5 is refused and not read as 15.
var numeral = regexp.MustCompile(`^-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$`)

func parse[N int64 | float64](f *Form, name, refusal string, convert func(digits string) (N, error)) *N {
	text := width.Narrow.String(f.Get(name)) // A Chinese keyboard types full-width digits.
	if text == "" {
		return nil
	}
	n, err := convert(strings.ReplaceAll(text, ",", ""))
	if err != nil || !numeral.MatchString(text) {
		f.Refuse(name, refusal)
		return nil
	}
	return &n
}

func required[N int64 | float64](f *Form, name string, n *N) N {
	if n == nil {
		f.Refuse(name, "error.required")
		return 0
	}
	return *n
}
