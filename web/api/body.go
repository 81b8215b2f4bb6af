package api

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"simdesk/app/platform/fault"
)

// withBody hands the request's body to a handler, once it is exactly a T.
func withBody[T any](c echo.Context, handle func(T) error) error {
	text, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return echo.ErrBadRequest.WithInternal(err)
	}
	var body T
	if err := json.Unmarshal(text, &body, json.RejectUnknownMembers(true)); err != nil {
		return refuseJSON(err)
	}
	given, err := namesIn(text)
	if err != nil {
		return err
	}
	// The generator marks the fields that the contract does not require.
	for field := range reflect.TypeFor[T]().Fields() {
		if name, _, optional := strings.Cut(field.Tag.Get("json"), ","); !optional && !slices.Contains(given, name) {
			return fault.Invalid(name, "error.required")
		}
	}
	return handle(body)
}

// namesIn returns the names of a well-formed object's fields. It refuses null,
// which decoding would take for zero, and NUL, which the database cannot hold.
func namesIn(text []byte) (names []string, err error) {
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	for {
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return names, nil
		case err != nil:
			return nil, err
		case token.Kind() == 'n':
			return nil, fault.Invalid(fieldAt(decoder.StackPointer()), "error.json_null")
		case token.Kind() == '"' && strings.ContainsRune(token.String(), 0):
			return nil, fault.Invalid(fieldAt(decoder.StackPointer()), "error.control_characters")
		}
		if _, read := decoder.StackIndex(decoder.StackDepth()); decoder.StackDepth() == 1 && read%2 == 1 {
			names = append(names, token.String())
		}
	}
}

func refuseJSON(err error) *fault.Error {
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return fault.Invalid(fieldAt(broken.JSONPointer), "error.given_twice")
		}
		return fault.Invalid(fieldAt(broken.JSONPointer), "error.json_broken")
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return fault.Invalid(fieldAt(""), "error.json_broken")
	}
	key := "error.json_object"
	switch kind := wrong.GoType.Kind(); {
	case errors.Is(err, json.ErrUnknownName):
		key = "error.json_unknown"
	case wrong.GoType == reflect.TypeFor[time.Time]():
		key = "error.json_time"
	case kind == reflect.String:
		key = "error.json_string"
	case kind == reflect.Bool:
		key = "error.json_bool"
	case kind == reflect.Int64:
		key = "error.json_integer"
	case kind == reflect.Float64:
		key = "error.json_number"
	case kind == reflect.Slice:
		key = "error.json_array"
	}
	return fault.Invalid(fieldAt(wrong.JSONPointer), key)
}

// maxField is how much of a field's name, which the caller chose, is said back.
const maxField = 100

// fieldAt names a place in the body: iccids.2, or body for the whole.
func fieldAt(pointer jsontext.Pointer) string {
	if pointer == "" {
		return "body"
	}
	name := []rune(strings.Join(slices.Collect(pointer.Tokens()), "."))
	return string(name[:min(len(name), maxField)])
}
