// Package fault describes errors that a person can act on. Any other error is
// internal: it is logged, and shown only as a request id.
package fault

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Code sorts faults for callers. The values are part of the HTTP API.
type Code string

// The codes of the HTTP API.
const (
	CodeInvalid      Code = "CodeInvalid"
	CodeUnauthorized Code = "CodeUnauthorized"
	CodeForbidden    Code = "CodeForbidden"
	CodeNotFound     Code = "CodeNotFound"
	CodeConflict     Code = "CodeConflict"
	CodeTooLarge     Code = "CodeTooLarge"
	CodeTooMany      Code = "CodeTooMany"
	CodeInternal     Code = "CodeInternal"
)

// Error is a refusal with a translatable sentence.
type Error struct {
	Code Code `json:"code"`
	// Key names the sentence in the translations, such as "error.required".
	Key string `json:"key"`
	// Args fill the sentence's numbered placeholders.
	Args []string `json:"args,omitempty"`
	// Field is the input at fault, by its name in the API and in forms.
	Field string `json:"field,omitempty"`
	// RetryAfter is set when nothing is wrong with the request, which may be sent again after so long.
	RetryAfter time.Duration `json:"-"`
}

func (e *Error) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", e.Key, e.Field, strings.Join(e.Args, " ")))
}

// New returns a fault that concerns no single input.
func New(code Code, key string, args ...string) *Error {
	return &Error{Code: code, Key: key, Args: args}
}

// Invalid refuses the value of one input.
func Invalid(field, key string, args ...string) *Error {
	return New(CodeInvalid, key, args...).On(field)
}

// NotFound reports that the thing asked for does not exist.
func NotFound(key string, args ...string) *Error { return New(CodeNotFound, key, args...) }

// Conflict reports that the present state forbids the request.
func Conflict(key string, args ...string) *Error { return New(CodeConflict, key, args...) }

// On returns a copy of the fault that points at an input.
func (e *Error) On(field string) *Error {
	pointed := *e
	pointed.Field = field
	return &pointed
}

// Lasting returns a copy of the fault that is expected to pass within a time.
func (e *Error) Lasting(wait time.Duration) *Error {
	passing := *e
	passing.RetryAfter = wait
	return &passing
}

// ErrTooMany turns a request away because the process has its limit of that kind.
var ErrTooMany = New(CodeTooMany, "error.too_many_requests").Lasting(time.Second)

// As returns the fault in err's chain, or nil when err is nil or internal.
func As(err error) *Error {
	found, _ := errors.AsType[*Error](err)
	return found
}
