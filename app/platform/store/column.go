package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun/schema"
)

var timeType = reflect.TypeFor[time.Time]()

// source returns a subquery that yields some fields of rows, and its parameters. A field that
// is the same in every row, as most are in a batch, is sent once; the first is always an array.
func source[T any](fields []*schema.Field, rows []*T) (query string, args []any) {
	structs := make([]reflect.Value, len(rows))
	for i, row := range rows {
		structs[i] = reflect.ValueOf(row).Elem()
	}
	terms := make([]string, len(fields))
	for i, field := range fields {
		sent := column(field, structs)
		if i > 0 && sent.uniform {
			terms[i], args = fmt.Sprintf("$%d::%s%s", i+1, sent.sqlType, sent.cast), append(args, sent.first)
		} else {
			terms[i], args = fmt.Sprintf("unnest($%d::%s[])%s", i+1, sent.sqlType, sent.cast), append(args, sent.all)
		}
	}
	return "select " + strings.Join(terms, ", "), args
}

// values are one field of many models, in forms that pgx sends in binary.
type values struct {
	// They are sent as sqlType, and then given any further cast.
	sqlType, cast string
	all, first    any
	uniform       bool
}

// column gathers a field's values. One that is no number, string, bool or time is stored as JSON.
func column(field *schema.Field, rows []reflect.Value) values {
	switch kind := field.IndirectType.Kind(); {
	case field.IndirectType == timeType:
		return gather("timestamptz", field, rows, func(v reflect.Value) pgtype.Timestamptz {
			return pgtype.Timestamptz{Time: timeOf(v), Valid: true}
		})
	case kind >= reflect.Int && kind <= reflect.Int64:
		return gather("bigint", field, rows, func(v reflect.Value) pgtype.Int8 { return pgtype.Int8{Int64: v.Int(), Valid: true} })
	case kind == reflect.Bool:
		return gather("boolean", field, rows, func(v reflect.Value) pgtype.Bool { return pgtype.Bool{Bool: v.Bool(), Valid: true} })
	case kind == reflect.String:
		return gather("text", field, rows, func(v reflect.Value) pgtype.Text { return pgtype.Text{String: v.String(), Valid: true} })
	default:
		sent := gather("text", field, rows, func(v reflect.Value) pgtype.Text {
			encoded, err := json.Marshal(v.Interface())
			if err != nil {
				panic(err) // Only a model with a field that JSON cannot hold gets here.
			}
			return pgtype.Text{String: string(encoded), Valid: true}
		})
		sent.cast = "::jsonb"
		return sent
	}
}

// gather leaves V's zero value, which is null, for a nil pointer or a nullzero field's zero.
func gather[V comparable](sqlType string, field *schema.Field, rows []reflect.Value, convert func(reflect.Value) V) values {
	array, uniform := make(pgtype.FlatArray[V], len(rows)), true
	for i, row := range rows {
		value := row.FieldByIndex(field.Index)
		if (!field.IsPtr && !field.NullZero) || !field.IsZero(value) {
			array[i] = convert(reflect.Indirect(value))
		}
		uniform = uniform && array[i] == array[0]
	}
	return values{sqlType: sqlType, all: array, first: array[0], uniform: uniform}
}

// pointers returns the addresses of a model's fields. That of a named number or string
// is given its plain type, which pgx and differs handle without reflection.
func pointers[T any](row *T, fields []*schema.Field) []any {
	addresses := make([]any, len(fields))
	for i, field := range fields {
		address := reflect.ValueOf(row).Elem().FieldByIndex(field.Index).Addr()
		if plain := plainPointers[address.Type().Elem().Kind()]; plain != nil {
			address = address.Convert(plain)
		}
		addresses[i] = address.Interface()
	}
	return addresses
}

var plainPointers = map[reflect.Kind]reflect.Type{
	reflect.Int: reflect.TypeFor[*int](), reflect.Int16: reflect.TypeFor[*int16](), reflect.String: reflect.TypeFor[*string](),
}

// differs compares two of those pointers' values.
func differs(a, b any) bool {
	switch a := a.(type) {
	case *time.Time:
		other, _ := b.(*time.Time)
		return !a.Equal(*other)
	case *int64:
		return unequal(a, b)
	case *int:
		return unequal(a, b)
	case *int16:
		return unequal(a, b)
	case *string:
		return unequal(a, b)
	case *bool:
		return unequal(a, b)
	default:
		return !reflect.DeepEqual(a, b)
	}
}

func unequal[V comparable](a *V, b any) bool {
	other, _ := b.(*V)
	return *a != *other
}

func timeOf(v reflect.Value) time.Time {
	t, _ := reflect.TypeAssert[time.Time](v)
	return t
}
