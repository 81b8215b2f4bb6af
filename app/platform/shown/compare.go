package shown

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"simdesk/app/platform/fault"
)

// Change is a value that differs between two descriptions of a thing. That of a secret has no texts.
type Change struct {
	Field
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

// Diff lists what differs, in the order of now. A value that one side lacks is blank there.
func Diff(was, now Values) []Change {
	all := slices.Clone(now)
	for _, v := range was {
		if all.Get(v.Name).Name == "" {
			all = append(all, Value{Field: v.Field})
		}
	}
	var changes []Change
	for _, v := range all {
		switch old := was.Get(v.Name).Text; {
		case v.matches(old):
		case v.Kind == KindSecret:
			changes = append(changes, Change{Field: v.Field})
		default:
			changes = append(changes, Change{Field: v.Field, Old: old, New: v.Text})
		}
	}
	return changes
}

func (v Value) matches(old string) bool {
	was, wasErr := strconv.ParseInt(old, 10, 64)
	now, nowErr := strconv.ParseInt(v.Text, 10, 64)
	if v.Kind != KindNumber || wasErr != nil || nowErr != nil {
		return old == v.Text
	}
	return was-now <= v.fall && now-was <= v.rise
}

// StaleError refuses a request that was made from values which have changed since.
type StaleError struct {
	Changes []Change
	// Now is what a second try has to carry.
	Now Values
}

var errStale = fault.Conflict("error.stale")

func (e *StaleError) Error() string { return errStale.Error() }

// Unwrap makes it a fault.
func (e *StaleError) Unwrap() error { return errStale }

type contextKey struct{}

// With returns the context of a request that was made from these values.
func With(ctx context.Context, values Values) context.Context {
	return context.WithValue(ctx, contextKey{}, values)
}

// From returns the values that a request was made from. A program's request has none.
func From(ctx context.Context) (values Values, carried bool) {
	values, carried = ctx.Value(contextKey{}).(Values)
	return values, carried
}

// Check returns a *StaleError if the request was made from other values than now.
// An action calls it once, in its transaction, when it holds the lock and has changed nothing.
func Check(ctx context.Context, now Values) error {
	was, carried := From(ctx)
	if changes := Diff(was, now); carried && len(changes) > 0 {
		return &StaleError{Changes: changes, Now: now}
	}
	return nil
}

// Encode writes the values for a hidden input.
func (values Values) Encode() string {
	encoded, _ := json.Marshal(append(Values{}, values...)) // Strings always marshal.
	return string(encoded)
}

// maxValues is more than any form carries. Diff takes the square of it.
const maxValues = 200

// Decode reads what Encode wrote.
func Decode(encoded string) (values Values, err error) {
	if err := json.Unmarshal([]byte(encoded), &values); err != nil || len(values) > maxValues {
		return nil, fault.New(fault.CodeInvalid, "error.malformed_request")
	}
	return values, nil
}
