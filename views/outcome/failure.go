package outcome

import (
	"context"

	"simdesk/app/carrier"
	"simdesk/views/ui"
)

// CarrierFailure says why a call failed, followed by the message as it came. It is blank if none has.
func CarrierFailure(ctx context.Context, kind carrier.Kind, message string) string {
	switch {
	case message == "":
		return ""
	case kind == carrier.KindOther:
		return ui.T(ctx, "check_failure.other", message)
	default:
		return ui.T(ctx, "check_failure."+string(kind), message)
	}
}
