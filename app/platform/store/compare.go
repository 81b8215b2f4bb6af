package store

import (
	"reflect"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// Changed returns the edits in which a column differs.
func Changed[T any](db bun.IDB, edits []Edit[T]) []Edit[T] {
	changed, _ := compare(tableOf[T](db).DataFields, edits)
	return changed
}

// compare returns the edits that change a row, and the fields that any of them changes.
func compare[T any](fields []*schema.Field, edits []Edit[T]) (changed []Edit[T], touched []*schema.Field) {
	var was, now T
	before := pointers(&was, fields)
	after := pointers(&now, fields)
	everDiffers := make([]bool, len(fields))
	for _, edit := range edits {
		was = *edit.Was
		now = *edit.Now
		same := true
		for i := range fields {
			if differs(before[i], after[i]) {
				everDiffers[i] = true
				same = false
			}
		}
		if !same {
			changed = append(changed, edit)
		}
	}
	for i, field := range fields {
		if everDiffers[i] {
			touched = append(touched, field)
		}
	}
	return changed, touched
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
