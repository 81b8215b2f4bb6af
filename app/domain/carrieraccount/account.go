// Package carrieraccount keeps the carrier accounts (运营商通道): credentials, billing
// cycle and call budget at one mobile operator.
package carrieraccount

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// Account is one carrier account.
type Account struct {
	bun.BaseModel `bun:"table:accounts,alias:account"`

	ID      int64 `bun:",pk,autoincrement"`
	Code    string
	Name    string
	Adapter string
	BaseURL string
	// Credentials are sealed. Only a Directory opens them.
	Credentials     []byte
	CycleStartDay   int64
	CycleZone       string
	LagSeconds      int64
	CoolDownSeconds int64
	GraceSeconds    int64
	CallsPerSecond  int64
	// StockLimitBytes is how much a card may use in stock before it is stopped. Zero lets it run.
	StockLimitBytes int64 `bun:",nullzero"`
	// Enforcing is off while the account only observes: holds are worked out,
	// and no automatic command is sent.
	Enforcing bool
	// Paused stops its checks, but not its commands.
	Paused bool
	// SwitchedOff are the abilities that its carrier has refused.
	SwitchedOff []carrier.Ability `bun:",array"`
	CreatedAt   time.Time
}

// Billing is how the account's counters behave.
func (a *Account) Billing() meter.Billing {
	return meter.Billing{CycleStartDay: int(a.CycleStartDay), Zone: clock.Zone(a.CycleZone), Lag: seconds(a.LagSeconds)}
}

// CoolDown is how long the carrier refuses another change to a card after our last command.
func (a *Account) CoolDown() time.Duration { return seconds(a.CoolDownSeconds) }

// Grace is how long a card may run on after its last package has ended.
func (a *Account) Grace() time.Duration { return seconds(a.GraceSeconds) }

// Protocol describes the account's adapter, with the abilities that serve its billing cycle and are not switched off.
func (a *Account) Protocol() carrier.Adapter { return a.FullProtocol().Without(a.SwitchedOff...) }

// IsOff reports whether an ability is switched off for the account.
func (a *Account) IsOff(ability carrier.Ability) bool { return slices.Contains(a.SwitchedOff, ability) }

// FullProtocol is Protocol with nothing switched off.
func (a *Account) FullProtocol() carrier.Adapter {
	adapter, _ := adapters.Named(a.Adapter) // The name was checked when it was stored.
	return adapter.ForCycle(int(a.CycleStartDay), a.CycleZone)
}

func seconds(n int64) time.Duration { return time.Duration(n) * time.Second }

// Accounts is every account, by code. There are few, so they are read together.
type Accounts []*Account

// All reads the accounts.
func All(ctx context.Context, db bun.IDB) (accounts Accounts, err error) {
	if err := db.NewSelect().Model(&accounts).Order("code").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the accounts: %w", err)
	}
	return accounts, nil
}

// Find reads the account with a code.
func Find(ctx context.Context, db bun.IDB, code string) (*Account, error) {
	accounts, err := All(ctx, db)
	if err != nil {
		return nil, err
	}
	return accounts.ByCode(code)
}

// ByID returns an account, or nil.
func (all Accounts) ByID(id int64) *Account {
	if i := slices.IndexFunc(all, func(a *Account) bool { return a.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// ByCode returns the account that an input names.
func (all Accounts) ByCode(code string) (*Account, error) {
	code, err := fault.RequiredLine("carrier_account", code, maxName)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(all, func(a *Account) bool { return a.Code == code }); i >= 0 {
		return all[i], nil
	}
	return nil, fault.Invalid("carrier_account", "error.account_unknown", code)
}
