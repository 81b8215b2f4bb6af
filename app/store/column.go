package store

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun/schema"
)

var timeType = reflect.TypeFor[time.Time]()

// column gathers one field of many models into an array that pgx sends in binary.
// A field that is no number, string, bool or time is stored as JSON.
func column(field *schema.Field, rows []reflect.Value) (array any, sqlType string) {
	switch kind := field.IndirectType.Kind(); {
	case field.IndirectType == timeType:
		return gather(field, rows, func(v reflect.Value) pgtype.Timestamptz {
			return pgtype.Timestamptz{Time: timeOf(v), Valid: true}
		}), "timestamptz"
	case kind >= reflect.Int && kind <= reflect.Int64:
		return gather(field, rows, func(v reflect.Value) pgtype.Int8 { return pgtype.Int8{Int64: v.Int(), Valid: true} }), "bigint"
	case kind == reflect.Bool:
		return gather(field, rows, func(v reflect.Value) pgtype.Bool { return pgtype.Bool{Bool: v.Bool(), Valid: true} }), "boolean"
	case kind == reflect.String:
		return gather(field, rows, func(v reflect.Value) pgtype.Text { return pgtype.Text{String: v.String(), Valid: true} }), "text"
	default:
		return gather(field, rows, func(v reflect.Value) []byte {
			encoded, err := json.Marshal(v.Interface())
			if err != nil {
				panic(err) // Only a model with a field that JSON cannot hold gets here.
			}
			return encoded
		}), "jsonb"
	}
}

// gather leaves V's zero value, which is null, for a nil pointer or a nullzero field's zero.
func gather[V any](field *schema.Field, rows []reflect.Value, convert func(reflect.Value) V) pgtype.FlatArray[V] {
	array := make(pgtype.FlatArray[V], len(rows))
	for i, row := range rows {
		value := row.FieldByIndex(field.Index)
		if (!field.IsPtr && !field.NullZero) || !field.IsZero(value) {
			array[i] = convert(reflect.Indirect(value))
		}
	}
	return array
}

func differs(field *schema.Field, was, now reflect.Value) bool {
	a, b := was.FieldByIndex(field.Index), now.FieldByIndex(field.Index)
	switch kind := a.Kind(); {
	case a.Type() == timeType:
		return !timeOf(a).Equal(timeOf(b))
	case kind == reflect.Slice || kind == reflect.Pointer || kind == reflect.Struct:
		return !reflect.DeepEqual(a.Interface(), b.Interface())
	default:
		return !a.Equal(b)
	}
}

func timeOf(v reflect.Value) time.Time {
	t, _ := reflect.TypeAssert[time.Time](v)
	return t
}
