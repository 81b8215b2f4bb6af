package store

import (
	"bytes"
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
	// Cursor is the Next of the page before, or a Trail. It is blank for the first page.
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

// Key is a row's position in a list: by a time, then by a number, then by id. A list may go by the id alone.
type Key struct {
	At   time.Time
	Rank int64
	ID   int64
}

// Cursor encodes the key for a URL.
func (k Key) Cursor() string {
	raw := binary.AppendVarint(nil, k.ID)
	if !k.At.IsZero() || k.Rank != 0 {
		raw = binary.AppendVarint(raw, k.At.UnixMicro())
	}
	if k.Rank != 0 {
		raw = binary.AppendVarint(raw, k.Rank)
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
		if after, err = parseKey(Trail(r.Cursor).cursor()); err != nil {
			return Key{}, 0, err
		}
	}
	return after, int64(r.size()) + 1, nil
}

func parseKey(cursor string) (key Key, err error) {
	raw, _ := base64.RawURLEncoding.DecodeString(cursor)
	numbers := bytes.NewReader(raw)
	key.ID, _ = binary.ReadVarint(numbers)
	if micros, err := binary.ReadVarint(numbers); err == nil {
		key.At = time.UnixMicro(micros).UTC()
	}
	key.Rank, _ = binary.ReadVarint(numbers)
	// Whatever failed to decode above does not encode back to the same text.
	wellFormed := key.Cursor() == cursor
	plausibleYear := key.At.Year() >= 1 && key.At.Year() <= 9999
	if !wellFormed || !plausibleYear {
		return Key{}, fault.Invalid("cursor", "error.bad_cursor")
	}
	return key, nil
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
