package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun/schema"
)

var timeType = reflect.TypeFor[time.Time]()

// selectGiven returns a subquery that yields some fields of rows, and its parameters. A field that
// is the same in every row, as most are in a batch, is sent once; the first is always an array.
func selectGiven[T any](fields []*schema.Field, rows []*T) (query string, args []any, err error) {
	return selectGivenAfter(0, fields, rows)
}

// selectGivenAfter is selectGiven for a statement that already has so many parameters.
func selectGivenAfter[T any](argsBefore int, fields []*schema.Field, rows []*T) (query string, args []any, err error) {
	structs := make([]reflect.Value, len(rows))
	for i, row := range rows {
		structs[i] = reflect.ValueOf(row).Elem()
	}
	terms := make([]string, len(fields))
	args = make([]any, len(fields))
	for i, field := range fields {
		sent, err := encodeColumn(field, structs)
		if err != nil {
			return "", nil, fmt.Errorf("column %s: %w", field.Name, err)
		}
		if i > 0 && sent.uniform {
			terms[i] = fmt.Sprintf("$%d::%s%s", argsBefore+i+1, sent.sqlType, sent.cast)
			args[i] = sent.first
		} else {
			terms[i] = fmt.Sprintf("unnest($%d::%s[])%s", argsBefore+i+1, sent.sqlType, sent.cast)
			args[i] = sent.all
		}
	}
	return "select " + strings.Join(terms, ", "), args, nil
}

// column is one field of many models, in forms that pgx sends in binary.
type column struct {
	// The values are sent as sqlType, and then given any further cast.
	sqlType, cast string
	all, first    any
	uniform       bool
}

// encodeColumn takes signed integers, strings, bools, times, and whatever is tagged type:jsonb. It refuses any other field.
func encodeColumn(field *schema.Field, rows []reflect.Value) (column, error) {
	// Bun's own SQL type will not do here, since it is jsonb for every struct, map and slice.
	taggedType, _ := field.Tag.Option("type")
	switch kind := field.IndirectType.Kind(); {
	case taggedType == "jsonb":
		return encodeJSON(field, rows)
	case field.IndirectType == timeType:
		return encode("timestamptz", field, rows, func(v reflect.Value) pgtype.Timestamptz {
			return pgtype.Timestamptz{Time: timeOf(v), Valid: true}
		}), nil
	case kind >= reflect.Int && kind <= reflect.Int64:
		return encode("bigint", field, rows, func(v reflect.Value) pgtype.Int8 { return pgtype.Int8{Int64: v.Int(), Valid: true} }), nil
	case kind == reflect.Bool:
		return encode("boolean", field, rows, func(v reflect.Value) pgtype.Bool { return pgtype.Bool{Bool: v.Bool(), Valid: true} }), nil
	case kind == reflect.String:
		return encode("text", field, rows, func(v reflect.Value) pgtype.Text { return pgtype.Text{String: v.String(), Valid: true} }), nil
	default:
		return column{}, fmt.Errorf("a %s cannot be written in bulk, unless it is tagged type:jsonb", field.IndirectType)
	}
}

func encodeJSON(field *schema.Field, rows []reflect.Value) (column, error) {
	var firstErr error
	sent := encode("text", field, rows, func(v reflect.Value) pgtype.Text {
		encoded, err := json.Marshal(v.Interface())
		firstErr = cmp.Or(firstErr, err)
		return pgtype.Text{String: string(encoded), Valid: true}
	})
	sent.cast = "::jsonb"
	return sent, firstErr
}

// encode leaves V's zero value, which is null, for a nil pointer or a nullzero field's zero.
func encode[V comparable](sqlType string, field *schema.Field, rows []reflect.Value, convert func(reflect.Value) V) column {
	array := make(pgtype.FlatArray[V], len(rows))
	uniform := true
	for i, row := range rows {
		value := row.FieldByIndex(field.Index)
		isNull := zeroIsNull(field) && isZero(field, value)
		if !isNull {
			array[i] = convert(reflect.Indirect(value))
		}
		uniform = uniform && array[i] == array[0]
	}
	return column{sqlType: sqlType, all: array, first: array[0], uniform: uniform}
}

func zeroIsNull(field *schema.Field) bool { return field.IsPtr || field.NullZero }

// isZero is Bun's test, less the copy that it makes of every time.
func isZero(field *schema.Field, value reflect.Value) bool {
	if value.Type() == timeType {
		return timeOf(value).IsZero()
	}
	return field.IsZero(value)
}

func timeOf(v reflect.Value) time.Time {
	t, _ := reflect.TypeAssert[time.Time](v)
	return t
}
