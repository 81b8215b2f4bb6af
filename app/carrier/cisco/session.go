package cisco

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"simdesk/app/carrier"
)

const sessionTimeLayout = "2006-01-02 15:04:05Z0700"

// sessionInfo describes a card's present session, or else its last.
type sessionInfo struct {
	IP   string `json:"ipAddress"`
	IPv6 string `json:"ipv6Address"`
	// Started is null for a card that never had a session. It is raw, to tell that from a reply of another form.
	Started json.RawMessage `json:"dateSessionStarted"`
	Ended   string          `json:"dateSessionEnded"`
}

// Session takes an end before the start for that of the session before.
func (g *gateway) Session(ctx context.Context, card carrier.Card) (carrier.Session, error) {
	found, err := g.call(ctx, http.MethodGet, card, "/sessionInfo", nil)
	if err != nil {
		return carrier.Session{}, err
	}
	var started string
	if err := json.Unmarshal(found.Started, &started); err != nil {
		return carrier.Session{}, g.client.Unreadable("dateSessionStarted: %v", err)
	}
	if started == "" {
		return carrier.Session{}, nil
	}
	if found.Ended != "" {
		start, startErr := time.Parse(sessionTimeLayout, started)
		end, endErr := time.Parse(sessionTimeLayout, found.Ended)
		if err := cmp.Or(startErr, endErr); err != nil {
			return carrier.Session{}, g.client.Unreadable("the session's times: %v", err)
		}
		if !end.Before(start) {
			return carrier.Session{}, nil
		}
	}
	return carrier.OnlineAt(found.IP, found.IPv6), nil
}
