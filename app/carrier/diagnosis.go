package carrier

import (
	"context"
	"net/netip"
)

// BindingReader reads whether a card is in the device that the carrier has bound it to (机卡绑定).
type BindingReader interface {
	// Separated reports whether the card was seen in another device (机卡分离).
	Separated(ctx context.Context, card Card) (bool, error)
}

// DataServiceReader reads whether the carrier has a card's data switched on, which is apart from its status.
type DataServiceReader interface {
	DataService(ctx context.Context, card Card) (DataService, error)
}

// DataService is a card's data switch.
type DataService struct {
	On bool
	// APNs are those that are on, where the carrier names them.
	APNs []string
}

// PowerReader reads whether the network sees a card's device as switched on (开机).
type PowerReader interface {
	Powered(ctx context.Context, card Card) (bool, error)
}

// SessionReader reads whether a card has a data session (在线).
type SessionReader interface {
	Session(ctx context.Context, card Card) (Session, error)
}

// Session is a card's present data session.
type Session struct {
	Online bool
	// IP is blank when it is offline, or the carrier gives no valid address.
	IP string
}

// OnlineAt is a session at the first of a reply's addresses that is one.
func OnlineAt(addresses ...string) Session {
	for _, text := range addresses {
		if address, err := netip.ParseAddr(text); err == nil {
			return Session{Online: true, IP: address.WithZone("").String()}
		}
	}
	return Session{Online: true}
}

// NetworkResetter has the network drop what it holds of a card, so that the device attaches afresh.
type NetworkResetter interface {
	ResetNetwork(ctx context.Context, card Card) error
}

// Unbinder frees a card from the device that the carrier has bound it to (机卡解绑).
type Unbinder interface {
	Unbind(ctx context.Context, card Card) error
}
