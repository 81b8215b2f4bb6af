package store

import (
	"cmp"
	"strings"
)

// Trail is a page's cursor, followed by those of the pages that led to it. It lets any list go back a page
// without reading it backwards. The first page's is blank.
type Trail string

const (
	// trailLength is how many pages a trail remembers, which keeps an address under 3 KB.
	trailLength    = 100
	trailSeparator = "."
	// firstPage ends a trail that reaches all the way back. No cursor is one character long.
	firstPage = "0"
)

// Forward returns the trail of the next page, given its cursor.
func (t Trail) Forward(next string) Trail {
	steps := append([]string{next}, strings.Split(cmp.Or(string(t), firstPage), trailSeparator)...)
	return Trail(strings.Join(steps[:min(len(steps), trailLength)], trailSeparator))
}

// Back returns the trail of the previous page, if there is one and it is remembered.
func (t Trail) Back() (previous Trail, known bool) {
	_, rest, known := strings.Cut(string(t), trailSeparator)
	if rest == firstPage {
		return "", true
	}
	return Trail(rest), known
}

func (t Trail) cursor() string {
	cursor, _, _ := strings.Cut(string(t), trailSeparator)
	return cursor
}
