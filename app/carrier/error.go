package carrier

import "errors"

// Remedy says what to do about a failed call.
type Remedy int

const (
	// Retry means that the same call may succeed later.
	Retry Remedy = iota
	// Wait means that the whole account is affected: the carrier is throttling,
	// is down, or refuses the credentials.
	Wait
	// GiveUp means that retrying cannot cure it, and a person must look.
	GiveUp
)

// Error is a failed call. Its text never holds a credential or a token.
type Error struct {
	Remedy  Remedy
	Message string
	// NoEffect is set when a stop or resume is known not to have changed the
	// card. Without it, the request may have been carried out.
	NoEffect bool
}

func (e *Error) Error() string { return e.Message }

// Failure returns err as an *Error. One of unknown origin is worth a retry.
func Failure(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{Remedy: Retry, Message: err.Error()}
}
