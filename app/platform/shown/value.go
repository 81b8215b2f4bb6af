// Package shown names the values that a person is shown of a thing. Comparing
// two sets of them tells whether a form is out of date, and what an edit changed.
package shown

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Kind says how a value's text is read. The names are stored in the operation log.
type Kind string

// The kinds, each made by the function of its name.
const (
	KindText     Kind = "text"
	KindWord     Kind = "word"
	KindList     Kind = "list"
	KindNumber   Kind = "number"
	KindFlag     Kind = "flag"
	KindBytes    Kind = "bytes"
	KindMoney    Kind = "money"
	KindDuration Kind = "duration"
	KindTime     Kind = "time"
	KindSecret   Kind = "secret"
)

// Field says what a value is.
type Field struct {
	// Name is also that of the form's input, if it has one. Its label is the sentence "field." + Name.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Prefix turns a word, or each item of a list, into the key of its sentence.
	Prefix string `json:"prefix,omitempty"`
}

// Value is one named value. A blank Text means that there is none.
type Value struct {
	Field
	Text string `json:"text,omitempty"`

	// How far a number may move, and still count as the one that was shown.
	fall, rise int64
}

// Values describes one thing. No name comes twice.
type Values []Value

func newValue(name string, kind Kind, text string) Value {
	return Value{Field: Field{Name: name, Kind: kind}, Text: text}
}

// Text is a name, an address or anything else that is shown as it is.
func Text(name, text string) Value { return newValue(name, KindText, text) }

// Word is one of a closed set, whose sentence is prefix and the word.
func Word[W ~string](name, prefix string, word W) Value {
	return Value{Field: Field{Name: name, Kind: KindWord, Prefix: prefix}, Text: string(word)}
}

// List is a set of one-line texts, or with a prefix, of words. Their order does not count.
func List[W ~string](name, prefix string, items []W) Value {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = string(item)
	}
	slices.Sort(lines)
	return Value{Field: Field{Name: name, Kind: KindList, Prefix: prefix}, Text: strings.Join(slices.Compact(lines), "\n")}
}

// Lines is a Text that is typed with an item on each line.
func Lines(name string, items []string) Value { return Text(name, strings.Join(items, "\n")) }

// Items returns the items of a list's text.
func Items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// Number is a whole number.
func Number[N ~int | ~int64](name string, n N) Value {
	return newValue(name, KindNumber, strconv.FormatInt(int64(n), 10))
}

// Flag is a yes or no.
func Flag(name string, on bool) Value { return newValue(name, KindFlag, strconv.FormatBool(on)) }

// Bytes is an amount of data.
func Bytes(name string, bytes int64) Value {
	return newValue(name, KindBytes, strconv.FormatInt(bytes, 10))
}

// Money is an amount in fen.
func Money(name string, fen int64) Value {
	return newValue(name, KindMoney, strconv.FormatInt(fen, 10))
}

// Duration is a length of time, kept in seconds.
func Duration(name string, d time.Duration) Value {
	return newValue(name, KindDuration, strconv.FormatInt(int64(d/time.Second), 10))
}

// Time is a moment, kept in Unix seconds. The zero time is no value.
func Time(name string, t time.Time) Value {
	return newValue(name, KindTime, strconv.FormatInt(t.Unix(), 10)).If(!t.IsZero())
}

// Secret tells only whether a secret was replaced. It takes the sealed bytes,
// whose random nonce makes their digest useless for guessing.
func Secret(name string, sealed []byte) Value {
	digest := sha256.Sum256(sealed)
	return newValue(name, KindSecret, hex.EncodeToString(digest[:8])).If(len(sealed) > 0)
}

// If leaves the value blank unless it applies.
func (v Value) If(applies bool) Value {
	if !applies {
		v.Text = ""
	}
	return v
}

// Allowing lets Check accept a number that has fallen or risen by up to so much
// since it was shown. It is for a count that drifts while a person reads it.
func (v Value) Allowing(fall, rise int64) Value {
	v.fall = fall
	v.rise = rise
	return v
}

// Get returns the value with a name, which is blank if there is none.
func (values Values) Get(name string) Value {
	if i := slices.IndexFunc(values, func(v Value) bool { return v.Name == name }); i >= 0 {
		return values[i]
	}
	return Value{}
}
