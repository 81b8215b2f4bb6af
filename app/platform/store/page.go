package store

import (
	"encoding/base64"
	"encoding/binary"
	"time"

	"simdesk/app/platform/fault"
)

// Page sizes.
const (
	DefaultPageSize = 50
	MaxPageSize     = 500
)

// PageRequest asks for one page of a list. Lists page by key, so a deep page
// costs no more than the first.
type PageRequest struct {
	// Cursor is the Next of the page before, or blank for the first page.
	Cursor string
	// Size is DefaultPageSize when zero.
	Size int
}

// Page is part of a list.
type Page[T any] struct {
	Items []T
	// Next is blank on the last page.
	Next string
}

// Key is a row's position in a list that is ordered by id, or by time and then id.
type Key struct {
	At time.Time
	ID int64
}

// Cursor encodes the key for a URL.
func (k Key) Cursor() string {
	raw := binary.AppendVarint(nil, k.ID)
	if !k.At.IsZero() {
		raw = binary.AppendVarint(raw, k.At.UnixMicro())
	}
	return base64.RawURLEncoding.EncodeToString(raw)
}

// Parse returns the key after which the page starts, zero for the first page,
// and how many rows to fetch: one more than fit, to learn whether more follow.
func (r PageRequest) Parse() (after Key, fetch int64, err error) {
	if err := fault.Between("limit", int64(r.size()), 1, MaxPageSize); err != nil {
		return Key{}, 0, err
	}
	if r.Cursor != "" {
		raw, _ := base64.RawURLEncoding.DecodeString(r.Cursor)
		id, n := binary.Varint(raw)
		after.ID = id
		if n > 0 && n < len(raw) {
			micros, _ := binary.Varint(raw[n:])
			after.At = time.UnixMicro(micros).UTC()
		}
		// Whatever failed to decode above does not encode back to the same text.
		wellFormed := after.Cursor() == r.Cursor
		plausibleYear := after.At.Year() >= 1 && after.At.Year() <= 9999
		if !wellFormed || !plausibleYear {
			return Key{}, 0, fault.Invalid("cursor", "error.bad_cursor")
		}
	}
	return after, int64(r.size()) + 1, nil
}

func (r PageRequest) size() int {
	if r.Size == 0 {
		return DefaultPageSize
	}
	return r.Size
}

// Cut makes a page of the rows that were fetched for a request.
func Cut[T any](r PageRequest, rows []T, key func(T) Key) Page[T] {
	if len(rows) <= r.size() {
		return Page[T]{Items: rows}
	}
	return Page[T]{Items: rows[:r.size()], Next: key(rows[r.size()-1]).Cursor()}
}
