package carrier

import (
	"context"
	"time"
)

// Adapter describes one carrier's protocol, and the defaults of an account on it.
type Adapter struct {
	// Name is stored with each account.
	Name    string
	BaseURL string
	// Needs lists the credentials that an account must have.
	Needs []CredentialField
	// Optional lists those that it may have.
	Optional    []CredentialField
	NeedsMSISDN bool
	// NoRealName is set when the carrier has no registration, so that Gateway.RealName asks nothing.
	NoRealName    bool
	CycleStartDay int
	// CycleZone names the time zone in which a cycle starts. Blank means the business time zone.
	CycleZone      string
	CoolDown       time.Duration
	CallsPerSecond int
	// OneAtATime is set when the carrier refuses a call while another of the account's is under way.
	OneAtATime bool
	// CountersPerCall is how many cards one usage call may carry.
	CountersPerCall int
	Abilities
	Open func(Config) Gateway
}

// ChinaZone is the cycle zone of the Chinese carriers.
const ChinaZone = "Asia/Shanghai"

// CredentialField names one of the Credentials, in forms too.
type CredentialField string

// The credentials that adapters ask for.
const (
	FieldAppID  CredentialField = "app_id"
	FieldSecret CredentialField = "secret"
	FieldTenant CredentialField = "tenant"
)

// Credentials sign in to a carrier account.
type Credentials struct {
	// AppID is the app id, app key or user name.
	AppID string `json:"app_id"`
	// Secret is the password, app secret or API key.
	Secret string `json:"secret"`
	// Tenant is the customer's own id, where the carrier wants it in each call.
	Tenant string `json:"tenant,omitempty"`
}

// Config opens a gateway.
type Config struct {
	BaseURL     string
	Credentials Credentials
	// Permit blocks until the account's call budget allows one more request.
	// Adapters call it before every request, sign-ins included.
	Permit func(context.Context) error
	// Timeout bounds one request, not counting the wait for Permit.
	Timeout time.Duration
}
