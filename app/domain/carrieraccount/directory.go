package carrieraccount

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
)

// CallTimeout bounds one request to a carrier.
const CallTimeout = 10 * time.Second

// Directory stores accounts' credentials, and opens their gateways.
type Directory struct {
	DB  *store.DB
	Box *secret.Box
	// Simulator is set in a sandbox, to the address at which every account is reached.
	Simulator string
	// Timeout replaces CallTimeout where it is set.
	Timeout time.Duration

	mu   sync.Mutex
	open map[int64]opened
}

// opened is kept between batches, since a gateway holds a token and connections.
type opened struct {
	account *Account
	gateway carrier.Gateway
}

// Gateway returns the account's gateway. Every request through it draws on the call budget.
func (d *Directory) Gateway(a *Account) (carrier.Gateway, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if o, ok := d.open[a.ID]; ok && o.account.BaseURL == a.BaseURL && bytes.Equal(o.account.Credentials, a.Credentials) {
		return o.gateway, nil
	}

	config := carrier.Config{BaseURL: a.BaseURL, Permit: NewBudget(d.DB, a.ID).Wait, Timeout: cmp.Or(d.Timeout, CallTimeout)}
	if d.Simulator != "" {
		config.BaseURL = d.Simulator + "/" + a.Adapter
	}
	plain, err := d.Box.Open(a.Credentials)
	if err != nil {
		return nil, fmt.Errorf("open the credentials of account %s: %w", a.Code, err)
	}
	if err := json.Unmarshal(plain, &config.Credentials); err != nil {
		return nil, fmt.Errorf("the credentials of account %s cannot be read", a.Code)
	}
	if d.open == nil {
		d.open = make(map[int64]opened)
	}
	d.open[a.ID] = opened{account: a, gateway: a.Protocol().Open(config)}
	return d.open[a.ID].gateway, nil
}
