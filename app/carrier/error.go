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

// Kind is why a call failed, for a page to say in its reader's language.
type Kind string

// The kinds of failure.
const (
	// KindOther has only its message.
	KindOther       Kind = ""
	KindUnreachable Kind = "unreachable"
	KindNoReply     Kind = "no_reply"
	// KindUnavailable is a carrier that answers that it is busy or out of order.
	KindUnavailable Kind = "unavailable"
	KindThrottled   Kind = "throttled"
	KindCredentials Kind = "credentials"
	KindUnknownCard Kind = "unknown_card"
	KindUnreadable  Kind = "unreadable"
	KindRefused     Kind = "refused"
	// KindIgnored is a command that was accepted, and then not carried out.
	KindIgnored Kind = "ignored"
)

// Kinds lists every kind but KindOther.
var Kinds = []Kind{
	KindUnreachable, KindNoReply, KindUnavailable, KindThrottled, KindCredentials, KindUnknownCard, KindUnreadable, KindRefused, KindIgnored,
}

// Of returns the failure as one of this kind.
func (k Kind) Of(err error) error {
	failure := *Failure(err)
	failure.Kind = k
	return &failure
}

// Error is a failed call. Its text never holds a credential or a token.
type Error struct {
	Remedy  Remedy
	Kind    Kind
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
