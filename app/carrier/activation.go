package carrier

import "context"

// Activator activates (激活) a card that is in stock, in test or awaiting activation. That starts the carrier's fee.
type Activator interface {
	// Activate reads the card's status first, and sends nothing to a card that is not Inactive: at some
	// carriers the same request would lift somebody else's stop. Such a card is answered as Already changed.
	Activate(ctx context.Context, card Card) (Change, error)
}

// ActivateIfInactive is Activate for a carrier whose request is the same from every inactive state.
func ActivateIfInactive(ctx context.Context, gateway Gateway, card Card, send func() error) (Change, error) {
	status, err := gateway.Status(ctx, card)
	switch {
	case err != nil:
		return Change{}, NotSent(err)
	case status.State != Inactive:
		return Change{Status: status, Already: true}, nil
	default:
		return SettleActivation(ctx, gateway, card, send())
	}
}

// SettleActivation is Settle for the outcome of an activation request.
func SettleActivation(ctx context.Context, gateway Gateway, card Card, outcome error) (Change, error) {
	if outcome == nil {
		return Change{Status: Status{State: Running}}, nil
	}
	failure := Failure(outcome)
	status, err := gateway.Status(ctx, card)
	if err != nil || status.State == Inactive {
		return Change{}, failure
	}
	return Change{Status: status, Already: failure.NoEffect || status.State != Running}, nil
}

// NotSent returns the failure of a query as that of the change which had to wait for it.
func NotSent(err error) error {
	failure := *Failure(err)
	failure.NoEffect = true
	return &failure
}
